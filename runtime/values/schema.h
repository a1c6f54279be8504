/* A job's schemas as tables, through which formats and flows reach the members of its row structs. */
#ifndef MC_VALUES_SCHEMA_H
#define MC_VALUES_SCHEMA_H

#include "base/task.h"
#include "values/value.h"

typedef struct mc_record mc_record;

typedef struct mc_type {
    mc_kind kind;
    bool nullable;
    int length;           /* of string(n), else 0 */
    int precision, scale; /* of decimal(p, s), else 0 */
    const mc_record *record;
    const struct mc_type *item;
} mc_type;

typedef struct mc_field {
    const char *name;
    size_t offset;
    mc_type type;
    bool unused; /* nothing reads the value, so a reader need only check it, and may leave junk */
    bool secret; /* made from a secret, so no message may show the value */

    /* Annotations. Zero means that there is none. */
    const char *external_name; /* @name */
    const char *format;
    const char *fallback; /* @default, as the plain text of a value of this type */
    int width;
    bool file, line;
    bool attribute, text;
    const char *path, *namespace_uri;
    const char *segment, *qualifier;
    int qualifier_at;
    int element, component;
    int implied;
    const char *level, *envelope;
} mc_field;

struct mc_record {
    const char *name;
    size_t size;
    const mc_field *fields;
    size_t field_count;
};

static inline const char *mc_field_external_name(const mc_field *field) {
    return field->external_name ? field->external_name : field->name;
}

/* A slot is the memory of one value of the type: a row's member or a list's item. */
size_t mc_slot_size(const mc_type *type);

/* For each kind but a record. It is also the offset of `present` in the kind's optional. */
extern const uint8_t mc_value_sizes[MC_KIND_LIST + 1];

/* NULL for null. */
static inline const void *mc_slot_value(const mc_type *type, const void *slot) {
    if (!type->nullable)
        return slot;
    if (type->kind == MC_KIND_RECORD)
        return *(const void *const *)slot;
    return ((const bool *)slot)[mc_value_sizes[type->kind]] ? slot : NULL;
}

/* Marks it present and gives the value's place. A record that may be null is made anew, zeroed. */
static inline void *mc_slot_fill(mc_arena *arena, const mc_type *type, void *slot) {
    if (type->nullable && type->kind == MC_KIND_RECORD)
        return *(void **)slot = mc_arena_zeroed(arena, type->record->size);
    if (type->nullable)
        ((bool *)slot)[mc_value_sizes[type->kind]] = true;
    return slot;
}

/* Null is lowest, text goes by code point, decimals by value, records and lists member by member. */
int mc_slot_compare(const mc_type *type, const void *left, const void *right);

/* Copies all that the value points to into the arena, but for unused fields, and points the value there. */
void mc_slot_own(mc_arena *arena, const mc_type *type, void *slot);

/* As `mapc eval` prints it: a scalar's plain text, `null`, [a, b] or {a = 1; b = x;}. */
mc_text mc_slot_to_text(mc_task *task, const mc_type *type, const void *slot);

/* The plain text of a scalar that is not null: its own text, or text in the task's arena. */
mc_text mc_scalar_to_text(mc_task *task, mc_kind kind, const void *value);

const char *mc_type_name(mc_task *task, const mc_type *type);   /* as a job writes it */
const char *mc_type_phrase(mc_task *task, const mc_type *type); /* for messages: "an int", without `?` */

#endif
