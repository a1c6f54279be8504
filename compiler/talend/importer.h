/* The state of one job's conversion. All the files that share it write mapc text, which the checker then
   mends (repair.c) and the formatter lays out. */
#ifndef MAPC_TALEND_IMPORTER_H
#define MAPC_TALEND_IMPORTER_H

#include "talend/import.h"
#include "talend/project/item.h"
#include "talend/text.h"

/* Marks in the text, which no input can hold. Java's rules for null apply between the first two. */
#define JAVA_START "\1"
#define JAVA_END "\2"
#define COMPONENT_MARK "//\3"

#define STUB_CALL "unconverted"
#define JAVA_DATE_PATTERN "\"EEE MMM dd HH:mm:ss zzz yyyy\""

typedef struct Alias Alias;

typedef struct Block {
    Strings lines;
    struct Block *parent;
    size_t position; /* in the parent */
    const Alias *outer_aliases;
} Block;

/* The step that is being written. */
typedef struct Stage {
    Strings before, flows, after;
    NameTable readers, writers; /* of Component, by the shared value that it uses */
    NameTable workbooks;        /* that it writes, by their paths */
    bool logs_lines;
} Stage;

/* A flow that was measured, for a tFlowMeterCatcher. */
typedef struct Meter {
    const char *label, *count;
} Meter;

typedef VECTOR(Meter) Meters;

typedef struct Import {
    Importer *importer;
    const Conversion *conversion;
    const char *item_text;
    const char *global_reads; /* what follows each mention of globalMap in that text */
    Item item;

    /* Where the conversion stands. */
    Component *component;
    Block *block;
    Stage *stage; /* NULL between steps */
    const Alias *aliases;
    const char *parameters; /* of the input that is being converted, if a lookup reloads it */
    const struct Rows *row; /* in hand, for a component that acts on each row */
    const char *routine;    /* the class whose method is being converted */
    Component *warning;     /* the tWarn that a tLogCatcher is run for */
    Meters meters;
    int loop_depth, call_depth;
    bool in_error_handler, in_sql, in_loop_test;
    Strings notes; /* that go above the next statement */
    bool named;    /* a comment has named the component */

    /* What it has met so far. */
    size_t budget; /* of components that may still be converted */
    size_t files_written, stub_count;
    Strings changed; /* the shared values that actions have set */
    Strings stale;   /* those that were set for each of the rows that now flow on */
    bool reads_clock, loads_context, is_timed;
    NameTable spoken; /* the components that a comment names */
    NameTable databases, stores, tree_columns, classes;

    /* What the job declares. */
    NameTable names, param_names;                       /* that are taken */
    NameTable schemas, paths, shared_params, functions; /* their names, by what they stand for */
    NameTable required;                                 /* the types of params without a value, by name */
    OfferedParams offered;
    Strings opening_lines, param_lines, schema_lines, function_lines, connection_lines;

    /* A job is converted twice. The first time finds which keys of globalMap are read outside the reach of
       their alias, so that the second can put them there. */
    NameTable published, escaped;
    const struct Import *first_pass;
} Import;

#endif
