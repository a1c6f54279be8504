/* The binary form of `numeric`: a count, a weight, a sign and a scale, and then digits in base 10,000. */
#ifndef MC_FORMATS_POSTGRES_NUMERIC_H
#define MC_FORMATS_POSTGRES_NUMERIC_H

#include "base/task.h"
#include "values/value.h"

enum { MC_PG_NUMERIC_ROOM = 32 };

char *mc_pg_put_numeric(char *out, mc_decimal value);

/* Gives a decimal; or text, in the task's arena, for what may be too long for one and for NaN and
   Infinity. */
void mc_pg_get_numeric(mc_task *task, mc_text bytes, mc_any *value);

#endif
