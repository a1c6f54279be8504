/* How each type of the job language is held in C. All zero bytes are a valid value of every type. */
#ifndef MC_VALUES_VALUE_H
#define MC_VALUES_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Valid UTF-8 that someone else owns, without a NUL at the end. `data` may be NULL when `size` is 0. */
typedef struct mc_text {
    const char *data;
    size_t size;
} mc_text;

#define MC_TEXT(literal) ((mc_text){literal, sizeof(literal) - 1})

typedef int32_t mc_date;     /* days since 1970-01-01 */
typedef int64_t mc_datetime; /* microseconds since 1970-01-01 00:00:00 */

__extension__ typedef __int128 mc_int128 __attribute__((aligned(8)));

/* units / 10^scale, with at most 38 digits and a scale from 0 to 38. In a decimal(p, s) the scale is s. */
typedef struct mc_decimal {
    mc_int128 units;
    int32_t scale;
} mc_decimal;

/* `count` values of the item type, side by side. */
typedef struct mc_list {
    const void *items;
    size_t count;
} mc_list;

/* T? is mc_opt_T, made by mc_some_T. When `present` is false, `value` is zeroed.
   A record that may be null is a pointer instead, so that a schema can contain itself. */
#define MC_DEFINE_OPTIONAL(name, type)                                                                       \
    typedef struct mc_opt_##name {                                                                           \
        type value;                                                                                          \
        bool present;                                                                                        \
    } mc_opt_##name;                                                                                         \
    static inline mc_opt_##name mc_some_##name(type value) {                                                 \
        return (mc_opt_##name){value, true};                                                                 \
    }

MC_DEFINE_OPTIONAL(bool, bool)
MC_DEFINE_OPTIONAL(int, int32_t)
MC_DEFINE_OPTIONAL(long, int64_t)
MC_DEFINE_OPTIONAL(float, float)
MC_DEFINE_OPTIONAL(double, double)
MC_DEFINE_OPTIONAL(decimal, mc_decimal)
MC_DEFINE_OPTIONAL(text, mc_text)
MC_DEFINE_OPTIONAL(date, mc_date)
MC_DEFINE_OPTIONAL(datetime, mc_datetime)
MC_DEFINE_OPTIONAL(list, mc_list)

typedef enum mc_kind {
    MC_KIND_BOOL,
    MC_KIND_INT,
    MC_KIND_LONG,
    MC_KIND_FLOAT,
    MC_KIND_DOUBLE,
    MC_KIND_DECIMAL,
    MC_KIND_TEXT,
    MC_KIND_DATE,
    MC_KIND_DATETIME,
    MC_KIND_RECORD,
    MC_KIND_LIST,
} mc_kind;

/* A scalar that carries its type: Java's Object, for String.format, globalMap and the arguments of SQL. */
typedef struct mc_any {
    mc_kind kind;
    bool present;
    union {
        bool as_bool;
        int32_t as_int;
        int64_t as_long;
        float as_float;
        double as_double;
        mc_decimal as_decimal;
        mc_text as_text;
        mc_date as_date;
        mc_datetime as_datetime;
    };
} mc_any;

/* Boxes the value or the optional at `value`. */
mc_any mc_any_of(mc_kind kind, bool nullable, const void *value);

#endif
