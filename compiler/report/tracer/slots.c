/* Variables, and what an assignment does to their traces. */
#include "report/tracer/tracer.h"

#include <string.h>

static void mark_global(Trace *trace) {
    trace->is_global = true;
    FOR_EACH (part, trace->parts)
        mark_global(part);
}

Slot *declare_slot(Tracer *t, const Variable *variable, Trace *trace) {
    Slot *slot = NEW(Slot);
    *slot = (Slot){.type = variable->type, .trace = trace, .number = ++t->slot_count};
    bool is_global = variable->storage == STORAGE_GLOBAL;
    name_table_put(is_global ? &t->globals : &t->frame->slots, address_key(variable), slot);
    if (is_global) {
        slot->trace = trace_for(t->graph, variable->type);
        slot->is_open = true;
        mark_global(slot->trace);
    }
    return slot;
}

Slot *slot_of(Tracer *t, const Variable *variable) {
    const NameTable *slots = variable->storage == STORAGE_GLOBAL ? &t->globals : &t->frame->slots;
    Slot *slot = name_table_get(slots, address_key(variable));
    return slot ? slot : declare_slot(t, variable, NULL);
}

Slot *declare_record(Tracer *t, const Variable *variable) {
    Slot *slot = declare_slot(t, variable, NULL);
    const Record *record = variable->type->record;
    slot->fields = pool_allocate(record->fields.count * sizeof(Slot));
    FOR_EACH (field, record->fields)
        slot->fields[field_index] = (Slot){.type = field->type, .number = slot->number};
    return slot;
}

void replace_trace(Tracer *t, Slot *slot, Trace *trace) {
    PUSH(t->frame->replaced, (Change){slot, slot->trace});
    slot->trace = trace;
    slot->fields = NULL;
}

Trace *read_slot(Tracer *t, const Slot *slot) {
    if (!slot->fields)
        return slot->trace;
    Trace *record = new_trace(t->graph);
    for (size_t i = 0; i < slot->type->record->fields.count; i++)
        PUSH(record->parts, slot->fields[i].trace);
    return record;
}

void open_slot(Tracer *t, Slot *slot) {
    Trace *all = trace_for(t->graph, slot->type);
    link_parts(all, read_slot(t, slot), USE_COPY);
    replace_trace(t, slot, all);
    slot->is_open = true;
    slot->depth = t->frame->conditions.count;
}

Trace *conditions_since(Tracer *t, size_t depth) {
    Trace *all = new_trace(t->graph);
    for (size_t i = depth; i < t->frame->conditions.count; i++)
        add_link(all, t->frame->conditions.items[i].source, USE_COPY);
    return all;
}

void add_to_slot(Tracer *t, const Slot *slot, Trace *place, Trace *value) {
    Use use = slot->is_state ? USE_AGGREGATE : USE_COPY;
    for (size_t i = slot->depth; i < t->frame->conditions.count; i++) {
        Link condition = t->frame->conditions.items[i];
        bool only_decides = place->is_global || slot == t->frame->result;
        link_all_parts(place, condition.source, only_decides ? USE_CONDITION : condition.use);
        if (condition.use == USE_AGGREGATE && !only_decides)
            use = USE_AGGREGATE;
    }
    link_parts(place, value, use);
}

Slot *assigned_slot(Tracer *t, const Expr *target) {
    if (target->kind == EXPR_VARIABLE)
        return slot_of(t, target->variable);
    Slot *slot = assigned_slot(t, target->operands.items[0]);
    return slot->fields && target->field ? &slot->fields[target->field->index] : slot;
}

void assign_trace(Tracer *t, const Expr *target, Trace *value) {
    Slot *slot = assigned_slot(t, target);
    if (slot->is_open) {
        add_to_slot(t, slot, trace_expr(t, target), value);
        return;
    }
    const Expr *owner = target->operands.count ? target->operands.items[0] : NULL;
    if (!owner || assigned_slot(t, owner) != slot) {
        replace_trace(t, slot, value);
    } else if (target->kind != EXPR_FIELD) {
        assign_trace(t, owner, value);
    } else {
        Trace *before = trace_expr(t, owner), *after = new_trace(t->graph);
        add_link(after, before, USE_COPY);
        FOR_EACH (field, owner->type->record->fields)
            PUSH(after->parts,
                 field_index == target->field->index ? value : trace_part(before, field->index));
        assign_trace(t, owner, after);
    }
}
