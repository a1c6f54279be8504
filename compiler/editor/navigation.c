/* Hover, definition and references. */
#include "editor/features.h"
#include "editor/places.h"
#include "editor/symbols.h"
#include "support/json.h"

enum { MAX_SHOWN_COLUMNS = 40 };

static const char *describe_builtin(const Builtin *builtin) {
    return pool_printf("%s\n\n%s\n\n%s gives %s", builtin->signature, builtin->summary, builtin->example,
                       builtin->result);
}

static const char *describe_typed(const char *name, const Type *type) {
    Strings lines = {0};
    PUSH(lines, pool_printf("%s: %s", name, type_name(type)));
    const Record *record = type->kind == TYPE_LIST ? type->item->record : type->record;
    for (size_t i = 0; record && i < record->fields.count && i <= MAX_SHOWN_COLUMNS; i++) {
        const Field *field = record->fields.items[i];
        PUSH(lines, i < MAX_SHOWN_COLUMNS ? pool_printf("  %s: %s", field->name, type_name(field->type))
                                          : pool_printf("  and %zu more", record->fields.count - i));
    }
    return join_strings(lines, "\n");
}

json_t *describe_name(Question *question) {
    const Job *job = check_job(question->source, &(Diagnostics){0});
    const Reference *reference = reference_at(job, question->source, question->offset);
    if (!reference || !reference->type || reference->type->kind == TYPE_ERROR)
        return NULL;
    const char *text = reference->builtin ? describe_builtin(reference->builtin)
                                          : describe_typed(name_in(reference->span), reference->type);
    return json_pack("{s:{s:s, s:o}}", "contents", "kind", "plaintext", "value", json_text(text));
}

json_t *find_definition(Question *question) {
    const Job *job = check_job(question->source, &(Diagnostics){0});
    Span origin = origin_at(job, question->source, question->offset);
    return origin.source ? location_of_span(origin) : NULL;
}

json_t *find_references(Question *question) {
    const Job *job = check_job(question->source, &(Diagnostics){0});
    Span origin = origin_at(job, question->source, question->offset);
    Spans spans = origin.source ? occurrences_of(job, origin) : (Spans){0};
    json_t *locations = json_array();
    FOR_EACH (span, spans)
        json_array_append_new(locations, location_of_span(span));
    return locations;
}
