/* Rename. The renamed job is checked first, so that a rename never breaks it or captures another name. */
#include "editor/buffers.h"
#include "editor/features.h"
#include "editor/places.h"
#include "editor/symbols.h"
#include <string.h>

static json_t *renamed_text(const Source *source, Spans spans, const char *name) {
    Strings pieces = {0};
    unsigned start = 0;
    FOR_EACH (span, spans) {
        if (strcmp(span.source->path, source->path) != 0)
            continue;
        PUSH(pieces, span_text((Span){source, start, span.start}));
        start = span.end;
    }
    PUSH(pieces, source->text + start);
    return json_string(join_strings(pieces, name));
}

/* Where a place in the job stands once the names before it have changed. */
static unsigned moved_offset(Span place, Spans spans, const char *name) {
    unsigned offset = place.start;
    FOR_EACH (span, spans)
        if (span.source == place.source && span.start < place.start)
            offset += (unsigned)strlen(name) - (span.end - span.start);
    return offset;
}

static const char *harm_of_renaming(const Job *job, Span cursor, Spans spans, const char *name) {
    json_t *buffers = open_buffers(), *saved = json_copy(buffers);
    json_object_clear(buffers);
    FOR_EACH (source, job->sources)
        json_object_set_new(buffers, uri_of_path(source->path), renamed_text(source, spans, name));
    const Source *renamed = buffer_source(uri_of_path(job->source->path));
    Diagnostics diagnostics = {0};
    const Job *after = renamed ? check_job(renamed, &diagnostics) : NULL;
    json_object_clear(buffers);
    json_object_update_new(buffers, saved);

    FOR_EACH (diagnostic, diagnostics.list)
        if (diagnostic.is_error)
            return pool_printf("that would break the job: %s", diagnostic.message);
    Span origin = after ? origin_at(after, renamed, moved_offset(cursor, spans, name)) : (Span){0};
    if (!origin.source || occurrences_of(after, origin).count != spans.count)
        return pool_printf("'%s' already stands for something else here", name);
    return NULL;
}

static json_t *edits_of(Spans spans, const char *name) {
    json_t *changes = json_object();
    FOR_EACH (span, spans) {
        const char *uri = uri_of_path(span.source->path);
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri), text_edit(span, name));
    }
    return json_pack("{s:o}", "changes", changes);
}

json_t *rename_name(Question *question) {
    const char *name = json_string_value(json_object_get(question->params, "newName"));
    Diagnostics diagnostics = {0};
    const Job *job = check_job(question->source, &diagnostics);
    Span origin = origin_at(job, question->source, question->offset), cursor = {0};
    Spans spans = origin.source ? occurrences_of(job, origin) : (Spans){0};
    FOR_EACH (span, spans)
        if (span.source == question->source && span.start <= question->offset && question->offset <= span.end)
            cursor = span;
    question->refusal = diagnostics.error_count > 0 ? "mend the job's errors first"
                        : !cursor.source || !name   ? "there is no name here that the job declares"
                                                    : harm_of_renaming(job, cursor, spans, name);
    return question->refusal ? NULL : edits_of(spans, name);
}
