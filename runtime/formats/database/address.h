/* The parts of a database's URL or connection string that every driver cares about. */
#ifndef MC_FORMATS_DATABASE_ADDRESS_H
#define MC_FORMATS_DATABASE_ADDRESS_H

#include "values/value.h"

/* As it is written there; empty if there is none. */
mc_text mc_db_password_in(const char *address);

/* Whether a connection to the host stays on this machine, and so needs no TLS. */
bool mc_db_is_local_host(mc_text host);

const char *mc_db_without_jdbc(const char *url);

#endif
