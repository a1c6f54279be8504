/* A worker inflates a piece when it claims it, parses it in parallel, learns in its turn which rows are
   records, and converts those in parallel again. Shared strings are pieces too, and come first. */
#include "base/memory.h"
#include "formats/xlsx/records.h"
#include "formats/xlsx/scanner.h"
#include "values/text.h"

typedef struct xlsx_source {
    mc_source source;
    mc_binding binding;
    mc_arena arena;
    mc_text path;
    mc_tabular table;
    mc_xlsx_feed feed;
    mc_xlsx_selector selector;
    bool fed_all;
} xlsx_source;

typedef struct worker {
    mc_xlsx_load load;
    mc_xlsx_scanner *scanner;
    mc_task ahead; /* its fault waits for the turn, and does not count if `limit` is reached before */
    uint32_t columns[];
} worker;

static void open_source(mc_source *source, mc_task *task) {
    xlsx_source *self = (xlsx_source *)source;
    self->feed.input = mc_input_open(task, &self->binding, self->path, (mc_opt_text){0});
}

static void *start(mc_source *source, mc_stage *stage) {
    (void)stage;
    xlsx_source *self = (xlsx_source *)source;
    worker *local = mc_allocate(sizeof *local + self->table.column_count * sizeof *local->columns);
    local->scanner = mc_xlsx_scanner_new(self->selector.skip_columns);
    return local;
}

static bool claim(mc_source *source, mc_stage *stage) {
    xlsx_source *self = (xlsx_source *)source;
    worker *local = stage->local;
    if (self->fed_all || self->selector.allowance == 0)
        return false;
    mc_arena_reset(&local->ahead.arena);
    self->fed_all = !mc_xlsx_feed_next(&self->feed, &local->ahead, &local->load);
    return !self->fed_all || local->ahead.failed;
}

static void read_piece(mc_source *source, mc_stage *stage) {
    xlsx_source *self = (xlsx_source *)source;
    worker *local = stage->local;
    mc_xlsx_grid *grid =
        local->ahead.failed ? NULL : mc_xlsx_scan(local->scanner, &local->ahead, &local->load);
    if (!mc_enter_source_turn(stage) || self->selector.allowance == 0)
        return;
    if (!grid || local->ahead.failed) {
        mc_fault_adopt(stage->task, &local->ahead.fault);
        return;
    }
    if (!local->load.sheet) {
        mc_xlsx_add_strings(stage->task, local->load.book, grid);
        return;
    }
    mc_xlsx_records records = {.binding = &self->binding,
                               .table = &self->table,
                               .refuses_more_columns = !self->selector.has_header && !self->table.ragged,
                               .load = &local->load,
                               .grid = grid,
                               .selection = {.columns = local->columns}};
    mc_xlsx_select(&self->selector, stage->task, &local->load, grid, &records.selection);
    mc_leave_source_turn(stage);
    mc_xlsx_add_records(&records, stage);
}

static void stop(mc_source *source, mc_stage *stage) {
    (void)source;
    worker *local = stage->local;
    mc_xlsx_load_free(&local->load);
    mc_xlsx_scanner_free(local->scanner);
    mc_task_free(&local->ahead);
    mc_free(local);
}

static void destroy(mc_source *source) {
    xlsx_source *self = (xlsx_source *)source;
    mc_xlsx_feed_free(&self->feed);
    mc_xlsx_selector_free(&self->selector);
    mc_arena_free(&self->arena);
    mc_free(self);
}

mc_source *mc_xlsx_source(mc_task *task, const mc_binding *binding, const mc_xlsx_options *options) {
    xlsx_source *self = mc_allocate(sizeof *self);
    self->source = (mc_source){.open = open_source,
                               .start = start,
                               .claim = claim,
                               .read = read_piece,
                               .stop = stop,
                               .destroy = destroy};
    self->binding = *binding;
    self->path = mc_text_own(&self->arena, options->path);
    self->table = mc_tabular_prepare(task, &self->arena, binding->record,
                                     (mc_tabular_options){.null = options->null,
                                                          .decimal = options->decimal,
                                                          .thousands = options->thousands,
                                                          .empty_rows = options->empty_rows,
                                                          .trim = options->trim,
                                                          .ragged = options->ragged});
    self->feed = mc_xlsx_feed_new(task, options);
    mc_xlsx_selector_init(&self->selector, task, &self->table, options);
    return &self->source;
}
