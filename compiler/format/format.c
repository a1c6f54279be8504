#include "format/format.h"

#include "format/layout.h"
#include "syntax/parse.h"
#include <string.h>

const char *format_job(const Source *source, Diagnostics *diagnostics) {
    Diagnostics own = {0};
    Nodes job = parse_job(source, &own);
    copy_diagnostics(diagnostics, &own);
    if (own.error_count > 0)
        return NULL;
    Scan scan = scan_source(source, &own);
    const char *text = print_layout(lay_out(job, scan.tokens), scan.comments);

    /* The result replaces the user's file, so it is proved first. */
    Nodes again = parse_job(source_of_text(source->path, text, strlen(text)), &own);
    if (own.error_count > 0 || !same_nodes(job, again)) {
        report_error(diagnostics, (Span){source, 0, 0}, "this job is left as it is: once formatted, %s",
                     own.error_count ? pool_printf("it would not parse (%s)", own.list.items[0].message)
                                     : "it would mean something else");
        return NULL;
    }
    return text;
}
