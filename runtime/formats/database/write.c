#include "formats/database/write.h"

#include "formats/database/declared.h"
#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "formats/database/tables.h"
#include "values/text.h"

static const char *const mode_names[] = {"insert", "update", "upsert", "delete"};

static mc_db_mode choose_mode(mc_task *task, mc_opt_text option) {
    for (mc_db_mode mode = MC_DB_INSERT; mode <= MC_DB_DELETE; mode++)
        if (!option.present || mc_text_equals(option.value, mc_text_of(mode_names[mode])))
            return mode;
    mc_stop(task, MC_BAD_DATA, "`mode` is %s, but must be \"insert\", \"update\", \"upsert\" or \"delete\"",
            mc_show(task, option.value.data, option.value.size));
    return MC_DB_INSERT;
}

static bool is_named(const mc_field *field, mc_text name) {
    return mc_text_equals(name, mc_text_of(field->name)) ||
           mc_text_equals(name, mc_text_of(mc_field_external_name(field)));
}

static bool *find_key(mc_task *task, const mc_record *record, mc_list names) {
    bool *in_key = mc_arena_zeroed(&task->arena, record->field_count);
    for (size_t i = 0; i < names.count; i++) {
        mc_text name = ((const mc_text *)names.items)[i];
        size_t at = 0;
        while (at < record->field_count && !is_named(&record->fields[at], name))
            at++;
        if (at < record->field_count)
            in_key[at] = true;
        else
            mc_stop(task, MC_BAD_DATA, "the key %s is not a column of the flow",
                    mc_show(task, name.data, name.size));
    }
    return in_key;
}

static void choose_columns(mc_db_write *self, mc_task *task, const mc_record *record, mc_list key) {
    mc_db_load *load = &self->load;
    const bool *in_key = find_key(task, record, key);
    size_t others = 0;
    self->fields = mc_arena_zeroed(&load->memory, record->field_count * sizeof(mc_column));
    load->columns = mc_arena_zeroed(&load->memory, record->field_count * sizeof(mc_db_column));
    for (size_t i = 0; i < record->field_count; i++) {
        const mc_field *field = &record->fields[i];
        if (load->mode == MC_DB_DELETE && !in_key[i])
            continue;
        others += !in_key[i];
        self->fields[load->column_count] =
            mc_column_prepare(task, &load->memory, field, &field->type, (mc_number_style){0});
        load->columns[load->column_count++] =
            (mc_db_column){.name = mc_field_external_name(field), .type = field->type, .is_key = in_key[i]};
    }
    if (load->mode != MC_DB_INSERT && key.count == 0)
        mc_stop(task, MC_BAD_DATA, "the mode \"%s\" needs a `key`", mode_names[load->mode]);
    if (load->mode == MC_DB_UPDATE && others == 0)
        mc_stop(task, MC_BAD_DATA, "there is nothing to update, since every column is in the key");
}

void mc_db_write_init(mc_db_write *self, mc_task *task, const mc_binding *binding,
                      const mc_db_table_options *options) {
    mc_db_load *load = &self->load;
    self->connection = options->connection;
    self->binding = *binding;
    self->connection->writers++;
    self->replaces = options->replace.present;
    self->creates = options->create.value || self->replaces;
    load->session = self->connection->session;
    load->table = mc_db_table_named(task, &load->memory, options);
    load->mode = choose_mode(task, options->mode);
    self->rounds = options->round.value;
    load->truncates = options->truncate.value && !self->replaces;
    choose_columns(self, task, binding->record, options->key.value);
    mc_text how = options->replace.value;
    if (self->replaces && !mc_text_equals(how, MC_TEXT("replace")))
        mc_stop(task, MC_BAD_DATA, "`create` is %s, but must be true, false or \"replace\"",
                mc_show(task, how.data, how.size));
    bool adds_rows = load->mode == MC_DB_INSERT || load->mode == MC_DB_UPSERT;
    if (!adds_rows && (self->replaces || load->truncates))
        mc_stop(task, MC_BAD_DATA, "the mode \"%s\" adds no rows, so it cannot follow the emptying of %s",
                mode_names[load->mode], load->table.title);
    if (load->mode == MC_DB_DELETE && self->creates)
        mc_stop(task, MC_BAD_DATA, "the mode \"delete\" cannot create %s", load->table.title);
}

void mc_db_write_free(mc_db_write *self) {
    self->connection->writers--;
    mc_arena_free(&self->load.memory);
}

static void bind_columns(mc_db_write *self, mc_task *task) {
    mc_db_load *load = &self->load;
    mc_db_column *found = mc_db_bind_columns(self->connection, task, &load->memory, &load->table,
                                             self->fields, load->column_count);
    for (size_t i = 0; i < load->column_count && !task->failed; i++) {
        found[i].is_key = load->columns[i].is_key;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(found[earlier].name, found[i].name) == 0)
                mc_stop(task, MC_BAD_DATA, "both %s and %s fit the column %s of %s",
                        self->fields[earlier].field->name, self->fields[i].field->name, found[i].name,
                        load->table.title);
    }
    load->columns = found;
}

