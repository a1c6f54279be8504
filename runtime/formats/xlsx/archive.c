#include "formats/xlsx/archive.h"

#include "base/memory.h"
#include "formats/table/container.h"
#include "io/coding/inflate.h"
#include "io/path.h"
#include "values/text.h"
#include <libdeflate.h>
#include <stdarg.h>
#include <stdio.h>

enum { FREE_EXPANSION = 64 << 20, EXPANSION_FACTOR = 200 };

/* libzip only finds a deflated part's bytes, since our inflater is twice as fast as its zlib. */
struct mc_xlsx_part {
    mc_reader checked, stored;
    mc_layer inflated;
    mc_inflater *inflater; /* NULL if the part is not deflated */
    mc_xlsx_archive *archive;
    zip_file_t *file;
    uint64_t size_left;
    uint32_t checksum, wanted_checksum;
    bool ended;
    mc_xml_record_path records;
    mc_xml_cutter *cutter;
};

void mc_xlsx_stop_damaged(mc_task *task, mc_origin origin, const char *format, ...) {
    char cause[MC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    mc_stop(task, MC_BAD_DATA, "the workbook is damaged: %s", cause);
    mc_fault_from(task, origin);
}

static void stop_for_libzip(const mc_xlsx_archive *self, mc_task *task, zip_error_t *error) {
    int code = zip_error_code_zip(error);
    if (code == ZIP_ER_MEMORY)
        mc_die("out of memory");
    else if (code == ZIP_ER_NOZIP)
        mc_stop(task, MC_BAD_DATA, "the workbook is cut off before its end; is it still being written?");
    else if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP)
        mc_stop(task, MC_BAD_DATA, "the archive is encrypted; save the workbook without a password");
    mc_xlsx_stop_damaged(task, self->file->origin, "%s", zip_error_strerror(error));
}

static bool starts_as_workbook(mc_xlsx_archive *self, mc_task *task) {
    char bytes[MC_CONTAINER_HEAD_SIZE];
    mc_text head = {bytes, mc_xlsx_storage_read(&self->storage, bytes, sizeof bytes, 0)};
    mc_container container = mc_container_of(head);
    if (head.size == 0)
        mc_stop(task, MC_BAD_DATA, "the file is empty, so it is not a workbook");
    else if (strncmp(mc_path_name(self->file->path), "~$", 2) == 0 && container == MC_CONTAINER_NONE)
        mc_stop(
            task, MC_BAD_DATA,
            "the file is the lock that Excel keeps beside an open workbook; close that, or leave locks out "
            "with a pattern such as \"[!~]*.xlsx\"");
    else if (container == MC_CONTAINER_NONE)
        mc_stop(
            task, MC_BAD_DATA,
            "the file is not an .xlsx workbook, as it starts with %s; read delimited text with csv(), and "
            "save anything else as .xlsx",
            mc_show(task, head.data, head.size));
    else if (container != MC_CONTAINER_ZIP)
        mc_refuse_container(task, container, self->file->origin);
    if (task->failed)
        mc_fault_from(task, self->file->origin);
    return !task->failed;
}

mc_xlsx_archive *mc_xlsx_archive_open(mc_task *task, mc_input_file *file) {
    mc_xlsx_archive *self = mc_allocate(sizeof *self);
    self->file = file;
    if (mc_xlsx_storage_of_file(&self->storage, task, file) && starts_as_workbook(self, task) &&
        !(self->zip = mc_xlsx_storage_unzip(&self->storage, ZIP_RDONLY)))
        stop_for_libzip(self, task, &self->storage.error);
    self->allowance = FREE_EXPANSION + EXPANSION_FACTOR * self->storage.size;
    if (!task->failed)
        return self;
    mc_xlsx_archive_close(self);
    return NULL;
}

void mc_xlsx_archive_close(mc_xlsx_archive *self) {
    if (!self)
        return;
    if (self->zip)
        zip_discard(self->zip);
    mc_xlsx_storage_close(&self->storage);
    mc_input_close_file(self->file);
    mc_free(self);
}

/* Parts' names are the same in any letter case, but only the exact search is quick. */
static zip_int64_t locate(mc_xlsx_archive *self, const char *name) {
    zip_int64_t index = zip_name_locate(self->zip, name, 0);
    return index >= 0 ? index : zip_name_locate(self->zip, name, ZIP_FL_NOCASE);
}

bool mc_xlsx_archive_has(mc_xlsx_archive *self, const char *name) {
    return locate(self, name) >= 0;
}

