#include "formats/database/changes.h"

#include "formats/database/packed.h"
#include "formats/database/sql.h"
#include "formats/database/statement.h"

/* A group of rows goes in one call. Arrays are as wide as their widest value, so that is what counts. */
enum { GROUP_ROWS = 256, GROUP_VALUES = 4096, GROUP_BYTES = 1 << 20 };

/* A statement for many rows comes in so many sizes, each a quarter of the one before; and one for a row. */
enum { SIZES = 4 };

/* A statement, and for each of its `?` the place of the value among the rows. */
typedef struct change {
    const char *sql, *kinds;
    size_t *places;
    size_t count, rows;
} change;

struct mc_db_changes {
    mc_connection *connection;
    mc_db_load *load;
    change single;
    change multiple[SIZES]; /* if `rows` is not 0 */
    change otherwise;       /* if `rows` is not 0: for a row that `single` has not found */
    change probe;           /* if `rows` is not 0: finds a row that `single` has left as it was */
    size_t group_rows;
    mc_any *values, *arguments;
};

typedef struct draft {
    mc_db_load *load;
    mc_buffer sql, places;
} draft;

static void add(draft *self, const char *text) {
    mc_buffer_append_string(&self->sql, text);
}

static void add_name(draft *self, size_t column) {
    mc_sql_append_name(&self->sql, self->load->session->dialect, self->load->columns[column].name);
}

static void add_mark(draft *self, size_t place) {
    add(self, "?");
    mc_buffer_append(&self->places, &place, sizeof place);
}

static void add_marks(draft *self, size_t row) {
    for (size_t i = 0; i < self->load->column_count; i++) {
        add(self, i ? ", " : "");
        add_mark(self, row * self->load->column_count + i);
    }
}

static bool is_all_key(const mc_db_load *load) {
    for (size_t i = 0; i < load->column_count; i++)
        if (!load->columns[i].is_key)
            return false;
    return true;
}

static void add_equalities(draft *self, bool of_key, const char *before, const char *between) {
    for (size_t i = 0; i < self->load->column_count; i++) {
        if (self->load->columns[i].is_key != of_key)
            continue;
        add(self, before);
        add_name(self, i);
        add(self, " = ");
        add_mark(self, i);
        before = between;
    }
}

static void add_update(draft *self) {
    mc_buffer_printf(&self->sql, "UPDATE %s", self->load->table.spelling);
    add_equalities(self, is_all_key(self->load), " SET ", ", ");
    add_equalities(self, true, " WHERE ", " AND ");
}

static void add_insert_head(draft *self) {
    mc_buffer_printf(&self->sql, "INSERT INTO %s (%s)", self->load->table.spelling, self->load->column_list);
}

static void add_duplicate_clause(draft *self) {
    const char *before = " ON DUPLICATE KEY UPDATE ";
    bool of_key = is_all_key(self->load);
    for (size_t i = 0; i < self->load->column_count; i++) {
        if (self->load->columns[i].is_key != of_key)
            continue;
        add(self, before);
        add_name(self, i);
        add(self, " = VALUES(");
        add_name(self, i);
        add(self, ")");
        before = ", ";
    }
}

static change finish(draft *self, size_t rows) {
    mc_db_load *load = self->load;
    change made = {.sql = mc_sql_take(&load->memory, &self->sql),
                   .places = mc_arena_copy(&load->memory, self->places.data, self->places.size),
                   .count = self->places.size / sizeof(size_t),
                   .rows = rows};
    char *kinds = mc_arena_zeroed(&load->memory, made.count + 1);
    for (size_t i = 0; i < made.count; i++)
        kinds[i] = (char)(MC_DB_FIRST_KIND + load->columns[made.places[i] % load->column_count].type.kind);
    made.kinds = kinds;
    mc_buffer_free(&self->places);
    return made;
}

static change insertion(mc_db_load *load, size_t rows) {
    draft self = {.load = load};
    add_insert_head(&self);
    for (size_t row = 0; row < rows; row++) {
        add(&self, row ? ", (" : " VALUES (");
        add_marks(&self, row);
        add(&self, ")");
    }
    if (load->upsert == MC_DB_ON_DUPLICATE_KEY)
        add_duplicate_clause(&self);
    return finish(&self, rows);
}

