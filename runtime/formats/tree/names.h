/* From the names in a document to the fields of a schema. Each worker has its own, and learns as it reads: a
   spelling is matched once. */
#ifndef MC_FORMATS_TREE_NAMES_H
#define MC_FORMATS_TREE_NAMES_H

#include "formats/tree/paths.h"
#include "formats/tree/plan.h"

/* XML spells a name in a namespace as the URI, this byte and the local name. */
enum { MC_TREE_NAMESPACE_MARK = 1 };

typedef struct mc_tree_scope mc_tree_scope;
typedef struct mc_tree_name mc_tree_name;

/* A name that the schema looks for. */
typedef struct mc_tree_route {
    mc_text name;
    const char *namespace_uri; /* NULL for any */
    bool attribute;
    const mc_tree_member *member;
    mc_tree_scope *inner; /* if it is only a step on the way to the member */

    const mc_tree_scope *scope;
    uint64_t likeness; /* equal for names that nearly match */
    bool held;         /* by some record */
    char *near_miss;   /* advice about a skipped name that nearly matches */
    const mc_tree_name *missed_by;
    uint64_t missed_in_row;
    struct mc_tree_route *next_in_scope, *next;
} mc_tree_route;

/* A name that a document has used. */
struct mc_tree_name {
    mc_tree_name *next;           /* for XML: what followed it last */
    const mc_tree_member *member; /* of one of its routes; NULL if the name is skipped */
    mc_tree_route *near;          /* a route that a skipped name nearly matches */
    mc_text spelling;             /* ends with a NUL */
    const mc_tree_route **routes;
    size_t route_count;
    uint64_t hash;
    bool attribute;
    bool passing; /* it is valid only until the next mc_tree_find, so nothing may point to it */
};

/* The names that can stand side by side. */
struct mc_tree_scope {
    mc_tree_name start, attribute_start; /* for XML: they come before the first name */
    mc_tree_route *routes;
    size_t route_count;
    bool held;                          /* one of its routes is */
    char inner_path[MC_TREE_PATH_SIZE]; /* until then: of a skipped value that holds one */
    mc_tree_name **learned;
    size_t learned_count, capacity;
    mc_tree_name passing;
    const mc_tree_route **matches; /* room for its routes */
};

typedef struct mc_tree_names {
    mc_arena arena;
    bool prefixed; /* a spelling may start with a prefix or a namespace */
    mc_tree_route *routes, *last_route;
    size_t route_count;
    uint64_t row; /* a number that differs for each row */
} mc_tree_names;

/* A hash that ignores letter case, `_`, `-` and a last `s`. */
uint64_t mc_tree_likeness(mc_text name);

mc_tree_scope *mc_tree_scope_new(mc_tree_names *names);
mc_tree_route *mc_tree_route_add(mc_tree_names *names, mc_tree_scope *scope, mc_tree_route route);
mc_tree_name *mc_tree_find(mc_tree_names *names, mc_tree_scope *scope, mc_text spelling, bool attribute);
void mc_tree_names_free(mc_tree_names *names);

static inline void mc_tree_note_skipped(const mc_tree_names *names, const mc_tree_name *name) {
    if (name->near && !name->passing) {
        name->near->missed_by = name;
        name->near->missed_in_row = names->row;
    }
}

/* "; the input has ..." if this row skipped a name that nearly matches the member's, else "". */
const char *mc_tree_advice(const mc_tree_names *names, mc_task *task, const mc_tree_member *member);

#endif
