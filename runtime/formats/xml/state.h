/* What the two halves of the XML reader share: reader.c outside records, and record.c inside them. */
#ifndef MC_FORMATS_XML_STATE_H
#define MC_FORMATS_XML_STATE_H

#include "base/memory.h"
#include "formats/tree/probe.h"
#include "formats/xml/reader.h"
#include "formats/xml/routes.h"
#include "values/text.h"

/* One part that an open element plays. With `@path` it can play several. */
typedef struct mc_xml_role {
    const mc_tree_member *member; /* NULL for the outermost record and for a step of a path */
    const mc_tree_value *value;   /* of the member, or of its item */
    size_t item;
    char *slot;           /* a scalar's slot, or a record's struct */
    size_t owner;         /* the role of the record that it fills; outside records, the depth of an element */
    mc_tree_scope *scope; /* NULL for a scalar */
    mc_tree_name *last;   /* the child before */
    const mc_tree_shape *shape;
    uint64_t *seen;
} mc_xml_role;

/* The text of an outer field, as found from one element. */
typedef struct mc_xml_capture {
    mc_buffer text;
    size_t count;
    bool used; /* by a record */
} mc_xml_capture;

typedef struct mc_xml_level {
    size_t first_role, text_start;
    bool collects; /* a role wants its text */
    /* Outside records: */
    mc_xml_progress progress;
    size_t path_size;
    mc_xml_capture *captures; /* for each member of the outermost record */
} mc_xml_level;

typedef struct mc_xml_watch {
    size_t depth; /* of the record's element; 0 while it is idle */
    mc_tree_probe probe;
} mc_xml_watch;

struct mc_xml_reader {
    mc_tree_binder binder;
    mc_xml_routes routes;
    mc_xml_parser *parser;
    mc_xml_sink sink;
    bool serial, halted;
    bool collects;        /* that of the innermost element */
    size_t depth;         /* the document itself is at 0 */
    size_t record_depth;  /* 0 outside records */
    size_t ignored_depth; /* this element and all inside it are skipped; else 0 */
    const char *record_start, *blamed;
    size_t attribute_allowance; /* in bytes, for the rest of the piece */
    mc_xml_role *roles;
    size_t role_count, role_capacity;
    mc_buffer text;
    mc_xml_sightings sightings;
    mc_xml_watch root_watch, inner_watch;
    char path[MC_TREE_PATH_SIZE];
    mc_xml_level levels[MC_TREE_DEPTH_LIMIT + 1];
};

/* The result is valid until the next role is added. */
static inline mc_xml_role *mc_xml_add_role(mc_xml_reader *reader, size_t owner,
                                           const mc_tree_member *member) {
    if (MC_UNLIKELY(reader->role_count == reader->role_capacity)) {
        reader->role_capacity = 2 * reader->role_capacity + 16;
        reader->roles = mc_reallocate(reader->roles, reader->role_capacity * sizeof(mc_xml_role));
    }
    mc_xml_role *role = &reader->roles[reader->role_count++];
    role->owner = owner;
    role->member = member;
    role->scope = NULL;
    role->shape = NULL;
    return role;
}

static inline void mc_xml_enter_scope(mc_xml_role *role, mc_tree_scope *scope) {
    role->scope = scope;
    role->last = &scope->start;
}

/* `last` is the name before it in this scope, and becomes this one. */
static inline const mc_tree_name *mc_xml_find(mc_xml_reader *reader, mc_tree_scope *scope,
                                              mc_tree_name **last, const char *spelling, bool attribute) {
    mc_tree_name *name = (*last)->next;
    if (MC_UNLIKELY(!name || strcmp(name->spelling.data, spelling) != 0)) {
        name = mc_tree_find(&reader->binder.names, scope, mc_text_of(spelling), attribute);
        if (name->passing)
            return name;
        (*last)->next = name;
    }
    return *last = name;
}

/* Fails if expat has dropped an entity from the attribute. */
bool mc_xml_check_attribute(mc_xml_reader *reader, const mc_tree_route *route);
void mc_xml_fail_entity(mc_task *task, mc_text name);

/* These work on the element at `depth`. False means a row error. */
bool mc_xml_open_record(mc_xml_reader *reader, char *row, const char **attributes);
bool mc_xml_open_child(mc_xml_reader *reader, const char *name, const char **attributes);
bool mc_xml_close_element(mc_xml_reader *reader);

/* The first two start a watch, and the next two show it each element. The last replaces the task's row error
   if the root is only a wrapper. */
void mc_xml_probe_root(mc_xml_reader *reader, const char **attributes);
void mc_xml_probe_skipped(mc_xml_reader *reader, mc_tree_scope *scope, const char *spelling,
                          const char **attributes);
void mc_xml_probe_start(mc_xml_reader *reader, const char *spelling, const char **attributes);
void mc_xml_probe_end(mc_xml_reader *reader);
void mc_xml_probe_judge(mc_xml_reader *reader, const char *spelling);

mc_text mc_xml_spelt_name(const char *spelling); /* without its prefix or namespace */

/* Gives the task's row error the path of a role, and always gives false. */
bool mc_xml_blame(mc_xml_reader *reader, size_t role);

#endif
