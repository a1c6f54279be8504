#include "talend/summary.h"

#include "talend/text.h"
#include <stdlib.h>
#include <string.h>

typedef struct Tally {
    const char *cause;
    size_t jobs;
    const Conversion *last;
} Tally;

static void count_cause(NameTable *tallies, const char *cause, const Conversion *conversion) {
    if (!name_table_get(tallies, cause))
        name_table_put(tallies, cause, NEW(Tally));
    Tally *tally = name_table_get(tallies, cause);
    *tally = (Tally){cause, tally->jobs + (tally->last != conversion), conversion};
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = left, *b = right;
    return a->jobs != b->jobs ? (a->jobs < b->jobs) - (a->jobs > b->jobs) : strcmp(a->cause, b->cause);
}

static const char *causes(const Importer *importer, bool stubs, const char *heading) {
    NameTable by_cause = {0};
    FOR_EACH (conversion, importer->conversions) {
        if (stubs && conversion->fault)
            count_cause(&by_cause, conversion->fault, conversion);
        FOR_EACH (finding, conversion->findings)
            if (finding.is_stub == stubs)
                count_cause(&by_cause, finding.cause, conversion);
    }
    VECTOR(Tally) tallies = {0};
    FOR_EACH (cause, by_cause.names)
        PUSH(tallies, *(Tally *)name_table_get(&by_cause, cause));
    if (tallies.count == 0)
        return "";
    qsort(tallies.items, tallies.count, sizeof(Tally), compare_tallies);
    Strings lines = {0};
    FOR_EACH (tally, tallies)
        PUSH(lines, pool_printf("%6zu  %s\n", tally.jobs, tally.cause));
    return pool_printf("\n%s, by the number of jobs:\n%s", heading, join_strings(lines, ""));
}

const char *summary_of_causes(const Importer *importer) {
    size_t whole = 0;
    FOR_EACH (conversion, importer->conversions)
        whole += conversion->is_whole;
    return pool_printf("%zu of %zu jobs converted whole.\n%s%s", whole, importer->conversions.count,
                       causes(importer, true, "Not converted"),
                       causes(importer, false, "Different from Talend"));
}

const char *summary_of_jobs(const Importer *importer) {
    Strings lines = {0};
    FOR_EACH (conversion, importer->conversions) {
        PUSH(lines,
             pool_printf("\n%s: %s\n", on_one_line(conversion->file->path),
                         conversion->fault      ? conversion->fault
                         : conversion->is_whole ? pool_printf("converted to %s", conversion->path)
                                                : pool_printf("partly converted to %s", conversion->path)));
        FOR_EACH (finding, conversion->findings)
            PUSH(lines, pool_printf("  line %d: %s: %s: %s\n", finding.line,
                                    finding.is_stub ? "error" : "note", finding.component, finding.cause));
    }
    return join_strings(lines, "");
}
