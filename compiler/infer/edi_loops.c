#include "infer/edi_loops.h"

#include "formats/edi/plan.h"
#include "values/text.h"

enum { MAX_PLACES = 2000, SECTION_RANK = 9 };

/* A file does not mark its loops, so they are known by their usual first segments. A loop holds those of
   lower rank, and any plain segment unless it lists its own. */
typedef struct LoopRule {
    const char *openers;
    int rank;
    const char *members;
} LoopRule;

static const LoopRule x12_rules[] = {
    {"CTT", SECTION_RANK, NULL},
    {"HL", 8, NULL},
    {"AK2 ENT INS LIN LX IT1 PO1 POC S5", 7, NULL},
    {"AK3 CLM CLP HD IK3 RMR SLN W01 W07 W12", 6, NULL},
    {"AK4 IK4", 4, "CTX"},
    {"SVC", 5, NULL},
    {"N1 NM1", 2, "DMG G61 LUI N2 N3 N4 PER PRV REF"},
    {0},
};

/* In a claim, LX counts the service lines. Elsewhere it holds the claims or items. */
static const LoopRule claim_line_rule = {"LX", 5, NULL};

static const LoopRule edifact_rules[] = {
    {"UNS", SECTION_RANK, NULL},
    {"CNI CPS", 8, NULL},
    {"GID LIN", 7, NULL},
    {"EQD ERC SEQ", 6, NULL},
    {"ALC", 3, "ALI MOA PCD QTY RTE"},
    {"NAD", 3, "COM CTA FII RFF"},
    {"PAT", 3, "DTM MOA PCD"},
    {"TDT", 3, "DTM LOC RFF"},
    {0},
};

/* Segments of the loop around them, however deep they follow. */
static const char acknowledgement_ends[] = "AK5 IK5", group_ends[] = "AK9 PLB TDS";

typedef struct OpenLoop {
    Outline *outline;
    size_t floor, next; /* the first member that is not over, and the place for a new one */
    mc_text level_id;
} OpenLoop;

typedef struct Placing {
    Outlining *outlining;
    mc_task *task;
    const mc_edi_syntax *syntax;
    const mc_edi_segment *segment;
    size_t depth;
    OpenLoop open[MC_TREE_DEPTH_LIMIT];
} Placing;

static bool is_listed(const char *tags, mc_edi_tag tag) {
    return has_word(tags, tag.name);
}

static OpenLoop *innermost(Placing *self) {
    return &self->open[self->depth - 1];
}

static const LoopRule *rule_for(Placing *self, mc_edi_tag tag) {
    if (self->outlining->nesting == NEST_NOTHING)
        return NULL;
    for (size_t depth = 1; tag.code == MC_EDI_TAG("LX").code && depth < self->depth; depth++)
        if (self->open[depth].outline->tag.code == MC_EDI_TAG("CLM").code)
            return &claim_line_rule;
    const LoopRule *rule = self->syntax->dialect->edifact ? edifact_rules : x12_rules;
    while (rule->openers && !is_listed(rule->openers, tag))
        rule++;
    return rule->openers ? rule : NULL;
}

static bool ends_before(const Outline *loop, mc_edi_tag tag, const LoopRule *rule) {
    if (is_listed(group_ends, tag) || (rule && rule->rank == SECTION_RANK))
        return true;
    if (loop->level)
        return false;
    if (is_listed(acknowledgement_ends, tag))
        return loop->tag.code != MC_EDI_TAG("AK2").code;
    return (rule && loop->rule->rank <= rule->rank) ||
           (loop->rule->members && !is_listed(loop->rule->members, tag));
}

static Outline *new_place(Placing *self, const LoopRule *rule) {
    Outline *place = NEW(Outline);
    *place = (Outline){.tag = self->segment->tag, .rule = rule};
    self->outlining->is_misfit |= ++self->outlining->additions > MAX_PLACES;
    return place;
}

static void enter(Placing *self, Outline *place, mc_text level_id) {
    const Outline *owner = innermost(self)->outline;
    place->repeats |= place->last_holder == owner->instances;
    place->holders += place->last_holder != owner->instances;
    place->last_holder = owner->instances;
    place->instances++;
    if (self->depth == MC_TREE_DEPTH_LIMIT)
        self->outlining->is_misfit = true;
    else if (place->rule || place->level)
        self->open[self->depth++] = (OpenLoop){.outline = place, .level_id = level_id};
}

