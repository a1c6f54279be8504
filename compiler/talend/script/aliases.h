/* What a Java name, or a key of globalMap, stands for at this place in the job. */
#ifndef MAPC_TALEND_SCRIPT_ALIASES_H
#define MAPC_TALEND_SCRIPT_ALIASES_H

#include "talend/importer.h"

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

struct Alias {
    const char *name, *text;
    AliasKind kind;
    const char *pattern, **search; /* of a matcher; the second is what it has looked for */
    Columns blanks;                /* of a lookup that can miss: its primitive columns then read as zero */
    const Alias *next;
};

Alias *add_alias(Import *im, const char *name, const char *text);
const Alias *find_alias(const Import *im, const char *name); /* or NULL */
void alias_key(Import *im, const char *key, const char *value);
const Alias *find_key(const Import *im, const char *key);

void publish(Import *im, const char *key, const char *value); /* also for readers outside this block */

/* These take a variable of the component at hand, such as NB_LINE. */
void publish_own(Import *im, const char *variable, const char *value);
bool is_wanted(const Import *im, const char *variable);

#endif