#define PART_OF(pointer, member) ((mc_xlsx_part *)(void *)((char *)(pointer)-offsetof(mc_xlsx_part, member)))

static size_t read_stored(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    mc_xlsx_part *self = PART_OF(reader, stored);
    self->archive->storage.task = task;
    zip_int64_t count = zip_fread(self->file, buffer, size);
    if (count < 0)
        stop_for_libzip(self->archive, task, zip_file_get_error(self->file));
    return count < 0 ? 0 : (size_t)count;
}

static mc_text next_inflated(mc_layer *layer, mc_task *task) {
    return mc_inflate(PART_OF(layer, inflated)->inflater, task);
}

static size_t read_checked(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    mc_xlsx_part *self = (mc_xlsx_part *)reader;
    mc_reader *below = self->inflater ? &self->inflated.reader : &self->stored;
    if (self->ended)
        return 0;
    size_t count = below->read(below, task, buffer, size);
    self->checksum = libdeflate_crc32(self->checksum, buffer, count);
    self->ended = count < size;
    if (count > self->size_left || (self->ended && count < self->size_left))
        mc_xlsx_stop_damaged(task, self->archive->file->origin,
                             "a part does not have the size that it states");
    else if (self->ended && self->checksum != self->wanted_checksum)
        mc_xlsx_stop_damaged(task, self->archive->file->origin, "the checksum of a part is wrong");
    self->size_left -= count;
    return task->failed ? 0 : count;
}

static bool find_part(mc_xlsx_archive *self, mc_task *task, const char *name, zip_stat_t *status) {
    zip_int64_t index = locate(self, name);
    if (index < 0 || zip_stat_index(self->zip, (zip_uint64_t)index, 0, status) != 0) {
        mc_xlsx_stop_damaged(task, self->file->origin, "it lacks its part %s",
                             mc_show(task, name, strlen(name)));
    } else if (status->size > self->allowance) {
        mc_stop(task, MC_BAD_DATA, "the workbook expands past the limit of %d MiB plus %d times its size",
                FREE_EXPANSION >> 20, EXPANSION_FACTOR);
        mc_fault_from(task, self->file->origin);
    } else {
        self->allowance -= status->size;
    }
    return !task->failed;
}

static mc_origin origin_of_part(const mc_xlsx_archive *self, const char *name) {
    mc_buffer place = {0};
    mc_buffer_printf(&place, "%s(%s)", self->file->path, name);
    mc_origin origin = mc_origin_register(place.data);
    mc_buffer_free(&place);
    return origin;
}

mc_xlsx_part *mc_xlsx_part_open(mc_xlsx_archive *archive, mc_task *task, const char *name,
                                const char *records) {
    zip_stat_t status = {0};
    archive->storage.task = task;
    if (task->failed || !find_part(archive, task, name, &status))
        return NULL;
    bool deflated = status.comp_method == ZIP_CM_DEFLATE && status.encryption_method == ZIP_EM_NONE;
    zip_file_t *file = zip_fopen_index(archive->zip, status.index, deflated ? ZIP_FL_COMPRESSED : 0);
    if (!file) {
        stop_for_libzip(archive, task, zip_get_error(archive->zip));
        return NULL;
    }
    mc_xlsx_part *self = mc_allocate(sizeof *self);
    *self = (mc_xlsx_part){.checked = {.read = read_checked},
                           .stored = {.read = read_stored},
                           .archive = archive,
                           .file = file,
                           .size_left = status.size,
                           .wanted_checksum = status.crc,
                           .records = mc_xml_record_path_parse(task, mc_some_text(mc_text_of(records)))};
    if (deflated) {
        mc_layer_init(&self->inflated, (mc_reader){.read = mc_layer_read}, &self->stored,
                      archive->file->path);
        self->inflated.next_piece = next_inflated;
        self->inflater = mc_inflater_new(&self->inflated, "ZIP");
        mc_inflater_begin(self->inflater);
    }
    self->cutter = mc_xml_cutter_new(task, &self->checked, origin_of_part(archive, name), &self->records);
    return self;
}

bool mc_xlsx_part_cut(mc_xlsx_part *self, mc_task *task, mc_xml_piece *piece) {
    return !task->failed && mc_xml_cut(self->cutter, task, piece) && !task->failed;
}

void mc_xlsx_part_close(mc_xlsx_part *self) {
    if (!self)
        return;
    mc_xml_cutter_free(self->cutter);
    mc_free(self->inflater);
    mc_free(self->inflated.data);
    zip_fclose(self->file);
    mc_free(self);
}
