#include "talend/subjobs.h"

#include "talend/components/converters.h"

enum { MAX_BLOCK_DEPTH = 200 };

typedef struct Gathering {
    NameTable seen;
    Components ordered;
} Gathering;

/* All that rows connect, each after its inputs. */
static void gather(Gathering *group, Component *c) {
    if (!is_first_visit(&group->seen, c))
        return;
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

static void follow(Import *im, const Component *c, LinkKind kind) {
    FOR_EACH (link, c->effects)
        if (link->kind == kind)
            run_subjob(im, link->target);
}

void follow_iterations(Import *im, Component *c) {
    im->loop_depth++;
    follow(im, c, LINK_ITERATE);
    im->loop_depth--;
    im->component = c;
}

/* After its loop, the link from an input still holds the last row. */
static const char *condition_after(Import *im, Components members, const char *java) {
    const Alias *outer = im->aliases;
    FOR_EACH (c, members)
        FOR_EACH (link, c->outputs)
            if (link->rows && link->kind == LINK_MAIN && c->type->flags & GIVES_ROWS &&
                link == main_output(c) && !listed_by(c))
                add_alias(im, link->label, pool_printf("last(r for r in %s)", link->rows->name))->blanks =
                    link_columns(link);
    const char *condition = java_value(im, java);
    im->aliases = outer;
    return condition;
}

static void follow_component_triggers(Import *im, Components members, Component *c) {
    FOR_EACH (link, c->effects) {
        if (link->kind == LINK_COMPONENT_OK)
            run_subjob(im, link->target);
        if (link->kind != LINK_IF)
            continue;
        im->component = c;
        const char *condition = condition_after(im, members, link->condition), *remarks = take_remarks(im);
        enter_block(im);
        run_subjob(im, link->target);
        add_to_block(im, pool_printf("\n%sif (%s) {\n%s}\n", remarks, condition, leave_block(im)));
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
            add_to_block(
                im, pool_printf("// NOTE %s: OnComponentError follows any failure of the subjob\n", c->name));
    }
    FOR_EACH (c, members)
        follow(im, c, LINK_SUBJOB_ERROR);
    im->in_error_handler = outer;
    return leave_block(im);
}

static const char *guarded(const char *body, const char *handler) {
    return *handler ? pool_printf("\ntry {\n%s} catch {\n%sfail(error.message);\n}\n", body, handler) : body;
}

static void convert_guarded(Import *im, Components members, const Component *start) {
    const char *handler = error_handler(im, members);
    if (!*handler) {
        convert_members(im, members, start);
        return;
    }
    enter_block(im);
    convert_members(im, members, start);
    add_to_block(im, guarded(leave_block(im), handler));
}

/* Talend runs each tFlowMeterCatcher after a subjob that has measured a flow. */
static void report_meters(Import *im, Components members) {
    Meters meters = {0};
    FOR_EACH (c, members)
        FOR_EACH (link, c->inputs) {
            if (!link->rows || !(link->is_monitored || same_text(c->kind, "tFlowMeter")))
                continue;
            const char *label = link->is_monitored || switch_or(c, "USEROWLABEL", true)
                                    ? as_literal(link->label)
                                    : java_value(im, setting(c, "METTERLABEL"));
            PUSH(meters, (Meter){label, pool_printf("count(r for r in %s)", link->rows->name)});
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
        follow_component_triggers(im, members, c);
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
    NameTable seen = {0}, chosen = {0};
    Components starts = {0};
    FOR_EACH (c, im->item.components) {
        if (name_table_get(&seen, c->name) || reader_of_list(c))
            continue;
        Components members = members_with(c);
        FOR_EACH (member, members)
            name_table_put(&seen, member->name, member);
        Component *start = untriggered_start(members);
        if (start)
            name_table_put(&chosen, start->name, start);
    }
    FOR_EACH (c, im->item.components)
        if (name_table_get(&chosen, c->name))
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
        add_to_block(im,
                     "// NOTE job: if a subjob fails, Talend still runs those that no trigger ties to it; "
                     "mapc stops\n");
    add_to_block(im, guarded(main, handler));

    enter_block(im);
    run_those(im, starts, "tPostjob", true);
    const char *ending = leave_block(im);
    add_to_block(im, *ending ? pool_printf("\nfinally {\n%s}\n", ending) : "");
}
