/* The components of one subjob: its flows become steps, and its actions loops between them. */
#include "talend/components/database/database.h"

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
    add_to_block(im, stage.flows.count > 0 ? pool_printf("\nstep {\n%s}\n", text) : text);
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
    add_to_block(im, *body ? pool_printf("\nfor (%s in %s) {\n%s}\n", row->name, flow->name, body) : "");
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

static void publish_variables(Import *im, Component *c) {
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
    if (is_database_component(c) && *setting(c, "QUERY") && is_wanted(im, "QUERY"))
        publish_own(im, "QUERY", unmarked(java_operand(im, setting(c, "QUERY"))));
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

void convert_members(Import *im, Components members, const Component *start) {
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
        publish_variables(im, c);
    }
}
