/* A map from names to pointers. Zeroed is empty. */
#ifndef MAPC_SUPPORT_NAME_TABLE_H
#define MAPC_SUPPORT_NAME_TABLE_H

#include "support/pool.h"
#include <stdbool.h>

typedef struct NameTable {
    struct NameSlot *slots;
    size_t capacity;
    Strings names; /* in the order in which they were first put */
} NameTable;

void *name_table_get(const NameTable *table, const char *name); /* NULL if it is not there */
void name_table_put(NameTable *table, const char *name, const void *value);

/* The name, or else the first of name_2, name_3 and so on that is free. Nothing else may put in the table. */
const char *claim_name(NameTable *taken, const char *wanted);

const char *address_key(const void *address);                 /* a name for it, to put in a table */
bool is_first_visit(NameTable *visited, const void *address); /* which it notes in the table */

#endif
