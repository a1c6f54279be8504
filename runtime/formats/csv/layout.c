#include "formats/csv/layout.h"

#include "base/memory.h"
#include "formats/csv/record.h"
#include "formats/table/header.h"
#include "formats/table/line_ends.h"
#include "values/text.h"

/* A line of the head, read with one separator. */
typedef struct reading {
    mc_csv_dialect dialect;
    size_t size;             /* with its line end; a name in quotes can take it over several lines */
    bool open;               /* a quote in it might still close after the head */
    const mc_header *header; /* if it holds all the names */
} reading;

typedef struct search {
    mc_task *task;
    const mc_csv_schema *schema;
    mc_header_search names;
    mc_csv_index index;
} search;

static mc_csv_layout *new_layout(const mc_tabular *table, mc_csv_dialect dialect, const mc_header *header) {
    mc_csv_layout *layout = mc_allocate(sizeof *layout + table->column_count * sizeof *layout->fields);
    layout->dialect = dialect;
    layout->field_count = header ? header->name_count : table->column_count;
    for (size_t i = 0; i < table->column_count; i++)
        layout->fields[i] = header ? header->fields[i] : (uint32_t)i;
    for (const char *blank = " \t\x1A"; *blank; blank++) /* 0x1A ends a DOS file */
        layout->roles[(unsigned char)*blank] = MC_CSV_FILLER;
    for (size_t i = 0; i < dialect.separator_size; i++)
        layout->roles[(unsigned char)dialect.separator[i]] = MC_CSV_FILLER;
    layout->roles['\r'] = layout->roles['\n'] = MC_CSV_FILLER | MC_CSV_LINE_END;
    return layout;
}

/* If the header has as many blanks after each separator, that many; if it has some after each, all. */
static size_t padding_of(mc_csv_record record) {
    size_t padding = 0;
    for (size_t field = 1; field < record.field_count; field++) {
        size_t blanks = strspn(record.index->data + record.ends[field - 1] + 1, " ");
        if (blanks == 0)
            return 0;
        padding = field == 1 || blanks == padding ? blanks : SIZE_MAX;
    }
    return padding;
}

/* Indexes the first record of `rest`, taking twice the lines while a quote stays open. */
static bool index_first_record(search *self, mc_text rest, reading *line) {
    mc_csv_dialect dialect = line->dialect;
    dialect.loose = true;
    mc_text after = rest;
    for (size_t lines = 0, wanted = 1; wanted <= MC_HEADER_LINES && after.size > 0; wanted *= 2) {
        for (; lines < wanted && after.size > 0; lines++)
            mc_take_line(&after, true);
        mc_arena_mark mark = mc_arena_here(&self->task->arena);
        mc_csv_index_text(self->task, &self->index, &dialect, (mc_text){rest.data, rest.size - after.size});
        if (self->index.record_count > 0)
            return true;
        mc_arena_release(&self->task->arena, mark);
    }
    line->open = after.size == 0;
    return false;
}

static reading read_line(search *self, mc_text rest, mc_origin origin, mc_csv_dialect dialect) {
    reading line = {.dialect = dialect};
    if (!index_first_record(self, rest, &line))
        return line;
    mc_csv_record record = mc_csv_record_at(&self->index, self->index.ends);
    if (record.field_count > MC_FIELD_LIMIT) {
        mc_stop(self->task, MC_BAD_DATA, "the line has %zu fields, and the limit is %d", record.field_count,
                MC_FIELD_LIMIT);
        mc_fault_from(self->task, origin);
        return line;
    }
    line.size = record.ends[record.field_count - 1] + 1;
    line.size = line.size < rest.size ? line.size : rest.size;
    line.dialect.padding = padding_of(record);
    line.dialect.loose |= line.dialect.padding > 0;
    if (mc_csv_next_flaw(&self->index, 0) < line.size)
        return line;
    mc_text *names = mc_arena_allocate(&self->task->arena, record.field_count * sizeof *names);
    for (size_t field = 0; field < record.field_count; field++)
        names[field] = mc_csv_field(record, &self->task->arena, field, &(bool){false});
    line.header =
        mc_header_try(self->task, &self->names, names, record.field_count, origin, dialect.separator[0]);
    return line;
}

/* Of the separators that give all the names, the one that gives the most fields. */
static reading read_line_each_way(search *self, mc_text rest, mc_origin origin) {
    mc_csv_dialect dialect = self->schema->dialect;
    reading best = read_line(self, rest, origin, dialect);
    mc_text after = rest, first_line = mc_take_line(&after, true);
    bool has_quote = dialect.quote != MC_CSV_NONE && memchr(first_line.data, dialect.quote, first_line.size);
    for (const char *other = self->schema->knows_separator ? "" : ";\t|"; *other; other++) {
        if (*other == dialect.quote || *other == dialect.escape ||
            !(has_quote || memchr(first_line.data, *other, first_line.size)))
            continue;
        dialect.separator[0] = *other;
        reading line = read_line(self, rest, origin, dialect);
        line.open |= best.open;
        if (line.header && (!best.header || line.header->name_count > best.header->name_count))
            best = line;
        best.open = line.open;
    }
    return best;
}

static bool find_header(search *self, mc_head *head) {
    mc_text rest = head->text;
    size_t line = 0;
    bool any_text = false;
    for (mc_text after = rest; line < MC_HEADER_LINES && rest.size > 0; line++, rest = after) {
        mc_text text = mc_take_line(&after, true);
        if (text.size > MC_HEADER_LINE_LIMIT) {
            mc_stop(self->task, MC_BAD_DATA, "the line is longer than a header's limit of %d MiB",
                    MC_HEADER_LINE_LIMIT >> 20);
            mc_fault_from(self->task, head->origin + line);
            return false;
        }
        if (mc_text_without_blanks(text).size == 0)
            continue;
        any_text = true;
        reading found = read_line_each_way(self, rest, head->origin + line);
        if (self->task->failed || (found.open && !head->complete))
            return false;
        if (found.header && mc_header_accept(self->task, &self->names, found.header)) {
            head->used = head->text.size - rest.size + found.size;
            head->layout = new_layout(&self->schema->table, found.dialect, found.header);
        }
        if (found.header)
            return !self->task->failed;
    }
    if (line < MC_HEADER_LINES && !head->complete)
        return false;
    if (!self->names.tried && (any_text || rest.size > 0)) {
        mc_stop(self->task, MC_BAD_DATA,
                any_text ? "the header has a quote that never closes, or text after a closing quote"
                         : "the first 100 lines are blank; add `skip` to look further for the header");
        mc_fault_from(self->task, head->origin);
    }
    mc_header_give_up(self->task, &self->names, head->origin);
    return false;
}

bool mc_csv_read_head(mc_task *task, const mc_csv_schema *schema, mc_head *head) {
    if (!schema->has_header) {
        head->layout = new_layout(&schema->table, schema->dialect, NULL);
        return true;
    }
    mc_arena_mark mark = mc_arena_here(&task->arena);
    search self = {.task = task, .schema = schema, .names = {.table = &schema->table}};
    bool found = find_header(&self, head);
    mc_csv_index_free(&self.index);
    mc_arena_release(&task->arena, mark);
    return found;
}