static void note_write(mc_db_write *self, mc_task *task) {
    mc_db_written *note = mc_db_note_of(self->connection, &self->load.table);
    if (note->step == mc_commit_step() && (self->replaces || self->load.truncates))
        mc_stop(task, MC_BAD_DATA,
                "this step has written to %s already, so emptying it would lose those rows",
                self->load.table.title);
    note->step = mc_commit_step();
    self->connection->has_changed = true;
}

/* Deleting the rows could cascade to the other table, and a rename would take its foreign key along. */
static void expect_no_dependent(const mc_db_load *load, mc_task *task) {
    const char *other = mc_db_ask_about(load, task, load->session->dialect->dependent);
    if (*other)
        mc_stop(task, MC_BAD_DATA, "%s cannot be emptied, because table %s refers to it", load->table.title,
                other);
}

static void expect_safe_engine(const mc_db_load *load, mc_task *task) {
    const char *engine = mc_db_ask_about(load, task, load->session->dialect->unsafe_engine);
    if (*engine)
        mc_stop(task, MC_BAD_DATA, "%s uses the engine %s, which cannot undo a failed load",
                load->table.title, engine);
}

static void encode_packed(const mc_db_load *load, const mc_any *values, mc_buffer *out) {
    mc_db_pack(out, values, load->column_count);
}

static void prepare_table(mc_db_write *self, mc_task *task) {
    mc_db_load *load = &self->load;
    const mc_db_session *session = load->session;
    note_write(self, task);
    if (self->replaces || load->truncates)
        expect_no_dependent(load, task);
    if (self->creates)
        mc_db_create_table(self->connection, task, &load->memory, &load->table, load->columns,
                           load->column_count, self->replaces);
    else
        mc_db_locate_table(self->connection, &load->memory, &load->table);
    bind_columns(self, task);
    expect_safe_engine(load, task);
    mc_db_apply_declared_types(load, mc_db_ask_about(load, task, session->dialect->declared));
    if (task->failed)
        return;
    load->column_list =
        mc_sql_column_list(&load->memory, session->dialect, load->columns, load->column_count);
    load->encode = encode_packed;
    if (session->driver->plan)
        session->driver->plan(load, task);
    if (load->truncates)
        mc_db_run(self->connection, task,
                  mc_sql_printf(&load->memory, "%s %s", session->dialect->truncate, load->table.spelling));
    if (!load->send_bulk && !load->stream)
        self->changes = mc_db_changes_new(self->connection, load);
}

void mc_db_write_open(mc_db_write *self, mc_task *task) {
    if (mc_db_enter(self->connection, task))
        prepare_table(self, task);
    mc_db_make_fatal(self->connection, task);
    mc_db_leave(self->connection);
}

bool mc_db_write_encode(const mc_db_write *self, mc_task *task, const void *row, mc_any *values,
                        mc_buffer *out) {
    const mc_db_load *load = &self->load;
    const mc_db_session *session = load->session;
    for (size_t i = 0; i < load->column_count; i++) {
        const mc_field *field = self->fields[i].field;
        mc_any *value = &values[i];
        mc_db_take_field(value, field, row);
        if (MC_UNLIKELY(self->rounds))
            mc_db_round_value(task, value, &load->columns[i]);
        if (MC_LIKELY(!task->failed && mc_db_fit_value(task, &self->fields[i], value, &load->columns[i]) &&
                      (!value->present || !session->admit ||
                       session->admit(session, task, &load->columns[i], value))))
            continue;
        mc_fault_at(task, NULL, field->name);
        return false;
    }
    load->encode(load, values, out);
    return true;
}

bool mc_db_write_begin_stream(mc_db_write *self, mc_task *task) {
    mc_db_mark(self->connection, task);
    if (!task->failed)
        self->load.stream->begin(&self->load, task);
    mc_db_make_fatal(self->connection, task);
    return !task->failed;
}

void mc_db_write_end_stream(mc_db_write *self, mc_task *task) {
    self->load.stream->end(&self->load, task);
    mc_db_settle(self->connection, task);
}

void mc_db_write_send(mc_db_write *self, mc_task *task, mc_text bytes, size_t rows) {
    const mc_db_load *load = &self->load;
    if (load->stream) {
        if (!mc_db_write_begin_stream(self, task))
            return;
        load->stream->feed(load, bytes);
        mc_db_write_end_stream(self, task);
        return;
    }
    mc_db_mark(self->connection, task);
    if (task->failed)
        return;
    if (self->changes)
        mc_db_changes_send(self->changes, task, bytes.data, rows);
    else
        load->send_bulk(load, task, bytes, rows);
    mc_db_settle(self->connection, task);
}
