/* Rows on their way to a table, with what is needed to name and to reject each of them. */
#ifndef MC_FORMATS_DATABASE_PARCEL_H
#define MC_FORMATS_DATABASE_PARCEL_H

#include "formats/database/write.h"

/* Zeroed is empty. */
typedef struct mc_db_parcel {
    mc_buffer bytes; /* the rows that fit their columns, encoded */
    mc_buffer entries, notes;
    bool has_misfit; /* a row that does not */
} mc_db_parcel;

static inline size_t mc_db_parcel_size(const mc_db_parcel *parcel) {
    return parcel->bytes.size + parcel->entries.size + parcel->notes.size;
}

/* `values` has room for the row's fields. On any thread. */
void mc_db_parcel_add(mc_db_parcel *parcel, const mc_db_write *write, mc_task *task, const void *row,
                      mc_origin origin, mc_any *values);

void mc_db_parcel_move(mc_db_parcel *to, mc_db_parcel *from); /* to its end */

/* Inside the connection. Sends the rows, unless they are in the table already; rejects those at fault, in
   order; and empties the parcel. */
void mc_db_parcel_deliver(mc_db_parcel *parcel, mc_db_write *write, mc_stage *stage, bool is_loaded);

void mc_db_parcel_free(mc_db_parcel *parcel);

#endif
