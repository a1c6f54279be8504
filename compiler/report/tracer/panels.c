/* Gives traces the names and places under which they are shown. */

#include "report/tracer/tracer.h"

Box *add_box(Tracer *t, const char *kind, const char *name, Span span) {
    Box *box = NEW(Box);
    *box = (Box){.kind = kind, .name = name, .span = span};
    PUSH(t->lineage->boxes, box);
    return box;
}

Panel *add_panel(Tracer *t, Box *box, PanelKind kind, const char *name) {
    Panel *panel = NEW(Panel);
    *panel = (Panel){.kind = kind, .number = t->lineage->panel_count++, .name = name, .box = box};
    PUSH(box->panels, panel);
    return panel;
}

Panel *last_panel(const Box *box) {
    return box->panels.items[box->panels.count - 1];
}

Panel *panel_of(Tracer *t, Box *box, PanelKind kind, const char *name) {
    FOR_EACH (panel, box->panels)
        if (panel->kind == kind)
            return panel;
    return add_panel(t, box, kind, name);
}

Cell *add_cell(Tracer *t, Panel *panel, CellKind kind, const char *name, Span span, Trace *trace) {
    Cell *cell = trace->cell = NEW(Cell);
    *cell = (Cell){.kind = kind,
                   .number = t->lineage->cell_count++,
                   .name = name,
                   .span = span,
                   .trace = trace,
                   .panel = panel};
    PUSH(panel->cells, cell);
    return cell;
}

static void add_field_cells(Tracer *t, Panel *panel, Cell *parent, const Field *field, Trace *trace);

/* A part is there only if its owner is. The fields of a list's items stand straight under the list. */
static void add_part_cells(Tracer *t, Panel *panel, Cell *parent, const Type *type, Trace *owner) {
    FOR_EACH (part, owner->parts) {
        add_link(part, owner, USE_CONDITION);
        if (type->kind == TYPE_RECORD)
            add_field_cells(t, panel, parent, type->record->fields.items[part_index], part);
        else if (type->item->kind == TYPE_RECORD && part->parts.count)
            add_part_cells(t, panel, parent, type->item, part);
        else
            add_field_cells(t, panel, parent, &(Field){.name = "", .span = parent->span, .type = type->item},
                            part);
    }
}

static const char *path_under(const Cell *parent, const char *parent_path, const char *name) {
    return pool_printf("%s%s%s%s", parent_path, parent->type->kind == TYPE_LIST ? "[]" : "", *name ? "." : "",
                       name);
}

static void add_field_cells(Tracer *t, Panel *panel, Cell *parent, const Field *field, Trace *trace) {
    const char *external_name = name_in_file(field);
    Cell *cell = add_cell(t, panel, CELL_COLUMN, *field->name ? field->name : "item", field->span, trace);
    cell->type = field->type;
    cell->parent = parent;
    cell->path = parent ? path_under(parent, parent->path, field->name) : field->name;
    cell->external_path = parent ? path_under(parent, parent->external_path, external_name) : external_name;
    add_part_cells(t, panel, cell, field->type, trace);
}

void add_column_cells(Tracer *t, Panel *panel, const Field *field, Trace *trace) {
    add_field_cells(t, panel, NULL, field, trace);
}

Trace *add_row_cells(Tracer *t, Panel *panel, const Type *type, Trace *row) {
    if (panel)
        add_part_cells(t, panel, NULL, type, row);
    else
        FOR_EACH (part, row->parts)
            link_all_parts(part, row, USE_CONDITION);
    return row;
}
