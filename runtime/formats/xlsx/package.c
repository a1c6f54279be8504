#include "formats/xlsx/package.h"

#include "base/memory.h"
#include "flows/storage/spill.h"
#include "formats/xlsx/spelling.h"
#include "formats/xml/escape.h"
#include "values/text.h"
#include <stdio.h>

#define PROLOG "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN_NAMESPACE SCHEMAS "spreadsheetml/2006/main"
#define RELATIONS SCHEMAS "officeDocument/2006/relationships"
#define OPEN_RELATIONS PROLOG "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"
#define CONTENT_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml."

/* One file of the archive, which libzip reads when the archive closes. */
typedef struct part {
    mc_task *task;
    mc_buffer head;
    mc_buffer extents; /* of mc_xlsx_extent; its own only if it is deflated */
    mc_text rows, tail;
    size_t stretch; /* that is being read: the head, each extent, the rows or the tail */
    uint64_t used, size;
    bool deflated; /* then `size` and `checksum` are those of what the bytes inflate to */
    uint32_t checksum;
    zip_error_t error;
} part;

static size_t extent_count(const part *self) {
    return self->extents.size / sizeof(mc_xlsx_extent);
}

static mc_xlsx_extent extent_at(const part *self, size_t index) {
    return ((const mc_xlsx_extent *)(const void *)self->extents.data)[index];
}

static size_t read_stretch(part *self, mc_task *task, char *buffer, size_t size) {
    size_t count = extent_count(self);
    bool spilled = self->stretch > 0 && self->stretch <= count;
    mc_text text = self->stretch == 0           ? (mc_text){self->head.data, self->head.size}
                   : self->stretch == count + 1 ? self->rows
                                                : self->tail;
    uint64_t left = (spilled ? extent_at(self, self->stretch - 1).size : text.size) - self->used;
    size = size < left ? size : (size_t)left;
    if (spilled)
        mc_spill_read(task, extent_at(self, self->stretch - 1).offset + self->used, buffer, size);
    else if (size > 0)
        memcpy(buffer, text.data + self->used, size);
    self->used = size == left ? 0 : self->used + size;
    self->stretch += size == left;
    return size;
}

static size_t read_part(void *content, mc_task *task, char *buffer, size_t size) {
    part *self = content;
    size_t done = 0;
    while (done < size && self->stretch < extent_count(self) + 3)
        done += read_stretch(self, task, buffer + done, size - done);
    return done;
}

/* Knowing the size keeps libzip from using Zip64, which some programs cannot read. */
static void describe(const part *self, zip_stat_t *status) {
    status->size = self->size;
    status->crc = self->checksum;
    status->comp_method = self->deflated ? ZIP_CM_DEFLATE : ZIP_CM_STORE;
    status->valid |= ZIP_STAT_SIZE | (self->deflated ? ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD : 0);
}

static zip_int64_t serve_part(void *user, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    part *self = user;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
        describe(self, data);
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_READ:
        size = read_part(self, self->task, data, size);
        if (self->task->failed)
            zip_error_set(&self->error, ZIP_ER_READ, 0);
        return self->task->failed ? -1 : (zip_int64_t)size;
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&self->error, data, size);
    case ZIP_SOURCE_FREE:
        if (self->deflated)
            mc_xlsx_free_extents(&self->extents);
        mc_buffer_free(&self->head);
        mc_free(self);
        return 0;
    default:
        return 0;
    }
}

void mc_xlsx_stop_packing(mc_task *task, zip_error_t *error) {
    mc_stop(task, MC_BAD_ENVIRONMENT, "cannot pack a workbook: %s", zip_error_strerror(error));
}

/* It takes the source, which may be NULL after a fault. */
static void add_source(mc_task *task, zip_t *zip, const char *name, zip_source_t *source) {
    enum { FIRST_OF_JANUARY_1980 = 1 << 5 | 1, FASTEST = 1 };
    zip_int64_t index = source ? zip_file_add(zip, name, source, 0) : -1;
    if (index < 0 || zip_file_set_dostime(zip, (zip_uint64_t)index, 0, FIRST_OF_JANUARY_1980, 0) != 0 ||
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, FASTEST) != 0)
        mc_xlsx_stop_packing(task, zip_get_error(zip));
}

static part deflated(part plain) {
    part result = {.task = plain.task, .size = plain.size, .deflated = true};
    result.checksum = mc_xlsx_deflate(plain.task, read_part, &plain, &result.extents);
    mc_buffer_free(&plain.head);
    return result;
}

static void add_part(mc_task *task, zip_t *zip, const char *name, part content) {
    part *self = mc_allocate(sizeof *self);
    content.task = task;
    content.size = content.head.size + content.rows.size + content.tail.size;
    for (size_t i = 0; i < extent_count(&content); i++)
        content.size += extent_at(&content, i).size;
    *self = content.size > MC_XLSX_DEFLATED_BLOCK ? deflated(content) : content;
    add_source(task, zip, name, zip_source_function(zip, serve_part, self));
}

typedef struct part_name {
    char text[64];
} part_name;

static part_name name_of_sheet(size_t number) {
    part_name name;
    snprintf(name.text, sizeof name.text, "xl/worksheets/sheet%zu.xml", number);
    return name;
}

