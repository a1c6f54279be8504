/* Any workbook reads the same in one chunk and in many. The first two bytes choose the options. The rest is
   an archive, or the XML of its parts with form feeds between them, which is packed here. */
#include "../unit/transcript.h"
#include "formats/xlsx/preview.h"
#include "formats/xlsx/storage.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct row {
    mc_opt_text a;
    mc_opt_decimal b;
    mc_opt_datetime c;
    mc_opt_double d;
} row;

static const mc_field fields[] = {
    {.name = "a", .offset = offsetof(row, a), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
    {.name = "b", .offset = offsetof(row, b), .type = {.kind = MC_KIND_DECIMAL, .nullable = true}},
    {.name = "c",
     .offset = offsetof(row, c),
     .type = {.kind = MC_KIND_DATETIME, .nullable = true},
     .format = "HH:mm"},
    {.name = "d", .offset = offsetof(row, d), .type = {.kind = MC_KIND_DOUBLE, .nullable = true}},
};
static const mc_record record = {"Row", sizeof(row), fields, sizeof fields / sizeof *fields};

/* A part that the input leaves out or empty has its usual content. */
static const char *const parts[][2] = {
    {"xl/1.xml", "<worksheet/>"},
    {"xl/strings.xml", "<sst/>"},
    {"xl/styles.xml",
     "<styleSheet><cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='20'/></cellXfs></styleSheet>"},
    {"xl/workbook.xml", "<workbook><sheets><sheet name='S' r:id='1'/></sheets></workbook>"},
    {"xl/_rels/workbook.xml.rels",
     "<R><R Id='1' Type='/worksheet' Target='1.xml'/><R Type='/styles' Target='styles.xml'/>"
     "<R Type='/sharedStrings' Target='strings.xml'/></R>"},
    {"_rels/.rels", "<R><R Type='/officeDocument' Target='xl/workbook.xml'/></R>"},
};

static mc_text pack(mc_task *task, mc_text rest) {
    mc_xlsx_storage storage;
    if (!mc_xlsx_storage_temporary(&storage, task))
        abort();
    zip_t *zip = mc_xlsx_storage_unzip(&storage, ZIP_CREATE | ZIP_TRUNCATE);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        const char *feed = memchr(rest.data, '\f', rest.size);
        size_t size = feed ? (size_t)(feed - rest.data) : rest.size, used = size + (feed != NULL);
        mc_text content = size ? (mc_text){rest.data, size} : mc_text_of(parts[i][1]);
        zip_file_add(zip, parts[i][0], zip_source_buffer(zip, content.data, content.size, 0), 0);
        zip_set_file_compression(zip, i, ZIP_CM_STORE, 0);
        rest = (mc_text){rest.data + used, rest.size - used};
    }
    if (zip_close(zip) != 0)
        abort();
    char *bytes = mc_arena_bytes(&task->arena, storage.size);
    mc_text archive = {bytes, mc_xlsx_storage_read(&storage, bytes, storage.size, 0)};
    mc_xlsx_storage_close(&storage);
    return archive;
}

static bool check_values(void *user, const mc_xlsx_preview_row *seen) {
    (void)user;
    for (size_t i = 0; i < seen->count; i++)
        if (mc_utf8_valid_size(seen->values[i].text.data, seen->values[i].text.size) <
            seen->values[i].text.size)
            abort();
    return true;
}

static mc_opt_text text_if(bool chosen, const char *text) {
    return chosen ? mc_some_text(mc_text_of(text)) : (mc_opt_text){0};
}

static mc_source *new_source(mc_task *task, const mc_binding *binding, mc_text path, const void *choice) {
    unsigned flags = *(const uint8_t *)choice;
    mc_xlsx_options options = {
        .path = path,
        .header = mc_some_bool(!(flags & 1)),
        .sheet = text_if(flags & 2, "*"),
        .empty_rows = mc_some_text(mc_text_of(flags & 4 ? "keep" : "skip")),
        .decimal = text_if(flags & 8, ","),
        .null = text_if(flags & 16, "#N/A"),
        .footer = mc_some_long(flags >> 5 & 1),
        .skip = mc_some_long(flags >> 6 & 1),
        .skip_columns = mc_some_long(flags >> 7),
        .limit = mc_some_long(1000),
    };
    mc_task previewer = {0};
    mc_xlsx_preview(&previewer, &options, check_values, NULL);
    mc_task_free(&previewer);
    return mc_xlsx_source(task, binding, &options);
}

static void note_row(mc_buffer *out, mc_task *task, const void *values) {
    mc_text text = mc_row_to_text(task, &record, values);
    mc_buffer_append(out, text.data, text.size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3)
        return 0;
    mc_task task = {0};
    mc_text bytes = {(const char *)data + 2, size - 2};
    if (*bytes.data != 'P')
        bytes = pack(&task, bytes);
    reading how = {&record, new_source, data, note_row};
    transcript whole = {0}, cut = {0};
    transcribe_with(&whole, bytes, how, 1 << 20, 1);
    transcribe_with(&cut, bytes, how, 1 + (data[1] & 127), 1);
    /* A piece with a fault gives no rows, so what comes before one depends on the pieces' size. */
    if (whole.stopped_at ? !cut.stopped_at && !(data[0] & 4) : !same_transcript(&whole, &cut))
        abort();
    free_transcript(&whole);
    free_transcript(&cut);
    mc_task_free(&task);
    return 0;
}
