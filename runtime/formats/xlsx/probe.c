#include "formats/probe/probe.h"

#include "formats/xlsx/preview.h"
#include "values/print.h"
#include "values/text.h"

static bool send_row(void *user, const mc_xlsx_preview_row *row) {
    mc_buffer *sheet = user;
    if (strcmp(mc_buffer_string(sheet), row->sheet) != 0) {
        sheet->size = 0;
        mc_buffer_append_string(sheet, row->sheet);
        mc_probe_send(MC_PROBE_TABLE, mc_text_of(row->sheet));
    }
    for (size_t i = 0; i < row->count; i++)
        mc_probe_send((int)row->values[i].kind, row->values[i].text);
    char digits[MC_PRINT_ROOM];
    mc_probe_send(MC_PROBE_ROW_END,
                  (mc_text){digits, (size_t)(mc_print_unsigned(digits, row->number) - digits)});
    return true;
}

int mc_xlsx_probe(mc_task *task, const char *path, const char *sheets) {
    mc_buffer sheet = {0};
    mc_xlsx_options options = {.path = mc_text_of(path), .sheet = mc_some_text(mc_text_of(sheets))};
    mc_xlsx_preview(task, &options, send_row, &sheet);
    mc_buffer_free(&sheet);
    return mc_probe_end(task);
}
