#include "infer/edi_segments.h"

#include "values/text.h"

static Evidence *component_at(ElementEvidence *element, size_t index) {
    while (element->components.count <= index)
        PUSH(element->components, (Evidence){0});
    return &element->components.items[index];
}

static void observe_components(ElementEvidence *element, mc_task *task, const mc_edi_syntax *syntax,
                               mc_text rest) {
    unsigned allowed = AS_NUMBER | AS_COMPACT_DATE | (syntax->dialect->edifact ? AS_COMMA_DECIMAL : 0);
    for (size_t i = 0; rest.size && !task->failed; i++) {
        mc_text text = mc_edi_decode(task, syntax, mc_edi_take(syntax, syntax->component, &rest));
        if (text.size && i >= MC_EDI_MOST_ELEMENTS)
            mc_fail(task, "limit", "an element has more than %d components", MC_EDI_MOST_ELEMENTS);
        else if (text.size)
            observe(component_at(element, i), text, allowed);
    }
}

static void observe_element(ElementEvidence *element, mc_task *task, const mc_edi_syntax *syntax,
                            mc_text rest) {
    for (uint64_t seen = 1, counted = 0; rest.size; seen++) {
        mc_text raw = mc_edi_take(syntax, syntax->repetition, &rest);
        if (mc_edi_is_empty(syntax, raw))
            continue;
        element->values += seen - counted;
        element->repeats |= seen > 1;
        counted = seen;
        observe_components(element, task, syntax, raw);
    }
}

static void observe_binary(ElementEvidence *element, mc_task *task, mc_text bytes) {
    if (mc_utf8_valid_size(bytes.data, bytes.size) < bytes.size)
        mc_fail(task, "format", "the segment holds binary data that is not text, and no type can hold that");
    element->values++;
    observe(component_at(element, 0), bytes, AS_TEXT);
}

void observe_segment(SegmentEvidence *evidence, mc_task *task, const mc_edi_syntax *syntax,
                     const mc_edi_segment *segment) {
    mc_edi_elements elements;
    mc_edi_split(syntax, segment, &elements);
    evidence->count++;
    for (size_t i = 1; i < elements.count; i++) {
        if (i > MC_EDI_MOST_ELEMENTS && elements.items[i].size)
            mc_fail(task, "limit", "the segment has more than %d elements", MC_EDI_MOST_ELEMENTS);
        while (evidence->elements.count < i)
            PUSH(evidence->elements, (ElementEvidence){0});
        if (i == elements.binary_at)
            observe_binary(&evidence->elements.items[i - 1], task, elements.items[i]);
        else
            observe_element(&evidence->elements.items[i - 1], task, syntax, elements.items[i]);
    }
}

static StarterField field_at(const char *label, size_t position) {
    StarterField field = {.label = label, .type = "string"};
    PUSH(field.annotations, pool_printf("@element(%zu)", position));
    return field;
}

static void conclude_element(const ElementEvidence *element, uint64_t segments, StarterField *field) {
    enum { MARKS = AS_DECIMAL | AS_COMMA_DECIMAL };
    field->lists = element->repeats;
    field->nullable = !element->repeats && element->values < segments;
    if (element->components.count == 1) {
        conclude(element->components.items, MARKS, field);
        field->nullable |= (uint32_t)(element->components.items->count < element->values) << field->lists;
        return;
    }
    field->schema = new_starter_schema(NULL);
    FOR_EACH (component, element->components) {
        StarterField part = field_at(pool_printf("c%zu", component_index + 1), component_index + 1);
        conclude(&component, MARKS, &part);
        part.nullable = component.count < element->values;
        if (component.count || component_index + 1 == element->components.count)
            PUSH(field->schema->fields, part);
    }
}

StarterSchema *conclude_segment(const SegmentEvidence *evidence, const char *name) {
    StarterSchema *schema = new_starter_schema(NULL);
    FOR_EACH (element, evidence->elements) {
        StarterField field = field_at(pool_printf("%s%02zu", name, element_index + 1), element_index + 1);
        if (element.components.count == 0)
            continue;
        conclude_element(&element, evidence->count, &field);
        PUSH(schema->fields, field);
    }
    if (schema->fields.count == 0) {
        PUSH(schema->fields, field_at(pool_printf("%s01", name), 1));
        schema->fields.items->nullable = true;
    }
    return schema;
}
