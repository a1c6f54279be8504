#include "check/formats.h"
#include "check/formats/tree.h"

static const char *key_of(const Field *field) {
    return pool_printf("the JSON key \"%s\"", name_in_file(field));
}

static void check_record(Diagnostics *diagnostics, const Type *row, bool writing) {
    (void)writing;
    Records records = records_within(row);
    FOR_EACH (record, records)
        report_shared_keys(diagnostics, record, key_of);
}

const Format json_format = {
    .name = "json",
    .header = "formats/json/json.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_PARSE | FORMAT_TREES,
    .options =
        (const FormatOption[]){
            {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},
            {.name = "record", .type = "string", .flags = OPTION_BOTH},
            {.name = "encoding", .type = "string", .flags = OPTION_BOTH},
            {.name = "pretty", .type = "bool", .flags = OPTION_WRITE},
            {0},
        },
    .check_record = check_record,
};

const Format jsonl_format = {
    .name = "jsonl",
    .header = "formats/json/json.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_TREES | FORMAT_SHARDS,
    .options =
        (const FormatOption[]){
            {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},
            {.name = "record", .type = "string", .flags = OPTION_READ},
            {.name = "encoding", .type = "string", .flags = OPTION_BOTH},
            {.name = "append", .type = "bool", .flags = OPTION_WRITE},
            {0},
        },
    .check_record = check_record,
};