/* libzip copies it without inflating it. */
static zip_source_t *kept_sheet(zip_t *zip, zip_t *earlier, size_t number) {
    zip_int64_t index = zip_name_locate(earlier, name_of_sheet(number).text, 0);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* its successor needs libzip 1.10 */
    return zip_source_zip(zip, earlier, (zip_uint64_t)index, 0, 0, -1);
#pragma GCC diagnostic pop
}

static part content_types(size_t sheet_count) {
    part content = {.tail = MC_TEXT("</Types>")};
    mc_buffer_append_string(
        &content.head,
        PROLOG "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
               "<Default Extension=\"rels\" "
               "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
               "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
               "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" CONTENT_TYPE "sheet.main+xml\"/>"
               "<Override PartName=\"/xl/styles.xml\" ContentType=\"" CONTENT_TYPE "styles+xml\"/>");
    for (size_t number = 1; number <= sheet_count; number++)
        mc_buffer_printf(&content.head,
                         "<Override PartName=\"/xl/worksheets/sheet%zu.xml\" ContentType=\"" CONTENT_TYPE
                         "worksheet+xml\"/>",
                         number);
    return content;
}

static part package_relations(void) {
    return (part){.tail = MC_TEXT(OPEN_RELATIONS
                                  "<Relationship Id=\"rId1\" Type=\"" RELATIONS
                                  "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>")};
}

static part workbook_relations(size_t sheet_count) {
    part content = {.tail = MC_TEXT("</Relationships>")};
    mc_buffer_append_string(&content.head, OPEN_RELATIONS);
    for (size_t number = 1; number <= sheet_count; number++)
        mc_buffer_printf(&content.head,
                         "<Relationship Id=\"rId%zu\" Type=\"" RELATIONS
                         "/worksheet\" Target=\"worksheets/sheet%zu.xml\"/>",
                         number, number);
    mc_buffer_printf(&content.head,
                     "<Relationship Id=\"rId%zu\" Type=\"" RELATIONS "/styles\" Target=\"styles.xml\"/>",
                     sheet_count + 1);
    return content;
}

static part workbook(mc_task *task, const mc_xlsx_draft *sheet) {
    part content = {.tail = MC_TEXT("</sheets></workbook>")};
    mc_buffer *out = &content.head;
    mc_buffer_append_string(out, PROLOG "<workbook xmlns=\"" MAIN_NAMESPACE "\" xmlns:r=\"" RELATIONS
                                        "\"><bookViews><workbookView/></bookViews><sheets>");
    for (size_t number = 1; sheet; sheet = sheet->next, number++) {
        mc_buffer_append_string(out, "<sheet name=\"");
        char *end = mc_xml_write_text(&(mc_tree_output){task, out}, out->data + out->size,
                                      mc_xlsx_escape(task, mc_text_of(sheet->name)), true);
        out->size = (size_t)(end - out->data);
        mc_buffer_printf(out, "\" sheetId=\"%zu\" r:id=\"rId%zu\"/>", number, number);
    }
    return content;
}

static part styles(const mc_xlsx_looks *looks) {
    part content = {.tail = MC_TEXT("</styleSheet>")};
    mc_buffer_append_string(&content.head, PROLOG "<styleSheet xmlns=\"" MAIN_NAMESPACE "\">");
    mc_xlsx_write_looks(looks, &content.head);
    return content;
}

static part worksheet(const mc_xlsx_draft *sheet) {
    part content = {.extents = sheet->extents,
                    .rows = {sheet->waiting.data, sheet->waiting.size},
                    .tail = MC_TEXT("</sheetData></worksheet>")};
    mc_buffer_append_string(&content.head, PROLOG "<worksheet xmlns=\"" MAIN_NAMESPACE "\">");
    mc_xlsx_write_sheet_layout(sheet->encoder, sheet->rows, &content.head);
    mc_buffer_append_string(&content.head, "<sheetData>");
    return content;
}

void mc_xlsx_package(mc_xlsx_storage *storage, const mc_xlsx_draft *sheets, const mc_xlsx_looks *looks,
                     zip_t *earlier) {
    mc_task *task = storage->task;
    zip_t *zip = mc_xlsx_storage_unzip(storage, ZIP_CREATE | ZIP_TRUNCATE);
    if (!zip) {
        mc_xlsx_stop_packing(task, &storage->error);
        return;
    }
    size_t count = 0;
    for (const mc_xlsx_draft *sheet = sheets; sheet; sheet = sheet->next)
        count++;
    add_part(task, zip, "[Content_Types].xml", content_types(count));
    add_part(task, zip, "_rels/.rels", package_relations());
    add_part(task, zip, "xl/workbook.xml", workbook(task, sheets));
    add_part(task, zip, "xl/_rels/workbook.xml.rels", workbook_relations(count));
    add_part(task, zip, "xl/styles.xml", styles(looks));
    for (size_t number = 1; sheets; sheets = sheets->next, number++) {
        if (sheets->kept_number)
            add_source(task, zip, name_of_sheet(number).text, kept_sheet(zip, earlier, sheets->kept_number));
        else
            add_part(task, zip, name_of_sheet(number).text, worksheet(sheets));
    }
    if (task->failed || zip_close(zip) != 0) {
        mc_xlsx_stop_packing(task, zip_get_error(zip));
        zip_discard(zip);
    }
}
