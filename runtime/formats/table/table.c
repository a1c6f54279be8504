#include "formats/table/table.h"

#include "engine/operator.h"
#include "values/text.h"

const char mc_empty_text[64];

static mc_text own(mc_arena *arena, mc_opt_text option) {
    return (mc_text){mc_arena_copy(arena, option.value.data, option.value.size), option.value.size};
}

static mc_empty_rows choose_empty_rows(mc_task *task, const mc_tabular *table, mc_opt_text option) {
    if (!option.present) {
        for (size_t i = 0; i < table->column_count; i++)
            if (!table->columns[i].type->nullable)
                return MC_EMPTY_ROWS_SKIP;
        return MC_EMPTY_ROWS_REFUSE;
    }
    if (mc_text_equals(option.value, MC_TEXT("keep")))
        return MC_EMPTY_ROWS_KEEP;
    if (mc_text_equals(option.value, MC_TEXT("skip_bare")))
        return MC_EMPTY_ROWS_SKIP_BARE;
    if (!mc_text_equals(option.value, MC_TEXT("skip")))
        mc_stop(task, MC_BAD_DATA, "`empty_rows` is %s, but must be \"skip\", \"skip_bare\" or \"keep\"",
                mc_show(task, option.value.data, option.value.size));
    return MC_EMPTY_ROWS_SKIP;
}

mc_tabular mc_tabular_prepare(mc_task *task, mc_arena *arena, const mc_record *record,
                              mc_tabular_options options) {
    mc_tabular table = {
        .record = record,
        .columns = mc_arena_allocate(arena, record->field_count * sizeof(mc_column)),
        .origin_fields = mc_arena_allocate(arena, record->field_count * sizeof(mc_field *)),
        .null = own(arena, options.null),
        .trim = options.trim.value,
        .ragged = options.ragged.value,
    };
    mc_number_style style = {own(arena, options.decimal), own(arena, options.thousands)};
    for (const mc_field *field = record->fields; field < record->fields + record->field_count; field++) {
        if ((field->file || field->line) && !options.writing)
            table.origin_fields[table.origin_field_count++] = field;
        else
            table.columns[table.column_count++] = mc_column_prepare(task, arena, field, &field->type, style);
    }
    table.empty_rows = choose_empty_rows(task, &table, options.empty_rows);
    return table;
}

/* How databases and spreadsheets commonly export null. No type but text can read any of these. */
static bool looks_like_null(mc_text text) {
    static const char *const words[] = {"NULL", "N/A", "#N/A", "NA", "\\N"};
    for (size_t i = 0; text.size <= strlen("NULL") && i < sizeof words / sizeof *words; i++)
        if (mc_text_is_word(text, words[i]))
            return true;
    return false;
}

static void refuse_as_null(mc_task *task, const mc_tabular *table, const mc_column *column, mc_text word) {
    const char *shown = mc_show(task, word.data, word.size), *type = mc_type_phrase(task, column->type);
    const char *literal = word.data[0] != '\\' ? shown : word.data[1] == 'N' ? "\"\\\\N\"" : "\"\\\\n\"";
    bool takes_null = column->type->nullable || column->fallback;
    if (!mc_text_equals(word, table->null))
        mc_fail(task, "format", "%s is not %s; if it stands for null, set the option null: %s%s", shown, type,
                literal, takes_null ? "" : " and add ? to the column's type");
    else
        mc_fail(task, "format", "%s is not %s; the option null holds only %s", shown, type,
                takes_null ? "outside quotes" : "for a column with ? or a @default");
}

bool mc_tabular_parse(mc_task *task, const mc_tabular *table, const mc_column *column, mc_text cell,
                      void *row) {
    void *slot = (char *)row + column->field->offset;
    bool is_text = column->type->kind == MC_KIND_TEXT;
    if (!is_text)
        cell = mc_text_without_blanks(cell);
    if (cell.data == mc_empty_text && is_text && column->type->nullable)
        *(mc_opt_text *)slot = mc_some_text(cell);
    else if (!is_text && looks_like_null(cell))
        refuse_as_null(task, table, column, cell);
    else
        mc_column_parse(task, column, cell, slot);
    if (task->failed)
        mc_fault_at(task, NULL, column->field->name);
    return !task->failed;
}

void mc_tabular_set_origin(mc_task *task, const mc_tabular *table, void *row, mc_origin origin) {
    int64_t line = mc_origin_line(origin);
    for (size_t i = 0; i < table->origin_field_count; i++) {
        const mc_field *field = table->origin_fields[i];
        void *value = mc_slot_fill(&task->arena, &field->type, (char *)row + field->offset);
        if (field->file) {
            *(mc_text *)value = mc_repair_text(task, mc_text_of(mc_origin_file(origin)));
        } else if (field->type.kind == MC_KIND_LONG) {
            *(int64_t *)value = line;
        } else if (__builtin_add_overflow(line, 0, (int32_t *)value)) {
            mc_stop(task, MC_BAD_DATA, "the line's number does not fit an int; make `%s` a long",
                    field->name);
            mc_fault_from(task, origin);
        }
    }
}

bool mc_tabular_keeps_empty_row(mc_task *task, const mc_tabular *table, bool has_all_fields) {
    if (has_all_fields && table->empty_rows == MC_EMPTY_ROWS_REFUSE)
        mc_fail(task, "empty_row",
                "the row is empty, and since every column may be null it could be a row of nulls; add "
                "empty_rows: \"skip\" or empty_rows: \"keep\"");
    return has_all_fields && table->empty_rows == MC_EMPTY_ROWS_KEEP;
}

bool mc_tabular_keeps_empty_line(mc_task *task, const mc_tabular *table, mc_text line, bool has_all_fields) {
    if (table->empty_rows == MC_EMPTY_ROWS_SKIP_BARE)
        return line.size > 0;
    return mc_tabular_keeps_empty_row(
        task, table, has_all_fields || (table->ragged && table->empty_rows == MC_EMPTY_ROWS_KEEP));
}
