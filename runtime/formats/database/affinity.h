/* SQLite's types, for its own driver and for ODBC. It changes a value to suit words in the name of the
   column's type, so each value is given a form that it leaves alone. */
#ifndef MC_FORMATS_DATABASE_AFFINITY_H
#define MC_FORMATS_DATABASE_AFFINITY_H

#include "formats/database/driver.h"

/* `declared` is NULL or empty for an expression, or a column without a type. */
void mc_affinity_describe(mc_db_column *column, const char *declared);

/* Leaves a long, a double or text. */
bool mc_affinity_admit(const mc_db_session *session, mc_task *task, const mc_db_column *column,
                       mc_any *value);

#endif
