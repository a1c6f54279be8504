#include "formats/xlsx/preview.h"

#include "formats/xlsx/cell_text.h"
#include "formats/xlsx/scanner.h"

void mc_xlsx_preview(mc_task *task, const mc_xlsx_options *options,
                     bool (*visit)(void *user, const mc_xlsx_preview_row *row), void *user) {
    mc_xlsx_feed feed = mc_xlsx_feed_new(task, options);
    feed.input = mc_input_open(task, &(mc_binding){.flow = ""}, options->path, (mc_opt_text){0});
    mc_xlsx_scanner *scanner = mc_xlsx_scanner_new(0);
    mc_xlsx_load load = {0};
    mc_task scratch = {0};
    uint32_t last = 0;
    for (bool going = true; going && mc_xlsx_feed_next(&feed, task, &load);) {
        mc_xlsx_grid *grid = mc_xlsx_scan(scanner, task, &load);
        last = load.piece.first ? 0 : last;
        if (load.sheet)
            mc_xlsx_grid_settle(task, load.book, grid, load.origin, &last);
        else if (!task->failed)
            mc_xlsx_add_strings(task, load.book, grid);
        for (size_t i = 0; load.sheet && going && !task->failed && i < mc_xlsx_row_count(grid); i++) {
            mc_xlsx_preview_row row = {.sheet = load.sheet->name, .number = mc_xlsx_rows(grid)[i].number};
            row.values = mc_xlsx_row_values(&scratch, load.book, grid, mc_xlsx_rows(grid)[i], &row.count);
            going = visit(user, &row);
            mc_arena_reset(&scratch.arena);
        }
    }
    mc_task_free(&scratch);
    mc_xlsx_load_free(&load);
    mc_xlsx_scanner_free(scanner);
    mc_xlsx_feed_free(&feed);
}
