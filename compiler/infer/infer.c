/* Tells a sample's format from its first bytes, and from its name where those leave a doubt. */
#include "infer/infer.h"

#include "formats/edi/dialect.h"
#include "infer/formats.h"
#include "infer/reading.h"
#include "support/failure.h"
#include "values/text.h"
#include <sys/stat.h>

static const struct {
    const char *name;
    void (*infer)(const Sample *sample, Starter *starter);
} sample_formats[] = {
    {"csv", infer_csv},     {"xlsx", infer_xlsx},       {"json", infer_json},
    {"jsonl", infer_jsonl}, {"xml", infer_xml},         {"xsd", infer_xsd},
    {"x12", infer_x12},     {"edifact", infer_edifact}, {"database", infer_database},
};

enum { SNIFFED_SIZE = 4096 };

/* Such as "csv" for orders.CSV.gz. */
static bool is_named(const char *path, const char *extension) {
    size_t size = strlen(extension);
    for (const char *dot = path; (dot = strchr(dot, '.')); dot++) {
        const char *rest = dot + 1 + size;
        if (strncasecmp(dot + 1, extension, size) == 0 &&
            (!*rest || strcmp(rest, ".gz") == 0 || strcmp(rest, ".zst") == 0))
            return true;
    }
    return false;
}

static bool starts(mc_text text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static const char *format_of_start(const Sample *sample, mc_text start) {
    const char *path = sample->path;
    if (starts(start, "PK\x03\x04") || starts(start, "\xD0\xCF\x11\xE0"))
        return "xlsx";
    if (starts(start, "SQLite format 3"))
        return "database";
    if (is_named(path, "csv") || is_named(path, "tsv"))
        return "csv";
    if (memchr(start.data, 0, start.size))
        refuse_sample(sample, "this is not text, a workbook or a database that mapc knows");
    const mc_edi_dialect *dialect = mc_edi_dialect_of(start);
    char first = *mc_edi_skip_padding(start.data, start.data + start.size);
    if (dialect)
        return dialect->format;
    if (first == '<')
        return is_named(path, "xsd") ? "xsd" : "xml";
    if (is_named(path, "jsonl") || is_named(path, "ndjson"))
        return "jsonl";
    if (is_named(path, "edi") || is_named(path, "x12"))
        return memmem(start.data, start.size, "UNB", 3) ? "edifact" : "x12";
    return first == '{' || first == '[' || is_named(path, "json") ? "json"
           : is_named(path, "xml")                                ? "xml"
                                                                  : "csv";
}

static const char *format_of(const Sample *sample) {
    struct stat status;
    if (server_format(sample->path) || sample->table)
        return "database";
    if (strcmp(sample->path, "-") == 0 || (stat(sample->path, &status) == 0 && !S_ISREG(status.st_mode)))
        fail(EXIT_USAGE, "the sample must be a file, since it is read more than once and the job names it");
    if (sample->format)
        return sample->format;
    mc_task task = {0};
    mc_tree_documents documents;
    open_document(&task, sample, &documents, mc_tree_wide_encoding);
    char *start = pool_allocate(SNIFFED_SIZE + 1);
    size_t size = documents.reader->read(documents.reader, &task, start, SNIFFED_SIZE);
    stop_on_fault(&task);
    mc_tree_documents_close(&documents);
    mc_task_free(&task);
    return format_of_start(sample, (mc_text){start, size});
}

const char *infer_job(const Sample *sample) {
    const char *format = format_of(sample);
    Strings names = {0};
    for (size_t i = 0; i < sizeof sample_formats / sizeof *sample_formats; i++) {
        Starter starter = {0};
        PUSH(names, sample_formats[i].name);
        if (strcmp(format, sample_formats[i].name) != 0)
            continue;
        sample_formats[i].infer(sample, &starter);
        return print_starter(&starter);
    }
    fail(EXIT_USAGE, "--format is one of %s", join_strings(names, ", "));
}
