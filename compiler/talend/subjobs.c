/* The order of a job: its subjobs become steps, and their triggers the statements around them. */
#include "talend/components/converters.h"

#include <string.h>

enum { MAX_BLOCK_DEPTH = 200 };

static bool is_among_components(Components components, const Component *wanted) {
    FOR_EACH (c, components)
        if (c == wanted)
            return true;
    return false;
}

typedef struct Gathering {
    Components seen, ordered;
} Gathering;

/* All that rows connect, each after its inputs. */
static void gather(Gathering *group, Component *c) {
    if (is_among_components(group->seen, c))
        return;
    PUSH(group->seen, c);
    FOR_EACH (link, c->inputs)
        gather(group, link->source);
    PUSH(group->ordered, c);
    FOR_EACH (link, c->outputs)
        gather(group, link->target);
}

static Components members_with(Component *c) {
    Gathering group = {0};
    gather(&group, c);
    return group.ordered;
}

static bool has_effect(const Component *c, LinkKind kind) {
    FOR_EACH (link, c->effects)
        if (link->kind == kind)
            return true;
    return false;
}

/* A tFileList that only hands its files to a reader, whose rows are then merged, is a pattern for a path. */
Component *listed_by(const Component *reader) {
    Component *list = reader->causes.count == 1 && reader->causes.items[0]->kind == LINK_ITERATE
                          ? reader->causes.items[0]->source
                          : NULL;
    const Setting *path = name_table_get(&reader->settings, "FILENAME");
    if (!list || !same_text(list->kind, "tFileList"))
        return NULL;
    FOR_EACH (link, list->effects)
        if (link->kind == LINK_ITERATE && link->target != reader)
            return NULL;
    if (same_text(reader->kind, "tIterateToFlow"))
        return list;
    const Setting *limit = name_table_get(&reader->settings, "LIMIT");
    if ((limit && fits_pattern(limit->value, "^ *[^- ]")) || !path ||
        !has_word("tFileInput*", reader->kind) || strchr(path->value, '+') ||
        !strstr(path->value, pool_printf("\"%s_CURRENT_FILEPATH\"", list->name)))
        return NULL;
    const Component *c = reader;
    for (size_t i = 0; i < MAX_BLOCK_DEPTH && c->outputs.count == 1 && !(c->type->flags & MERGES); i++) {
        c = c->outputs.items[0]->target;
        if (c->type->written ? !same_text(c->kind, "tLogRow")
                             : has_word("tAggregate* tSortRow tUniqRow tSampleRow tDenormalize*", c->kind))
            return NULL;
    }
    return c->type->flags & MERGES ? list : NULL;
}

Component *reader_of_list(const Component *list) {
    FOR_EACH (link, list->effects)
        if (link->kind == LINK_ITERATE && listed_by(link->target))
            return link->target;
    return NULL;
}

static bool is_ready(const Component *c) {
    FOR_EACH (link, c->inputs)
        if (!link->rows)
            return false;
    return !c->converted;
}

static void convert_step(Import *im, Components members) {
    Stage stage = {0};
    im->stage = &stage;
    for (bool progress = true; progress;) {
        progress = false;
        FOR_EACH (c, members) {
            if (!(c->type->flags & ACTS) && is_ready(c)) {
                convert_component(im, c);
                progress = true;
            }
        }
    }
    im->stage = NULL;
    const char *text = pool_printf("%s%s%s", join_strings(stage.before, ""), join_strings(stage.flows, ""),
                                   join_strings(stage.after, ""));
    add_line_to(im, stage.flows.count > 0 ? pool_printf("\nstep {\n%s}\n", text) : text);
}

void follow_iterations(Import *im, Component *c) {
    im->loop_depth++;
    FOR_EACH (link, c->effects)
        if (link->kind == LINK_ITERATE)
            run_subjob(im, link->target);
    im->loop_depth--;
    im->component = c;
}

/* The rows that the action passes on unchanged can flow on in a later step, unless that depends on it. */
static void act_on_row(Import *im, Component *c, const Rows *flow) {
    const Rows *row = im->row;
    add_alias(im, c->inputs.items[0]->label, row->name);
    convert_component(im, c);
    flow = im->row == row ? flow : NULL;
    if (!(c->type->flags & ITERATES))
        follow_iterations(im, c);
    row = im->row;
    FOR_EACH (link, c->outputs) {
        if (!has_word("FLOW MAIN", link->connector))
            continue;
        link->rows = flow ? flow : row;
        im->row = row;
        im->component = c;
        if (link->target->type->flags & ACTS && is_ready(link->target))
            act_on_row(im, link->target, flow);
        else if (!flow || (is_database_component(c) && reaches_database(link->target)))
            refuse(im, "rows cannot flow on from an action that they depend on");
    }
}

static void convert_row_loop(Import *im, Component *c) {
    const Rows *flow = input_of(c), *outer = im->row;
    const Rows *row = im->row = new_rows(im, pool_printf("%s_row", flow->name), flow->columns);
    enter_block(im);
    act_on_row(im, c, flow);
    const char *body = leave_block(im);
    add_line_to(im, *body ? pool_printf("\nfor (%s in %s) {\n%s}\n", row->name, flow->name, body) : "");
    im->row = outer;
}

