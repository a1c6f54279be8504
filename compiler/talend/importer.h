/* The state of one job's conversion, and what the importer's files offer one another.
   All of them write mapc text, which the checker then mends (repair.c) and the formatter lays out. */
#ifndef MAPC_TALEND_IMPORTER_H
#define MAPC_TALEND_IMPORTER_H

#include "talend/import.h"
#include "talend/item.h"
#include "talend/text.h"

/* Marks in the text, which no input can hold. Java's rules for null apply between the first two. */
#define JAVA_START "\1"
#define JAVA_END "\2"
#define COMPONENT_MARK "//\3"

#define STUB_CALL "unconverted"
#define JAVA_DATE_PATTERN "\"EEE MMM dd HH:mm:ss zzz yyyy\""

/* A flow of the mapc job. */
typedef struct Rows {
    const char *name; /* as it is written */
    Columns columns;
    bool has_parameters; /* so only a lookup can read it */
    const char *file;    /* that holds the rows of a tHashOutput, if they outlive their block */
    int loop_depth;      /* of that tHashOutput */
} Rows;

typedef enum AliasKind {
    ALIAS_PLAIN,
    ALIAS_KEY,
    /* Java objects, and the values that stand for them. */
    ALIAS_EXCEPTION,
    ALIAS_TABLE,       /* a Map that never changes: the cases of a switch */
    ALIAS_DATE_FORMAT, /* its pattern */
    ALIAS_FILE,        /* its path */
    ALIAS_PATTERN,     /* its text */
    ALIAS_MATCHER,     /* the text that it searches */
    ALIAS_BUILDER,     /* its text */
    ALIAS_CALENDAR,    /* its time */
} AliasKind;

/* What a Java name, or a key of globalMap, stands for here. */
typedef struct Alias {
    const char *name, *text;
    AliasKind kind;
    const char *pattern, **search; /* of a matcher; the second is what it has looked for */
    Columns blanks;                /* of a lookup that can miss: its primitive columns then read as zero */
    const struct Alias *next;
} Alias;

typedef struct Block {
    Strings lines;
    struct Block *parent;
    size_t position; /* in the parent */
    const Alias *outer_aliases;
} Block;

/* The step that is being written. */
typedef struct Stage {
    Strings before, flows, after;
    NameTable readers, writers; /* of Component, by the sequence or key of globalMap that it uses */
} Stage;

typedef struct Import {
    Importer *importer;
    const Conversion *conversion;
    const char *item_text;
    const char *global_reads; /* what follows each mention of globalMap in that text */
    Item item;

    Component *component; /* that is being converted */
    Block *block;
    Stage *stage; /* NULL between steps */
    const Alias *aliases;
    const char *parameters; /* of the input that is being converted, if a lookup reloads it */
    const Rows *row;        /* in hand, for a component that acts on each row */
    Strings notes;          /* that go above the next statement */
    bool named;             /* a comment has named the component */
    int loop_depth, call_depth;
    size_t budget; /* of components that may still be converted */
    size_t files_written, stub_count;
    Component *warning; /* the tWarn that a tLogCatcher is run for */
    Strings meters;     /* for a tFlowMeterCatcher: a label, then a count, for each flow that was measured */
    Strings changed;    /* the params and keys of globalMap that actions have set */
    Strings stale;      /* those that were set for each of the rows that now flow on */
    bool in_error_handler, reads_clock, loads_context, is_timed;

    NameTable names;                     /* that are taken */
    NameTable schemas, paths, functions; /* their names, by what they stand for */
    NameTable databases, stores, tree_columns, spoken;
    NameTable required; /* the types of params without a value, by name */
    Strings opening_lines, param_lines, schema_lines, function_lines, connection_lines;

    /* A job is converted twice. The first time finds which keys of globalMap are read outside the reach of
       their alias, so that the second can put them there. */
    NameTable published, escaped;
    const struct Import *first_pass;
} Import;

typedef void Converter(Import *im, Component *c);

typedef enum ComponentFlags {
    ACTS = 1,        /* it is an action, done once or for each row; any other declares flows */
    ITERATES = 2,    /* it follows its own Iterate links */
    TAKES_ROWS = 4,  /* it never runs without an input */
    GIVES_ROWS = 8,  /* it never runs without an output */
    KEEPS_ROWS = 16, /* its output has the columns of its input */
    MERGES = 32,     /* it gathers the rows of all iterations */
    JOINS = 64,      /* it takes several inputs */
} ComponentFlags;

typedef struct ComponentType {
    const char *kinds; /* words */
    Converter *convert;
    unsigned flags;
    const char *harmless;                         /* words: settings that cannot change the result */
    Columns (*written)(Import *im, Component *c); /* for a target: its columns, with their annotations */
} ComponentType;

