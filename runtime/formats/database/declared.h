/* What a column would cut or round, where only the catalogue's spelling of its type tells of that. */
#ifndef MC_FORMATS_DATABASE_DECLARED_H
#define MC_FORMATS_DATABASE_DECLARED_H

#include "formats/database/driver.h"

/* `types` is the answer to the dialect's `declared`. */
void mc_db_apply_declared_types(mc_db_load *load, const char *types);

#endif