static change change_by_key(mc_db_load *load) {
    draft self = {.load = load};
    if (load->mode == MC_DB_DELETE) {
        mc_buffer_printf(&self.sql, "DELETE FROM %s", load->table.spelling);
        add_equalities(&self, true, " WHERE ", " AND ");
    } else if (load->upsert == MC_DB_UPDATE_IN_WITH) {
        add(&self, "WITH mapc_updated AS (");
        add_update(&self);
        add(&self, " RETURNING 1) ");
        add_insert_head(&self);
        add(&self, " SELECT ");
        add_marks(&self, 0);
        add(&self, " WHERE NOT EXISTS (SELECT FROM mapc_updated)");
    } else {
        add_update(&self);
    }
    return finish(&self, 1);
}

static change search(mc_db_load *load) {
    draft self = {.load = load};
    mc_buffer_printf(&self.sql, "SELECT 1 FROM %s", load->table.spelling);
    add_equalities(&self, true, " WHERE ", " AND ");
    return finish(&self, 1);
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

mc_db_changes *mc_db_changes_new(mc_connection *connection, mc_db_load *load) {
    mc_db_changes *self = mc_arena_zeroed(&load->memory, sizeof *self);
    size_t width = load->column_count;
    bool inserts = load->mode == MC_DB_INSERT || load->upsert == MC_DB_ON_DUPLICATE_KEY;
    *self = (mc_db_changes){.connection = connection,
                            .load = load,
                            .single = inserts ? insertion(load, 1) : change_by_key(load),
                            .group_rows = smaller(GROUP_ROWS, GROUP_VALUES / width + 1)};
    if (load->mode == MC_DB_UPSERT && load->upsert == MC_DB_UPDATE_THEN_INSERT)
        self->otherwise = insertion(load, 1);
    if (self->otherwise.rows && !load->session->counts_matches)
        self->probe = search(load);
    size_t rows = inserts ? smaller(self->group_rows, load->session->most_parameters / width) : 0;
    self->group_rows = rows > 1 ? rows : self->group_rows;
    for (size_t i = 0; i < SIZES && rows > 1; i++, rows /= 4)
        self->multiple[i] = insertion(load, rows);
    self->values = mc_arena_zeroed(&load->memory, self->group_rows * width * sizeof(mc_any));
    self->arguments = mc_arena_zeroed(&load->memory, self->group_rows * self->single.count * sizeof(mc_any));
    return self;
}

/* Says whether it has changed or found a row. */
static bool start(mc_db_changes *self, mc_task *task, const change *change, const mc_any *arguments,
                  size_t sets) {
    mc_db_statement *statement = mc_db_borrow(self->connection, task, change->sql, change->kinds);
    if (!task->failed)
        statement->session->driver->start(statement, task, arguments, sets);
    bool found = mc_db_drain(statement, task) > 0 || (statement->column_count == 0 && statement->has_changed);
    mc_db_give_back(self->connection, statement);
    return found;
}

static bool send_singly(mc_db_changes *self, mc_task *task, const change *change, const mc_any *values,
                        size_t rows) {
    mc_any *argument = self->arguments;
    for (size_t row = 0; row < rows; row++, values += self->load->column_count)
        for (size_t i = 0; i < change->count; i++)
            *argument++ = values[change->places[i]];
    return start(self, task, change, self->arguments, rows);
}

/* Sends some of the rows, and gives their number. */
static size_t send_some(mc_db_changes *self, mc_task *task, const mc_any *values, size_t rows) {
    for (const change *size = self->multiple; size < self->multiple + SIZES && size->rows; size++)
        if (size->rows <= rows) {
            start(self, task, size, values, 1);
            return size->rows;
        }
    if (!self->load->session->takes_arrays || self->otherwise.rows)
        rows = 1;
    bool found = send_singly(self, task, &self->single, values, rows);
    if (!found && self->probe.rows && !task->failed)
        found = send_singly(self, task, &self->probe, values, 1);
    if (!found && self->otherwise.rows && !task->failed)
        start(self, task, &self->otherwise, values, 1);
    return rows;
}

static size_t unpack_group(mc_db_changes *self, const char **bytes, size_t rows) {
    size_t width = self->load->column_count, count = 0, widest = 0;
    for (; count < rows && count < self->group_rows; count++) {
        const char *end = mc_db_unpack(*bytes, self->values + count * width, width);
        widest = (size_t)(end - *bytes) > widest ? (size_t)(end - *bytes) : widest;
        if (count > 0 && widest * (count + 1) > GROUP_BYTES)
            break;
        *bytes = end;
    }
    return count;
}

void mc_db_changes_send(mc_db_changes *self, mc_task *task, const char *bytes, size_t rows) {
    while (rows > 0 && !task->failed) {
        size_t count = unpack_group(self, &bytes, rows);
        for (size_t sent = 0; sent < count && !task->failed;)
            sent += send_some(self, task, self->values + sent * self->load->column_count, count - sent);
        rows -= count;
    }
}
