/* Numbers with their highest byte first. */
#ifndef MC_FORMATS_POSTGRES_WIRE_H
#define MC_FORMATS_POSTGRES_WIRE_H

#include <stdint.h>
#include <string.h>

#define MC_PG_NULL UINT32_MAX /* in place of a value's size */

#define MC_PG_DEFINE_WIRE(bits)                                                                              \
    static inline char *mc_pg_put_##bits(char *out, uint##bits##_t value) {                                  \
        value = __builtin_bswap##bits(value);                                                                \
        memcpy(out, &value, sizeof value);                                                                   \
        return out + sizeof value;                                                                           \
    }                                                                                                        \
    static inline uint##bits##_t mc_pg_get_##bits(const char *data) {                                        \
        uint##bits##_t value;                                                                                \
        memcpy(&value, data, sizeof value);                                                                  \
        return __builtin_bswap##bits(value);                                                                 \
    }

MC_PG_DEFINE_WIRE(16)
MC_PG_DEFINE_WIRE(32)
MC_PG_DEFINE_WIRE(64)

/* What starts a binary COPY: a signature, no flags and no extension. */
#define MC_PG_COPY_HEADER MC_TEXT("PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0")
#define MC_PG_COPY_TRAILER MC_TEXT("\377\377")

#endif
