/* Time zones for a static job, whose server may have no zone files. */
#ifndef MAPC_TOOLCHAIN_ZONES_H
#define MAPC_TOOLCHAIN_ZONES_H

/* Writes an assembler source that defines mc_embedded_zones (values/dates/zone.h), and gives its path. */
const char *write_embedded_zones(void);

#endif