static void convert_lone_action(Import *im, Component *c) {
    const Rows *outer = im->row;
    im->row = NULL;
    convert_component(im, c);
    if (!(c->type->flags & ITERATES))
        follow_iterations(im, c);
    im->row = outer;
}

static Component *next_action(Components members) {
    FOR_EACH (c, members)
        if (c->type->flags & ACTS && is_ready(c))
            return c;
    return NULL;
}

static void publish_counts(Import *im, Component *c) {
    bool counts_input = c->inputs.count > 0 && (c->type->flags & KEEPS_ROWS || c->outputs.count == 0);
    const Link *counted = counts_input ? c->inputs.items[0] : c->mapping ? NULL : main_output(c);
    const struct {
        const char *variable;
        const Link *link;
    } counts[] = {
        {"NB_LINE", counted},
        {"NB_LINE_INSERTED", same_text(setting(c, "DATA_ACTION"), "INSERT") ? counted : NULL},
        {"NB_LINE_OK", output_from(c, "FILTER")},
        {"NB_LINE_REJECT", output_from(c, "REJECT")},
        {"NB_UNIQUES", output_from(c, "UNIQUE")},
        {"NB_DUPLICATES", output_from(c, "DUPLICATE")},
    };
    im->component = c;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        if (counts[i].link && counts[i].link->rows && is_wanted(im, counts[i].variable))
            publish_own(im, counts[i].variable,
                        pool_printf("((int) count(r for r in %s))", counts[i].link->rows->name));
}

static void check_member(Import *im, Component *c, const Component *start) {
    im->component = c;
    if (!c->converted)
        refuse(im, "its input has no rows that mapc can give");
    if (c != start && c->causes.count > 0 && !listed_by(c))
        refuse(im, "a trigger or an iteration leads into the middle of a subjob");
    if (has_effect(c, LINK_UNKNOWN))
        refuse(im, "mapc does not know this kind of link");
    if (!(c->type->flags & ACTS) && has_effect(c, LINK_ITERATE))
        refuse(im, "an Iterate link must start at a loop or a tFlowToIterate");
}

static void mark_lookup_branch(Component *c) {
    c->feeds_lookup = true;
    FOR_EACH (link, c->inputs)
        if (!link->source->feeds_lookup)
            mark_lookup_branch(link->source);
}

static void convert_members(Import *im, Components members, const Component *start) {
    FOR_EACH (c, members) {
        c->converted = false;
        FOR_EACH (link, c->inputs) {
            link->rows = NULL;
            if (link->kind == LINK_LOOKUP)
                mark_lookup_branch(link->source);
        }
    }
    convert_step(im, members);
    for (Component *action; (action = next_action(members)); convert_step(im, members)) {
        size_t known = im->changed.count;
        im->stale = (Strings){0};
        (action->inputs.count > 0 ? convert_row_loop : convert_lone_action)(im, action);
        for (size_t i = known; action->inputs.count > 0 && i < im->changed.count; i++)
            PUSH(im->stale, im->changed.items[i]);
    }
    im->stale = (Strings){0};
    FOR_EACH (c, members) {
        check_member(im, c, start);
        publish_counts(im, c);
    }
}

static void follow(Import *im, const Component *c, LinkKind kind) {
    FOR_EACH (link, c->effects)
        if (link->kind == kind)
            run_subjob(im, link->target);
}

static void follow_component_triggers(Import *im, Component *c) {
    FOR_EACH (link, c->effects) {
        if (link->kind == LINK_COMPONENT_OK)
            run_subjob(im, link->target);
        if (link->kind != LINK_IF)
            continue;
        im->component = c;
        const char *condition = java_value(im, link->condition), *remarks = take_remarks(im);
        enter_block(im);
        run_subjob(im, link->target);
        add_line_to(im, pool_printf("\n%sif (%s) {\n%s}\n", remarks, condition, leave_block(im)));
    }
}

/* A rollback needs no statement, so a handler is often empty. The job has failed all the same. */
static const char *error_handler(Import *im, Components members) {
    bool outer = im->in_error_handler;
    im->in_error_handler = true;
    enter_block(im);
    FOR_EACH (c, members) {
        size_t before = im->block->lines.count;
        im->component = c;
        if (has_effect(c, LINK_COMPONENT_ERROR) || has_effect(c, LINK_SUBJOB_ERROR))
            FOR_EACH (other, members)
                publish(im, pool_printf("%s_ERROR_MESSAGE", other->name), "error.message");
        follow(im, c, LINK_COMPONENT_ERROR);
        if (members.count > 1 && im->block->lines.count > before)
            add_line_to(
                im, pool_printf("// NOTE %s: OnComponentError follows any failure of the subjob\n", c->name));
    }
    FOR_EACH (c, members)
        follow(im, c, LINK_SUBJOB_ERROR);
    im->in_error_handler = outer;
    return leave_block(im);
}

