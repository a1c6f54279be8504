/* The types of the job language. A Type never changes once the checker has made it. */
#ifndef MAPC_CHECK_TYPE_H
#define MAPC_CHECK_TYPE_H

#include "support/name_table.h"
#include "syntax/tree.h"

enum { MAX_PRECISION = 38 };

typedef enum TypeKind {
    TYPE_BOOL, /* up to TYPE_LIST, in the order of the runtime's mc_kind */
    TYPE_INT,
    TYPE_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_DECIMAL,
    TYPE_STRING,
    TYPE_DATE,
    TYPE_DATETIME,
    TYPE_RECORD,
    TYPE_LIST,
    TYPE_ANY,      /* Java's Object */
    TYPE_ROUNDING, /* a RoundingMode */
    TYPE_OPAQUE,   /* a value of the runtime that a job cannot name */
    TYPE_NULL,     /* of the literal, and of the items of [] */
    TYPE_ERROR,    /* of what was already reported, so that one mistake gives one message */
} TypeKind;

typedef struct Type {
    TypeKind kind;
    bool nullable;
    bool secret;          /* made from a secret param */
    int length;           /* of string(n), else 0 */
    int precision, scale; /* of decimal(p, s), else 0 */
    struct Record *record;
    const struct Type *item;
} Type;

/* One value of an annotation, under the name of the mc_field member that receives it. */
typedef struct Annotation {
    const char *member;
    const char *text; /* NULL for a number or a flag */
    int number;       /* 1 for a flag */
    bool is_flag;
} Annotation;

typedef VECTOR(Annotation) Annotations;

typedef struct Field {
    const char *name;
    Span span;
    const Type *type;
    Annotations annotations;
    size_t index;
    bool used;          /* set by the plan: something reads its value */
    const char *c_name; /* set by the emitter */
} Field;

typedef struct Record {
    const char *name; /* of the schema, or of what the record was made for */
    Span span;
    bool is_schema;
    const char *runtime_name; /* of the runtime's own struct for it, if there is one */
    VECTOR(Field *) fields;
    size_t value_count; /* the sum of `values_in` over its fields */
    size_t depth;       /* the greatest `depth_of` among them */
    Nodes rules;        /* its `check` lines */
    NameTable fields_by_name;
    const char *c_name, *c_table; /* set by the emitter */
} Record;

const Type *simple_type(TypeKind kind);
const Type *decimal_type(int precision, int scale);
const Type *decimal_type_for(const Type *integer); /* that holds all its values */
const Type *list_type(const Type *item);
const Type *record_type(Record *record);
const Type *nullable_if(const Type *type, bool nullable); /* never takes nullability away */
const Type *secret_if(const Type *type, bool secret);
const Type *without_null(const Type *type);
const Type *without_limits(const Type *type); /* no length, precision or scale */
const Type *without_lists(const Type *type);  /* T, of [[T]] */

Record *new_record(const char *name, Span span);
Field *add_field(Record *record, const char *name, Span span, const Type *type);
size_t values_in(const Type *type); /* with all that is nested in it, up to a schema behind a list or a ? */
size_t depth_of(const Type *type);  /* how many records and lists lie inside one another */
Field *find_field(const Record *record, const char *name);
Strings field_names(const Record *record);
const Annotation *find_annotation(const Field *field, const char *member);
const char *annotation_text(const Field *field, const char *member); /* or NULL */
const char *name_in_file(const Field *field);
bool holds_origin(const Field *field); /* by @file or @line */

bool is_scalar(const Type *type);
bool is_number(const Type *type);
bool is_integer(const Type *type);
bool is_time(const Type *type);
bool holds_secret(const Type *type);
bool holds_pointers(const Type *type); /* its C value points to memory of its own */
bool same_type(const Type *left, const Type *right);

const Type *scalar_type_named(const char *name); /* NULL if there is none */
const char *kind_name(TypeKind kind);            /* as the runtime spells it in its names */
const char *type_name(const Type *type);

#endif
