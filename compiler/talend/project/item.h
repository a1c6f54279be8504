/* A Talend job as its .item file describes it: components, their settings and schemas, and links. */
#ifndef MAPC_TALEND_PROJECT_ITEM_H
#define MAPC_TALEND_PROJECT_ITEM_H

#include "support/name_table.h"
#include "talend/project/document.h"

typedef struct Column {
    const char *name;
    const char *java_type;          /* as Talend spells it, without "id_" */
    const char *type;               /* mapc's, without `?`; NULL if it has none */
    bool nullable;                  /* it can hold null, as any text, date or decimal can in Talend */
    bool required, key;             /* as the schema declares it */
    int length, precision;          /* or -1 */
    const char *pattern, *fallback; /* Java; "" if there is none */
    const char *database_name, *database_type;       /* "" if there is none */
    const char *format, *annotations, *default_text; /* what the mapc job gives it, or NULL */
} Column;

typedef VECTOR(Column) Columns;

typedef struct Schema {
    const char *name, *connector;
    Columns columns;
} Schema;

typedef VECTOR(NameTable *) TableRows;

typedef struct Setting {
    const char *name, *value;
    const char *field; /* the editor's widget */
    TableRows rows;
    bool hidden; /* by another setting, so it does not apply */
    bool read;   /* by a converter */
} Setting;

typedef enum LinkKind {
    LINK_MAIN,
    LINK_LOOKUP,
    LINK_ITERATE,
    LINK_SUBJOB_OK,
    LINK_SUBJOB_ERROR,
    LINK_COMPONENT_OK,
    LINK_COMPONENT_ERROR,
    LINK_IF,
    LINK_UNKNOWN,
} LinkKind;

typedef struct Component Component;

typedef struct Link {
    LinkKind kind;
    const char *label, *connector, *table; /* `table` names a schema of the source */
    const char *condition;
    int order, merge_order;
    bool is_monitored;
    Component *source, *target;
    const struct Rows *rows; /* the flow that carries it, once its source is converted */
} Link;

typedef VECTOR(Link *) Links;

struct Component {
    const char *kind, *name;
    NameTable settings;
    VECTOR(Schema) schemas;
    const Element *mapping; /* of a tMap or tXMLMap */
    Links inputs, outputs;  /* of rows; the main input is first */
    Links causes, effects;  /* the triggers and iterations that start it, and those that it starts */
    const struct ComponentType *type;
    bool running, converted;
    bool feeds_lookup; /* so it has ended before the main flow starts */
};

typedef VECTOR(Component *) Components;

typedef struct Item {
    const Element *root;
    Component *options; /* the job's own settings */
    Components components, deactivated;
    NameTable by_name;
    Elements contexts;
    NameTable variables; /* the Elements of the default context */
} Item;

/* The root of a job's file; or NULL, and what else the bytes are. */
const Element *read_job_document(Bytes bytes, const char **fault);

Item read_item(const Element *root);
Column read_column(const Element *element);
Column plain_column(const char *name, const char *java_type);
const char *type_for_column(Column column); /* mapc's, without the limits that a target gave it */
Component *new_component(const char *kind, const char *name);
void set_setting(Component *component, const char *name, const char *value);
void connect_components(Link link);

/* These mark the setting as read. A missing or empty one gives `otherwise`. */
const char *setting_or(Component *component, const char *name, const char *otherwise);
const char *setting(Component *component, const char *name);
bool switch_or(Component *component, const char *name, bool otherwise);
bool is_on(Component *component, const char *name);
const char *text_setting(Component *component, const char *name); /* Java; NULL if it is missing or `""` */
TableRows table_setting(Component *component, const char *name);
const char *cell(const NameTable *row, const char *name);
bool cell_is_on(const NameTable *row, const char *name);
const NameTable *row_for_column(TableRows rows, const char *column); /* an empty one if there is none */

Columns columns_of(const Component *component); /* of its main schema */
Columns link_columns(const Link *link);
const Column *column_named(Columns columns, const char *name);
Link *output_from(const Component *component, const char *connectors); /* words; NULL if it is not linked */
Link *main_output(const Component *component);
bool has_effect(const Component *component, LinkKind kind);

#endif
