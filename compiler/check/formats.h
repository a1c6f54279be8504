/* The one table of sources, targets and connections, with their options. */
#ifndef MAPC_CHECK_FORMATS_H
#define MAPC_CHECK_FORMATS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum OptionFlags {
    OPTION_READ = 1,
    OPTION_WRITE = 2,
    OPTION_BOTH = OPTION_READ | OPTION_WRITE,
    OPTION_POSITIONAL = 4, /* required, and written without its name */
    OPTION_NO_SHARDS = 8,  /* a job that uses it cannot be sharded */
    OPTION_NEEDED_TO_WRITE = 16,
} OptionFlags;

/* An option fills the member of the same name, or `member`, of the format's options struct. A positional
   option is a plain value there and any other an mc_opt_T. Rows with one name take different types.
   `type` is a scalar type or [string], or one of
       path        text that --input or --output may replace, and that a target may make from the row
       connection  an mc_connection *
       any...      all further positional arguments, as an mc_list of mc_any
       rows        an mc_list of the flow's rows */
typedef struct FormatOption {
    const char *name, *type;
    unsigned flags;
    const char *choices; /* the texts that a literal may be, as "a|b"; or NULL */
    const char *member;
    const char *refusal; /* for an option that users expect and the format cannot offer: the message */
} FormatOption;

/* For a format named F, its runtime header declares the struct mc_F_options and those that it has of
       mc_source *mc_F_source(mc_task *, const mc_binding *, const mc_F_options *);
       mc_operator *mc_F_target(mc_task *, const mc_binding *, const mc_F_options *);
       void mc_F_parse(mc_task *, const mc_record *, const mc_F_options *, void *row);  `path` holds the text
       mc_connection *mc_F_connection(mc_task *, const mc_F_options *);
   The header of a connection also declares
       void mc_connections_close(void);
       void mc_connection_execute(mc_task *, mc_connection *, mc_text sql, mc_list arguments); */
typedef enum FormatFlags {
    FORMAT_SOURCE = 1,
    FORMAT_TARGET = 2,
    FORMAT_PARSE = 4,
    FORMAT_CONNECTION = 8,
    FORMAT_TREES = 16,        /* rows may hold records and lists */
    FORMAT_SHARDS = 32,       /* its source obeys --shard */
    FORMAT_PRINTS = 64,       /* its target is the terminal, so it takes no secrets */
    FORMAT_SHARES_FILE = 128, /* several writes may go to one file, as to the sheets of a workbook */
    FORMAT_PATHS = 256,       /* it obeys @path */
} FormatFlags;

struct Type;
struct Diagnostics;
struct Endpoint;

typedef struct Format {
    const char *name;
    const char *runtime_name; /* its F, if that is not its name */
    const char *header;
    unsigned flags;
    const FormatOption *options; /* ends with a zeroed row */
    /* Reports what the format cannot bind in a row type, such as a missing @width; may be NULL. */
    void (*check_record)(struct Diagnostics *diagnostics, const struct Type *record, bool writing);
    /* Reports options that do not go together; may be NULL. */
    void (*check_options)(struct Diagnostics *diagnostics, const struct Endpoint *endpoint);
} Format;

extern const Format *const formats[]; /* ends with NULL */

/* A `check_record` for any table of rows and columns. */
void check_any_column(struct Diagnostics *diagnostics, const struct Type *type, bool writing);

#endif
