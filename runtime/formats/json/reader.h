/* Reads JSON objects straight into a row's struct. The text must be as formats/json/scan.h wants it. */
#ifndef MC_FORMATS_JSON_READER_H
#define MC_FORMATS_JSON_READER_H

#include "engine/operator.h"
#include "formats/json/gaps.h"
#include "formats/json/stops.h"
#include "formats/tree/binder.h"
#include "formats/tree/probe.h"

typedef struct mc_json_reader {
    mc_json_scanner scanner;
    mc_tree_binder binder;
    mc_json_stops stops;
    mc_json_gaps gaps;
    const char *blamed; /* the value that a row error is about */
    uint64_t seen;      /* room for the set of an object's members */
    size_t depth;       /* the count of values around a record */
    bool valid_utf8;    /* so rows need no check of their own */
} mc_json_reader;

void mc_json_reader_init(mc_json_reader *reader, mc_task *task, const mc_record *record);
void mc_json_reader_free(mc_json_reader *reader);

/* Comes before the records of each text. */
void mc_json_begin_text(mc_json_reader *reader, mc_text text);

/* The end of the record. NULL for a row error, which has failed the task, or else for broken syntax. */
const char *mc_json_read_record(mc_json_reader *reader, const char *at, void *row);

/* Adds the record at `at` to the stage's rows or rejects, delivers a full batch, and gives the record's end.
   NULL means that the pass has failed or, if the scanner has a `cause`, that the caller must report it. */
const char *mc_json_read_row(mc_json_reader *reader, mc_stage *stage, const mc_binding *binding,
                             const char *at, mc_origin origin);

/* The same for a document that is the one record by default, so that it may be a wrapper. */
const char *mc_json_read_document_row(mc_json_reader *reader, mc_stage *stage, const mc_binding *binding,
                                      const char *at, mc_origin origin);

void mc_json_probe(const mc_json_reader *reader, const char *at, mc_tree_probe *probe);
void mc_json_probe_skipped(const mc_json_reader *reader, mc_tree_scope *scope, mc_text key, const char *at);

#endif
