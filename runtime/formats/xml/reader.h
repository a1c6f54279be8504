/* Binds the elements of XML records to a row's struct. */
#ifndef MC_FORMATS_XML_READER_H
#define MC_FORMATS_XML_READER_H

#include "engine/operator.h"
#include "formats/tree/binder.h"
#include "formats/tree/paths.h"
#include "formats/xml/parser.h"

/* What pieces showed of their document, for when the record path matches nothing. Zeroed is empty. */
typedef struct mc_xml_sightings {
    bool record;
    bool parent, stray; /* an element that records would lie in, and some other child of one */
    char other_namespace[MC_TREE_PATH_SIZE + 1]; /* in quotes, of an element that is otherwise a record */
    mc_tree_paths paths;
} mc_xml_sightings;

void mc_xml_sightings_add(mc_xml_sightings *all, const mc_xml_sightings *more);

/* A row error if there was no record, unless `may_be_empty` and the place for records was there and empty. */
void mc_xml_sightings_check(const mc_xml_sightings *all, mc_task *task, const mc_xml_record_path *records,
                            bool may_be_empty);

/* Where records go: to a stage's rows and rejects, or else into the one row of `parse`. */
typedef struct mc_xml_sink {
    mc_task *task;
    const mc_xml_record_path *records;
    bool names_record; /* else the root is the record only by default */
    mc_stage *stage;
    const mc_binding *binding;
    void *row;
} mc_xml_sink;

typedef struct mc_xml_reader mc_xml_reader;

mc_xml_reader *mc_xml_reader_new(mc_task *task, const mc_record *record, mc_opt_text namespace_uri);
void mc_xml_reader_free(mc_xml_reader *reader);

/* Whether a field reaches an element outside its record, which the context of a piece lacks. Then one reader
   must take all pieces, in order. It leaves mc_deliver to its caller. */
bool mc_xml_needs_order(const mc_record *record);

/* NULL if the pass or the task has failed. */
const mc_xml_sightings *mc_xml_read(mc_xml_reader *reader, mc_xml_sink sink, const mc_xml_piece *piece);
const mc_tree_names *mc_xml_reader_names(const mc_xml_reader *reader);

#endif
