/* What a user's SQL would do to the transaction around it, as far as its words tell. */
#ifndef MC_FORMATS_DATABASE_SCRIPT_H
#define MC_FORMATS_DATABASE_SCRIPT_H

#include "formats/database/dialect.h"

typedef struct mc_db_effects {
    bool ends_transaction;
    bool commits;            /* one of its statements commits by itself */
    bool commits_own_change; /* and follows one that may change rows */
    bool leaves_change;      /* one that may change rows follows the last that commits */
    bool reads_local_file;
} mc_db_effects;

mc_db_effects mc_db_effects_of(const mc_db_dialect *dialect, const char *script);

#endif