static bool is_plain(const Outline *member) {
    return !member->rule && !member->stands_for_levels;
}

static size_t find_or_insert(Placing *self, size_t from, const LoopRule *rule) {
    OpenLoop *loop = innermost(self);
    Outline *owner = loop->outline;
    for (size_t i = from; i < owner->members.count; i++)
        if (owner->members.items[i]->tag.code == self->segment->tag.code)
            return i;
    size_t at = rule && rule->rank == SECTION_RANK ? owner->members.count : loop->next;
    PUSH(owner->members, NULL);
    memmove(owner->members.items + at + 1, owner->members.items + at,
            (owner->members.count - 1 - at) * sizeof(Outline *));
    owner->members.items[at] = new_place(self, rule);
    return at;
}

static void place_segment(Placing *self) {
    const LoopRule *rule = rule_for(self, self->segment->tag);
    for (size_t depth = self->depth;
         depth > 1 && ends_before(self->open[depth - 1].outline, self->segment->tag, rule);)
        self->depth = --depth;
    size_t at = find_or_insert(self, innermost(self)->floor, rule);
    OpenLoop *loop = innermost(self);
    Outline *const *members = loop->outline->members.items;
    loop->next = at + 1 > loop->next ? at + 1 : loop->next;
    for (loop->floor = at; is_plain(members[at]) && loop->floor > 0 && is_plain(members[loop->floor - 1]);)
        loop->floor--;
    observe_segment(&members[at]->segment, self->task, self->syntax, self->segment);
    enter(self, members[at], (mc_text){0});
}

static void reach_levels(Placing *self) {
    OpenLoop *row = self->open;
    size_t at = find_or_insert(self, 0, NULL);
    row->outline->members.items[at]->stands_for_levels = true;
    row->floor = at > row->floor ? at : row->floor;
    row->next = at + 1 > row->next ? at + 1 : row->next;
}

static void place_level(Placing *self) {
    mc_edi_elements elements;
    mc_edi_split(self->syntax, self->segment, &elements);
    mc_text parent = mc_edi_code(self->task, self->syntax, &elements, 2);
    mc_text code = mc_edi_code(self->task, self->syntax, &elements, 3);
    while (self->depth > 1 && !(parent.size && mc_text_equals(innermost(self)->level_id, parent)))
        self->depth--;
    self->outlining->is_misfit |= (self->depth == 1 && parent.size) || code.size == 0 || code.size > 2 ||
                                  !mc_edi_is_tag_character(code.data[0]) ||
                                  !mc_edi_is_tag_character(code.data[code.size - 1]);
    if (self->depth == 1)
        reach_levels(self);
    Outline *owner = innermost(self)->outline, *place = NULL;
    FOR_EACH (level, owner->levels)
        place = mc_text_equals(mc_text_of(level->level), code) ? level : place;
    if (!place) {
        PUSH(owner->levels, place = new_place(self, NULL));
        place->level = pool_copy(code.data, code.size);
    }
    enter(self, place, mc_edi_code(self->task, self->syntax, &elements, 1));
}

const mc_edi_segment *outline_transaction(Outlining *outlining, Outline *outline, mc_task *task,
                                          const mc_edi_transaction *transaction) {
    Placing self;
    self.outlining = outlining;
    self.task = task;
    self.syntax = &transaction->envelope->syntax;
    self.depth = 1;
    self.open[0] = (OpenLoop){.outline = outline};
    outline->instances++;
    for (size_t i = 1; i + 1 < transaction->count && !outlining->is_misfit; i++) {
        self.segment = &transaction->segments[i];
        if (!self.segment->tag.code)
            mc_fail(task, "format", "%s does not start with a tag",
                    mc_show(task, self.segment->raw.data, self.segment->raw.size));
        else if (outlining->nesting == NEST_LEVELS && self.segment->tag.code == MC_EDI_LEVEL_TAG.code)
            place_level(&self);
        else
            place_segment(&self);
        if (task->failed)
            return self.segment;
    }
    return NULL;
}

void restart_outline(Outline *outline) {
    *outline = (Outline){.tag = outline->tag,
                         .level = outline->level,
                         .rule = outline->members.count ? outline->rule : NULL,
                         .members = outline->members,
                         .levels = outline->levels,
                         .stands_for_levels = outline->stands_for_levels};
    FOR_EACH (member, outline->members)
        restart_outline(member);
    FOR_EACH (level, outline->levels)
        restart_outline(level);
}
