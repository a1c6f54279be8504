/* A nested schema, prepared once for a reader or a writer. */
#ifndef MC_FORMATS_TREE_PLAN_H
#define MC_FORMATS_TREE_PLAN_H

#include "values/column.h"

#define MC_TREE_INLINE static inline __attribute__((always_inline))

enum {
    MC_TREE_DEPTH_LIMIT = 512,      /* levels of nesting */
    MC_TREE_RECORD_LIMIT = 64 << 20 /* bytes of input for one record */
};

enum { MC_TREE_ANNOTATED = MC_KIND_LIST + 1 };

typedef struct mc_tree_shape mc_tree_shape;

/* What a slot holds: a field's value or a list's item. */
typedef struct mc_tree_value {
    mc_kind kind;
    bool nullable;
    /* The kind; or MC_TREE_ANNOTATED for a scalar with a pattern, default or length to observe. */
    uint8_t way;
    size_t size;       /* of the slot */
    size_t present_at; /* where a T? other than a record has its flag; else 0 */
    mc_tree_shape *shape;
    const struct mc_tree_value *item;
    mc_column column;
} mc_tree_value;

typedef struct mc_tree_member {
    mc_tree_value value;
    size_t offset, index;
    const mc_field *field;
    mc_text name;              /* in the document */
    const char *namespace_uri; /* its own or an enclosing element's; NULL if the job names none */
    mc_text opening, closing;  /* a writer's key or tags */
} mc_tree_member;

struct mc_tree_shape {
    mc_tree_member *members;
    size_t count;
    const mc_record *record;
    const char *namespace_uri;
    struct mc_tree_scope *scope; /* a reader's names */
    struct mc_json_place *place; /* for the JSON reader */
    const mc_tree_member *text;  /* for the XML reader: the one with @text */
    mc_tree_shape *next;         /* in the plan */
};

typedef struct mc_tree_plan {
    mc_arena arena;
    mc_tree_shape *root; /* the first of all shapes */
} mc_tree_plan;

/* A bad pattern or default fails the task; the plan is whole all the same. */
void mc_tree_plan_build(mc_tree_plan *plan, mc_task *task, const mc_record *record,
                        const char *namespace_uri);
void mc_tree_plan_free(mc_tree_plan *plan);

/* A copy that lives as long as the plan, with a NUL and at least 32 readable bytes after it. */
mc_text mc_tree_plan_keep(mc_tree_plan *plan, const char *data, size_t size);

static inline bool mc_tree_too_deep(mc_task *task, size_t depth) {
    if (__builtin_expect(depth < MC_TREE_DEPTH_LIMIT, 1))
        return false;
    mc_fail(task, "limit", "the row is nested more than %d levels deep", MC_TREE_DEPTH_LIMIT);
    return true;
}

bool mc_tree_same_namespace(const char *left, const char *right);

/* Put a step in front of the path of the task's fault, which so grows to lines[2].price. */
void mc_tree_blame_member(mc_task *task, const mc_tree_member *member) __attribute__((cold));
void mc_tree_blame_item(mc_task *task, size_t index) __attribute__((cold));

#endif
