#include "formats/database/cursor.h"

#include "base/settings.h"
#include "flows/storage/spill.h"
#include "formats/database/statement.h"

typedef struct block {
    uint64_t offset;
    size_t size, rows;
} block;

void mc_db_cursor_start(mc_db_cursor *cursor, mc_task *task, const char *sql, const mc_any *arguments,
                        size_t count) {
    mc_connection *connection = cursor->connection;
    cursor->statement = mc_db_borrow(connection, task, sql, mc_db_kinds_of(task, arguments, count));
    if (!task->failed)
        connection->session->driver->start(cursor->statement, task, arguments, 1);
    if (cursor->statement->has_rows)
        connection->reader = cursor;
}

static size_t fetch_from_wire(mc_db_cursor *cursor, mc_task *task, mc_buffer *rows) {
    mc_connection *connection = cursor->connection;
    rows->size = 0;
    size_t count =
        connection->session->driver->fetch(cursor->statement, task, rows, mc_current_settings.chunk_size);
    if (!cursor->statement->has_rows)
        connection->reader = NULL;
    mc_db_make_fatal(connection, task);
    return count;
}

void mc_db_cursor_park(mc_db_cursor *cursor, mc_task *task) {
    mc_buffer rows = {0};
    while (cursor->statement->has_rows && !task->failed) {
        size_t count = fetch_from_wire(cursor, task, &rows);
        if (count == 0)
            continue;
        block added = {mc_spill_reserve(rows.size), rows.size, count};
        mc_buffer_append(&cursor->parked, &added, sizeof added);
        mc_spill_write(task, added.offset, rows.data, rows.size);
    }
    cursor->is_cut_off = task->failed;
    mc_buffer_free(&rows);
}

static bool take_block(mc_db_cursor *cursor, block *taken) {
    if (cursor->next_parked == cursor->parked.size)
        return false;
    memcpy(taken, cursor->parked.data + cursor->next_parked, sizeof *taken);
    cursor->next_parked += sizeof *taken;
    return true;
}

static size_t fetch(mc_db_cursor *cursor, mc_task *task, mc_buffer *rows) {
    block parked;
    if (cursor->is_cut_off) {
        mc_db_fail(cursor->connection->session, task, MC_DB_TROUBLE, "the result was cut off");
        return 0;
    }
    if (!take_block(cursor, &parked))
        return cursor->statement->has_rows ? fetch_from_wire(cursor, task, rows) : 0;
    rows->size = 0;
    mc_spill_read(task, parked.offset, mc_buffer_room(rows, parked.size), parked.size);
    mc_spill_release(parked.offset, parked.size);
    rows->size = parked.size;
    return parked.rows;
}

size_t mc_db_cursor_fetch(mc_db_cursor *cursor, mc_task *task, mc_buffer *rows) {
    pthread_mutex_lock(&cursor->connection->lock);
    size_t count = fetch(cursor, task, rows);
    mc_db_leave(cursor->connection);
    return task->failed ? 0 : count;
}

void mc_db_cursor_close(mc_db_cursor *cursor) {
    mc_connection *connection = cursor->connection;
    pthread_mutex_lock(&connection->lock);
    if (connection->reader == cursor)
        connection->reader = NULL;
    if (cursor->statement)
        mc_db_give_back(connection, cursor->statement);
    mc_db_leave(connection);
    for (block parked; take_block(cursor, &parked);)
        mc_spill_release(parked.offset, parked.size);
    mc_buffer_free(&cursor->parked);
}