/* components.c */
const ComponentType *type_of_component(Component *c);
void convert_component(Import *im, Component *c);

/* subjobs.c */
void convert_subjobs(Import *im);
void follow_iterations(Import *im, Component *c);
void run_subjob(Import *im, Component *start);
Component *reader_of_list(const Component *list);
Component *listed_by(const Component *reader); /* the tFileList whose files it can read as one input */

/* script.c */
void say(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3))); /* a flow or action */
void say_before(Import *im, const char *format, ...)
    __attribute__((format(printf, 2, 3))); /* the step's flows */
void say_after(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
void remark(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *take_remarks(Import *im);
const char *refuse(Import *im, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *refuse_code(Import *im, const char *reason, const char *original); /* both give a stub value */
void enter_block(Import *im);
const char *leave_block(Import *im); /* gives its statements */
void add_line_to(Import *im, const char *text);
const char *fresh_name(Import *im, const char *wanted);
Alias *add_alias(Import *im, const char *name, const char *text);
const Alias *find_alias(const Import *im, const char *name, bool is_key);
void alias_key(Import *im, const char *key, const char *value);
void publish(Import *im, const char *key, const char *value); /* also for readers outside this block */
void publish_own(Import *im, const char *variable, const char *value); /* such as NB_LINE */
bool is_wanted(const Import *im, const char *variable);
const char *unmarked(const char *text);

/* privacy.c */
bool names_secret(const char *name);
bool names_server(const char *name); /* a host or an account on it */
bool holds_credentials(const char *text);
bool starts_with_host(const char *text);
bool is_private_text(const char *text); /* either */
const char *shown_code(const char *code);
const char *shown_settings(const Component *c);

/* contexts.c */
const char *declare_param(Import *im, const char *wanted, const char *type, const char *value);
const char *shared_param(Import *im, const char *wanted, const char *type, const char *value);
const char *path_as_java(Import *im, const char *java, const char *wanted);
const char *path_param(Import *im, const char *java, const char *wanted);
const char *context_declarations(Import *im, const char *body);
Elements context_variables(const Import *im); /* of the default context */
OfferedParams offered_params(Import *im);
bool assigns_context(const char *java);

/* rows.c */
typedef struct Value {
    Column column;
    const char *text; /* NULL for none */
} Value;

typedef VECTOR(Value) Values;
typedef VECTOR(const Rows *) RowsList;

Rows *new_rows(Import *im, const char *wanted, Columns columns);
const Rows *input_of(const Component *c);
const char *column_in(const Rows *rows, const char *column);
const char *column_type_text(Import *im, Column column);
const char *blank_of(Column column);
const char *schema_for(Import *im, const char *wanted, Columns columns);
const char *date_format(Import *im, const char *pattern); /* a literal, with any slip mended */
const char *from_text(Import *im, Column column, const char *text);
const char *as_written(Column column, const char *value); /* the text that a file gets; null for null */
const char *constant_of(Import *im, Column column, const char *text);
Columns wanted_columns(Import *im, const Link *link);
Columns as_written_text(Import *im, Component *c);
Columns as_read_text(Import *im, Columns columns);
const Rows *read_from(Import *im, Link *link, Columns columns, const char *source);

/* outputs.c */
const char *output_for(Import *im, Link *link, const char *clauses, Values values, RowsList inputs);
void say_map(Import *im, const Rows *input, const char *statements, Link *link, Values values);
Values copied_values(const Rows *input, Columns columns); /* by name */
void set_value(Values *values, const char *column, const char *text);
const Rows *conformed(Import *im, const Rows *rows, Columns wanted, bool by_position);
const Rows *rows_to_write(Import *im, Component *c); /* and passes them on */
void pass_rows_on(Component *c, const Rows *rows);

/* earlier_rows.c */
Values carried_values(Import *im, const Link *link); /* that the link must have besides its own */
const char *carried_column(const Import *im, const char *label, const char *column); /* or NULL */

/* java_expressions.c: each gives a stub for what it cannot convert. */
const char *java_value(Import *im, const char *java);
const char *java_operand(Import *im, const char *java); /* in parentheses, if an operator could split it */
const char *java_sql(Import *im, const char *java);
const char *java_concatenation(Import *im, Strings javas, bool is_sql);
Strings java_values(Import *im, const char *java); /* of a list with commas */
const char *java_text(const char *java);           /* the value of a text or a character, else NULL */
bool is_blank_java(const char *java);

/* java_statements.c */
const char *java_statements(Import *im, const char *java);

/* routines.c */
const char *routine_function(Import *im, const char *owner, const char *method, size_t argument_count);

/* repair.c */
const char *repaired(const char *path, const char *text);

#endif