static void convert_guarded(Import *im, Components members, const Component *start) {
    const char *handler = error_handler(im, members);
    if (!*handler) {
        convert_members(im, members, start);
        return;
    }
    enter_block(im);
    convert_members(im, members, start);
    add_line_to(im,
                pool_printf("\ntry {\n%s} catch {\n%sfail(error.message);\n}\n", leave_block(im), handler));
}

/* Talend runs each tFlowMeterCatcher after a subjob that has measured a flow. */
static void report_meters(Import *im, Components members) {
    Strings meters = {0};
    FOR_EACH (c, members)
        FOR_EACH (link, c->inputs) {
            if (!link->rows || !(link->is_monitored || same_text(c->kind, "tFlowMeter")))
                continue;
            PUSH(meters, link->is_monitored || switch_or(c, "USEROWLABEL", true)
                             ? as_literal(link->label)
                             : java_value(im, setting(c, "METTERLABEL")));
            PUSH(meters, pool_printf("count(r for r in %s)", link->rows->name));
        }
    FOR_EACH (c, im->item.components) {
        im->meters = meters;
        if (meters.count > 0 && same_text(c->kind, "tFlowMeterCatcher") && !c->running)
            run_subjob(im, c);
    }
}

static int block_depth(const Block *block) {
    return block ? 1 + block_depth(block->parent) : 0;
}

void run_subjob(Import *im, Component *start) {
    Component *reader = reader_of_list(start);
    Components members = members_with(reader ? reader : start), ending = members;
    im->component = start;
    if (start->running || members.count > im->budget || block_depth(im->block) > MAX_BLOCK_DEPTH) {
        refuse(im,
               start->running ? "its triggers form a cycle" : "the job's triggers are too many or too deep");
        return;
    }
    im->budget -= members.count;
    start->running = true;
    FOR_EACH (c, members)
        if (listed_by(c))
            PUSH(ending, listed_by(c));
    const Alias *outer = im->aliases;
    if (members.count > 1 || !(start->type->flags & (TAKES_ROWS | GIVES_ROWS)))
        convert_guarded(im, ending, start);
    report_meters(im, members);
    FOR_EACH (c, ending)
        follow_component_triggers(im, c);
    FOR_EACH (c, ending)
        follow(im, c, LINK_SUBJOB_OK);
    im->aliases = im->loop_depth > 0 ? outer : im->aliases;
    start->running = false;
}

/* The component at the head of the main flow, as Talend picks it; NULL if something else starts them. */
static Component *untriggered_start(Components members) {
    FOR_EACH (c, members)
        if (listed_by(c) ? listed_by(c)->causes.count : c->causes.count)
            return NULL;
    Component *start = members.items[0];
    for (size_t i = 0; i < members.count && start->outputs.count > 0; i++)
        start = start->outputs.items[0]->target;
    for (size_t i = 0; i < members.count && start->inputs.count > 0; i++)
        start = start->inputs.items[0]->source;
    return start->type->flags & TAKES_ROWS ? NULL : listed_by(start) ? listed_by(start) : start;
}

static Components untriggered_starts(const Import *im) {
    NameTable seen = {0};
    Components starts = {0};
    FOR_EACH (c, im->item.components) {
        if (name_table_get(&seen, c->name) || reader_of_list(c))
            continue;
        Components members = members_with(c);
        FOR_EACH (member, members)
            name_table_put(&seen, member->name, member);
        Component *start = untriggered_start(members);
        if (start)
            name_table_put(&seen, pool_printf("start %s", start->name), start);
    }
    FOR_EACH (c, im->item.components)
        if (name_table_get(&seen, pool_printf("start %s", c->name)))
            PUSH(starts, c);
    return starts;
}

static void run_those(Import *im, Components starts, const char *kinds, bool wanted) {
    FOR_EACH (start, starts)
        if (has_word(kinds, start->kind) == wanted)
            run_subjob(im, start);
}

void convert_subjobs(Import *im) {
    Components starts = untriggered_starts(im);
    enter_block(im);
    im->in_error_handler = true;
    run_those(im, starts, "tLogCatcher", true);
    im->in_error_handler = false;
    const char *handler = leave_block(im);

    enter_block(im);
    load_implicit_context(im);
    run_those(im, starts, "tPrejob", true);
    run_those(im, starts, "tPrejob tPostjob tLogCatcher tFlowMeterCatcher", false);
    const char *main = leave_block(im);
    size_t untied = 0;
    FOR_EACH (start, starts)
        untied +=
            !has_word("tPrejob tPostjob t*Catcher", start->kind) &&
            (start->outputs.count + start->effects.count > 0 || name_table_get(&im->spoken, start->name));
    im->component = im->item.options;
    if (untied > 1)
        add_line_to(im, "// NOTE job: if a subjob fails, Talend still runs those that no trigger ties to it; "
                        "mapc stops\n");
    add_line_to(im, *handler ? pool_printf("\ntry {\n%s} catch {\n%sfail(error.message);\n}\n", main, handler)
                             : main);

    enter_block(im);
    run_those(im, starts, "tPostjob", true);
    const char *ending = leave_block(im);
    add_line_to(im, *ending ? pool_printf("\nfinally {\n%s}\n", ending) : "");
}
