/* tMap, and tXMLMap, whose tables are trees. */
#ifndef MAPC_TALEND_COMPONENTS_MAPPER_MAPPER_H
#define MAPC_TALEND_COMPONENTS_MAPPER_MAPPER_H

#include "talend/components/converters.h"

typedef struct Mapper {
    Import *im;
    Component *c;
    Strings lines;
    RowsList matched, unmatched; /* the inputs, as the two kinds of output see them */
    NameTable states;            /* the variables that live across rows */
    bool has_inner_lookup, has_open_output;
    Strings unlinked_filters, counters, unions;
    /* Talend computes the variables also for a row that misses an inner lookup. Where that shows, the
       lookups are outer ones, and the outputs test them. */
    bool tests_joins;
    Strings joins; /* those tests */
} Mapper;

/* tables.c */
Elements mapper_tables(const Mapper *m, const char *side); /* "input", "var" or "output" */
Elements table_entries(const Element *table);
Link *link_of_table(Links links, const Element *table);
size_t count_readers(const Element *element, const char *place); /* the expressions that hold that text */

/* Each gives Java, or NULL if there is none. */
const char *entry_expression(const Import *im, const Element *entry);
const char *table_filter(const Import *im, const Element *table);

void add_mapper_inputs(Mapper *m);  /* inputs.c */
void add_mapper_outputs(Mapper *m); /* outputs.c */

#endif
