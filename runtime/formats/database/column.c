#include "formats/database/column.h"

#include "formats/table/header.h"
#include "values/text.h"

void mc_db_column_holds_bits(mc_db_column *column, int bits, bool is_signed) {
    int magnitude = bits - is_signed;
    if (magnitude > 63) {
        column->type = (mc_type){.kind = MC_KIND_DECIMAL, .precision = 20};
        return;
    }
    column->type = (mc_type){.kind = magnitude > 31 ? MC_KIND_LONG : MC_KIND_INT};
    column->most = (int64_t)((UINT64_C(1) << magnitude) - 1);
    column->least = is_signed ? -column->most - 1 : 0;
}

void mc_db_column_holds_second_digits(mc_db_column *column, int digits) {
    column->type = (mc_type){.kind = MC_KIND_DATETIME};
    column->tick = digits >= 0 && digits < 6 ? (int64_t)mc_powers_of_ten[6 - digits] : 0;
}

void mc_db_column_holds_years(mc_db_column *column) {
    column->type = (mc_type){.kind = MC_KIND_INT};
    column->least = 1901;
    column->most = 2155;
}

static void fail_for_lack(mc_task *task, const mc_db_column *columns, size_t count, const char *name,
                          const char *owner) {
    mc_buffer names = {0};
    for (size_t i = 0; i < count; i++)
        mc_buffer_printf(&names, "%s%s", i ? ", " : "", columns[i].name);
    mc_stop(task, MC_BAD_DATA, "%s has no column %s; it has %s", owner, name,
            count ? mc_buffer_string(&names) : "none");
    mc_buffer_free(&names);
}

static bool is_alike(mc_task *task, const char *left, const char *right) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    bool alike =
        mc_text_equals(mc_header_key(task, mc_text_of(left)), mc_header_key(task, mc_text_of(right)));
    mc_arena_release(&task->arena, mark);
    return alike;
}

const mc_db_column *mc_db_find_column(mc_task *task, const mc_db_column *columns, size_t count,
                                      const mc_field *field, const char *owner) {
    const char *name = mc_field_external_name(field);
    const mc_db_column *found = NULL;
    for (int loosely = 0; loosely < 2 && !found; loosely++) {
        for (const mc_db_column *column = columns; column < columns + count; column++) {
            if (loosely ? !is_alike(task, column->name, name) : strcmp(column->name, name) != 0)
                continue;
            if (found) {
                mc_stop(task, MC_BAD_DATA, "%s has two columns that fit %s: %s and %s", owner, name,
                        found->name, column->name);
                return NULL;
            }
            found = column;
        }
    }
    if (!found)
        fail_for_lack(task, columns, count, name, owner);
    return found;
}
