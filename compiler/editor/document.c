/* Answers about a job as a whole. */
#include "compile.h"
#include "editor/features.h"
#include "editor/places.h"
#include "format/format.h"
#include "support/json.h"
#include <string.h>

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

/* A problem in an included file is shown at the top, with its place. */
static json_t *problem_of(Diagnostic diagnostic, const Source *source) {
    Span span = diagnostic.span;
    if (span.source && span.source != source)
        diagnostic.message =
            pool_printf("%s:%d: %s", span.source->path, span_position(span).line, diagnostic.message);
    return json_pack("{s:o, s:i, s:s, s:o}", "range",
                     range_of_span(span.source == source ? span : source_line(source, 0)), "severity",
                     diagnostic.is_error ? SEVERITY_ERROR : SEVERITY_WARNING, "source", "mapc", "message",
                     json_text(diagnostic.message));
}

json_t *find_problems(Question *question) {
    Diagnostics diagnostics = {0};
    check_source(question->source, &diagnostics);
    json_t *problems = json_array();
    FOR_EACH (diagnostic, diagnostics.list)
        json_array_append_new(problems, problem_of(diagnostic, question->source));
    return problems;
}

json_t *format_document(Question *question) {
    const Source *source = question->source;
    const char *formatted = format_job(source, &(Diagnostics){0});
    if (!formatted || strcmp(formatted, source->text) == 0)
        return json_array();
    return json_pack("[o]", text_edit((Span){source, 0, (unsigned)source->size}, formatted));
}
