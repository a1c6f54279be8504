/* Lineage for people: each written column, with the expressions and the input columns behind it. */
#include "report/report.h"
#include "report/shown.h"

static const char *full_name(const Cell *cell) {
    return shown_name(pool_printf("%s.%s", cell->panel->name, cell->path));
}

static const char *uses_text(Uses uses) {
    Strings direct = {0}, indirect = {0};
    for (Use use = 0; use < USE_COUNT; use++)
        if (uses & ONLY(use))
            PUSH(*(ONLY(use) & DIRECT_USES ? &direct : &indirect), name_of_use(use));
    if (indirect.count == 0)
        return join_strings(direct, ", ");
    return pool_printf("%s%sindirect: %s", join_strings(direct, ", "), direct.count ? "; " : "",
                       join_strings(indirect, ", "));
}

/* The direct ones come first. */
static void add_origins(Strings *lines, Origins origins) {
    Strings names = {0};
    int width = 0;
    FOR_EACH (origin, origins) {
        const char *name = full_name(origin.cell);
        PUSH(names, name);
        width = display_width(name) > width ? display_width(name) : width;
    }
    for (int direct = 1; direct >= 0; direct--)
        FOR_EACH (name, names)
            if (((origins.items[name_index].uses & DIRECT_USES) != 0) == direct)
                PUSH(*lines, pool_printf("    %s%*s  %s", name, width - display_width(name), "",
                                         uses_text(origins.items[name_index].uses)));
}

static const char *place(const Lineage *lineage, Span span) {
    return pool_printf("%s:%d", shown_name(source_name(span.source, lineage->job->source)),
                       span_position(span).line);
}

static void add_target(Lineage *lineage, Strings *lines, const Panel *target) {
    const Box *box = target->box;
    PUSH(*lines, pool_printf("%s: write %s to %s", place(lineage, box->span), shown_name(box->name),
                             shown_span(box->endpoint->span)));
    FOR_EACH (cell, target->cells) {
        if (!is_leaf_column(cell))
            continue;
        PUSH(*lines, pool_printf("  %s", shown_name(cell->path)));
        add_origins(lines, origins_of(lineage, cell->trace, REACH_ALL));
        Formulas formulas = formulas_of(lineage, cell->trace, REACH_ALL);
        FOR_EACH (formula, formulas)
            if (!formula->is_plain)
                PUSH(*lines, pool_printf("    %s: %s", place(lineage, formula->statement),
                                         shown_formula(formula, formula->statement)));
    }
    Origins rows = origins_of(lineage, target->rows, REACH_ALL);
    if (rows.count > 0)
        PUSH(*lines, "  (which rows, and their order)");
    add_origins(lines, rows);
    PUSH(*lines, "");
}

const char *lineage_as_text(Lineage *lineage) {
    Strings lines = {0}, unused = {0};
    FOR_EACH (box, lineage->boxes)
        FOR_EACH (panel, box->panels) {
            if (panel->kind == PANEL_TARGET)
                add_target(lineage, &lines, panel);
            FOR_EACH (cell, panel->cells)
                if (cell->is_unused && is_leaf_column(cell))
                    PUSH(unused, pool_printf("  %s\n", full_name(cell)));
        }
    if (unused.count > 0)
        PUSH(lines, pool_printf("unused input columns\n%s", join_strings(unused, "")));
    return lines.count ? join_strings(lines, "\n") : "the job writes no flow\n";
}
