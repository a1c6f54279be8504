#include "editor/symbols.h"

#include <stdlib.h>
#include <string.h>

const char *name_in(Span span) {
    if (span.end - span.start >= 2 && span.source->text[span.start] == '`')
        span = (Span){span.source, span.start + 1, span.end - 1};
    return span_text(span);
}

static bool holds(Span span, const Source *source, unsigned offset) {
    return span.source == source && span.start <= offset && offset <= span.end;
}

static const char *key_of(Span span) {
    return pool_printf("%u %s", span.start, span.source->path);
}

static bool names_its_declaration(const Reference *reference) {
    return reference->declaration.source &&
           strcmp(name_in(reference->span), name_in(reference->declaration)) == 0;
}

const Reference *reference_at(const Job *job, const Source *source, unsigned offset) {
    const Reference *use = NULL;
    for (size_t i = 0; i < job->references.count; i++) {
        const Reference *reference = &job->references.items[i];
        if (holds(reference->span, source, offset))
            return reference;
        if (!use && holds(reference->declaration, source, offset) && names_its_declaration(reference))
            use = reference;
    }
    return use;
}

/* The name in `map sales` declares a row, and itself refers to a flow. This maps each such use onward. */
static NameTable links_of(const Job *job, const char *name) {
    NameTable links = {0};
    for (size_t i = 0; i < job->references.count; i++) {
        const Reference *reference = &job->references.items[i];
        if (strcmp(name_in(reference->span), name) == 0 && names_its_declaration(reference) &&
            strcmp(key_of(reference->span), key_of(reference->declaration)) != 0)
            name_table_put(&links, key_of(reference->span), reference);
    }
    return links;
}

static Span follow(const NameTable *links, Span span) {
    const Reference *link;
    for (size_t steps = 0; steps <= links->names.count && (link = name_table_get(links, key_of(span)));
         steps++)
        span = link->declaration;
    return span;
}

Span origin_at(const Job *job, const Source *source, unsigned offset) {
    const Reference *reference = reference_at(job, source, offset);
    if (!reference || !reference->declaration.source)
        return (Span){0};
    NameTable links = links_of(job, name_in(reference->span));
    return follow(&links, reference->declaration);
}

static int compare_spans(const void *a, const void *b) {
    const Span *left = a, *right = b;
    int by_file = strcmp(left->source->path, right->source->path);
    return by_file ? by_file : (left->start > right->start) - (left->start < right->start);
}

Spans occurrences_of(const Job *job, Span origin) {
    NameTable links = links_of(job, name_in(origin));
    Spans spans = {0};
    PUSH(spans, origin);
    FOR_EACH (key, links.names) {
        const Reference *use = name_table_get(&links, key);
        Span reached = follow(&links, use->span);
        if (compare_spans(&reached, &origin) == 0 && compare_spans(&use->span, &origin) != 0)
            PUSH(spans, use->span);
    }
    qsort(spans.items, spans.count, sizeof(Span), compare_spans);
    return spans;
}
