/* A gap is what leads from a value, or from an object's start, to the next value or past the object's end:
   `,"price":`, `{ "id": ` or `}`. Objects in one place mostly have the same keys in the same order. So each
   gap remembers the one that last followed it, and one wide compare passes over the comma, blanks and key.
   Where another comes, it is looked up by its bytes, and only a new one is scanned. */
#ifndef MC_FORMATS_JSON_GAPS_H
#define MC_FORMATS_JSON_GAPS_H

#include "formats/json/scan.h"
#include "formats/tree/names.h"

enum { MC_JSON_GAP_SIZE = 64 };

/* Beside the ways of a value. */
enum {
    MC_JSON_CLOSES = MC_TREE_ANNOTATED + 1,
    MC_JSON_SKIPPED,
    MC_JSON_NOTED /* skipped, but a message may come to speak of it */
};

typedef struct mc_json_gap {
    char bytes[MC_JSON_GAP_SIZE];
    uint64_t mask; /* a bit for each of them; the top bit if it matches nothing */
    size_t size;
    struct mc_json_gap *next;
    const mc_tree_member *member; /* NULL if the value is skipped */
    /* These come from the member, and save the reader's loop a few steps. */
    uint64_t bit;
    size_t offset, flag_offset;
    uint8_t way;              /* or one of the above */
    const mc_tree_name *name; /* NULL inside a skipped value */
    const struct mc_json_place *place;
    struct mc_json_place *inner; /* of the objects in a skipped value */
} mc_json_gap;

/* Where objects of one kind stand. */
typedef struct mc_json_place {
    mc_json_gap start;    /* comes before the first */
    mc_json_gap passing;  /* stands in for one that is not remembered */
    mc_tree_scope *scope; /* NULL inside a skipped value */
    size_t count;
    bool is_irregular; /* a gap could not be remembered, as when the keys are data */
} mc_json_place;

/* For one thread. All but `keys` lives in the arena of `names`. */
typedef struct mc_json_gaps {
    mc_tree_names *names;
    mc_json_scanner *scanner;
    mc_json_gap **table;
    size_t count, capacity;
    mc_arena keys; /* holds the last key, if it has escapes */
} mc_json_gaps;

mc_json_gaps mc_json_gaps_new(mc_tree_names *names, mc_json_scanner *scanner);
mc_json_place *mc_json_place_new(mc_json_gaps *gaps, mc_tree_scope *scope);

/* For the objects in the skipped value after a gap. NULL if they are not worth remembering. */
mc_json_place *mc_json_inner_place(mc_json_gaps *gaps, mc_json_gap *gap);

typedef struct mc_json_step {
    mc_json_gap *gap;
    const char *end; /* NULL for broken syntax, at which the gap closes */
} mc_json_step;

mc_json_step mc_json_find_gap(mc_json_gaps *gaps, mc_json_place *place, mc_json_gap *before, const char *at);

MC_TREE_INLINE uint64_t mc_json_equal_bytes(const char *left, const char *right) {
    return mc_vector_mask((mc_vector)(mc_vector_load(left) == mc_vector_load(right)));
}

MC_TREE_INLINE bool mc_json_is_gap(const mc_json_gap *gap, const char *at) {
    uint64_t differing = gap->mask & ~mc_json_equal_bytes(gap->bytes, at);
    if (MC_LIKELY(differing == 0))
        return true;
    for (size_t i = MC_VECTOR_SIZE; i < gap->size; i += MC_VECTOR_SIZE)
        differing &= ~(mc_json_equal_bytes(gap->bytes + i, at + i) << i);
    return differing == 0;
}

/* Passes the gap at `at`, which is the brace of an object or the end of the value after `before`. */
MC_TREE_INLINE mc_json_step mc_json_pass_gap(mc_json_gaps *gaps, mc_json_place *place, mc_json_gap *before,
                                             const char *at) {
    mc_json_gap *gap = before->next;
    return MC_LIKELY(mc_json_is_gap(gap, at)) ? (mc_json_step){gap, at + gap->size}
                                              : mc_json_find_gap(gaps, place, before, at);
}

#endif
