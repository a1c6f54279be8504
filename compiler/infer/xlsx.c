/* An input for each sheet that holds cells. */
#include "formats/xlsx/value.h"
#include "infer/formats.h"
#include "infer/probe.h"
#include "infer/reading.h"
#include "infer/table.h"
#include "values/text.h"
#include <stdlib.h>

typedef struct Workbook {
    const Sample *sample;
    Starter *starter;
    const char *sheet;
    SampleTable table;
    const char *error;    /* the first of the sheet's error values */
    bool has_unfit_cells; /* other errors, or cells without a value that can be read */
    VECTOR(Cell) cells;
    mc_arena texts;
} Workbook;

static void end_sheet(Workbook *self) {
    if (!self->sheet || self->table.head.count == 0)
        return;
    Sample file = {.path = self->sample->path};
    StarterInput *input = add_file_input(self->starter, &file, "xlsx", TABLE_TARGET);
    add_text_option(input, "sheet", self->sheet);
    conclude_table(&self->table, self->sheet, input);
    if (self->error) {
        add_text_option(input, "null", self->error);
        PUSH(input->notes, pool_printf("Cells with the error %s are read as null.", as_literal(self->error)));
    }
    input->has_rejects = self->has_unfit_cells;
    if (input->has_rejects)
        PUSH(input->notes, "Some cells hold other errors or no result, so their rows are rejects.");
}

/* Digits that were typed as text stay text. */
static Cell cell_of(Workbook *self, mc_xlsx_kind kind, mc_text text) {
    if (kind == MC_XLSX_ERROR && !self->error)
        self->error = pool_copy(text.data, text.size);
    if (kind >= MC_XLSX_ERROR)
        self->has_unfit_cells |= kind != MC_XLSX_ERROR || strcmp(self->error, text.data) != 0;
    if (kind >= MC_XLSX_ERROR || mc_text_without_blanks(text).size == 0)
        return (Cell){MC_TEXT(""), AS_ANYTHING};
    return (Cell){{mc_arena_copy(&self->texts, text.data, text.size), text.size},
                  kind == MC_XLSX_NUMBER ? AS_NUMBER | AS_ANY_EXPONENT
                  : kind == MC_XLSX_BOOL ? AS_BOOL
                                         : AS_TIME};
}

static void take(void *user, int kind, mc_text text) {
    Workbook *self = user;
    if (kind == MC_PROBE_TABLE) {
        end_sheet(self);
        self->sheet = pool_copy(text.data, text.size);
        self->table = (SampleTable){.sample = self->sample, .is_sheet = true};
        self->error = NULL;
        self->has_unfit_cells = false;
    } else if (kind == MC_PROBE_ROW_END) {
        int64_t line = strtoll(text.data, NULL, 10);
        add_table_row(&self->table, (TableRow){self->cells.items, self->cells.count, line, line});
        self->cells.count = 0;
        mc_arena_reset(&self->texts);
    } else {
        PUSH(self->cells, cell_of(self, (mc_xlsx_kind)kind, text));
    }
}

void infer_xlsx(const Sample *sample, Starter *starter) {
    Workbook self = {.sample = sample, .starter = starter};
    Strings arguments = {0};
    PUSH(arguments, sample->path);
    PUSH(arguments, sample->sheet ? sample->sheet : "*");
    run_probe("#include <formats/xlsx/preview.h>\n", "mc_xlsx_probe(task, argv[1], argv[2])", "xlsx",
              arguments, take, &self);
    end_sheet(&self);
    mc_arena_free(&self.texts);
    if (starter->inputs.count == 0)
        refuse_sample(sample, "there are no cells with values");
}
