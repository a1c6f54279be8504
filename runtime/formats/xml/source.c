/* The source of `xml`. */
#include "base/memory.h"
#include "formats/tree/documents.h"
#include "formats/tree/survey.h"
#include "formats/xml/encoding.h"
#include "formats/xml/reader.h"
#include "formats/xml/xml.h"
#include "values/text.h"

typedef struct xml_source {
    mc_source source;
    mc_binding binding;
    mc_arena arena;
    mc_xml_options options;
    mc_xml_record_path records;
    mc_tree_documents documents;
    mc_xml_cutter *cutter;
    mc_xml_reader *shared_reader; /* if pieces must be read in order */
    mc_xml_sightings sightings;   /* of the document that has the turn */
    mc_tree_survey survey;
} xml_source;

typedef struct xml_worker {
    mc_xml_reader *reader; /* unless it is shared */
    mc_xml_piece piece;
    mc_origin file;
} xml_worker;

static void open_source(mc_source *base, mc_task *task) {
    xml_source *self = (xml_source *)base;
    self->documents = mc_tree_documents_open(task, &self->binding, self->options.path, self->options.encoding,
                                             mc_xml_encoding);
    if (mc_xml_needs_order(self->binding.record))
        self->shared_reader = mc_xml_reader_new(task, self->binding.record, self->options.namespace_uri);
}

static void *start(mc_source *base, mc_stage *stage) {
    xml_source *self = (xml_source *)base;
    xml_worker *worker = mc_allocate(sizeof *worker);
    if (!self->shared_reader)
        worker->reader = mc_xml_reader_new(stage->task, self->binding.record, self->options.namespace_uri);
    return worker;
}

static bool begin_file(xml_source *self, mc_task *task) {
    mc_tree_documents *documents = &self->documents;
    mc_xml_cutter_free(self->cutter);
    self->cutter = NULL;
    if (!mc_tree_next_document(documents, task))
        return false;
    self->cutter = mc_xml_cutter_new(task, documents->reader, documents->file->origin, &self->records);
    return !task->failed;
}

static bool claim(mc_source *base, mc_stage *stage) {
    xml_source *self = (xml_source *)base;
    xml_worker *worker = stage->local;
    while (!self->cutter || !mc_xml_cut(self->cutter, stage->task, &worker->piece))
        if (!begin_file(self, stage->task))
            return false;
    worker->file = self->documents.file->origin;
    return true;
}

static void add_sightings(xml_source *self, mc_task *task, const xml_worker *worker,
                          const mc_xml_sightings *sightings) {
    if (worker->piece.first)
        self->sightings = (mc_xml_sightings){0};
    mc_xml_sightings_add(&self->sightings, sightings);
    if (worker->piece.last)
        mc_xml_sightings_check(&self->sightings, task, &self->records, true);
    if (task->failed)
        mc_fault_from(task, worker->file);
}

static void read_piece(mc_source *base, mc_stage *stage) {
    xml_source *self = (xml_source *)base;
    xml_worker *worker = stage->local;
    mc_xml_sink sink = {.task = stage->task,
                        .records = &self->records,
                        .names_record = self->options.record.present,
                        .stage = stage,
                        .binding = &self->binding};
    const mc_xml_sightings *sightings =
        worker->reader ? mc_xml_read(worker->reader, sink, &worker->piece) : NULL;
    if ((worker->reader && !sightings) || !mc_enter_source_turn(stage))
        return;
    if (!worker->reader)
        sightings = mc_xml_read(self->shared_reader, sink, &worker->piece);
    if (!sightings)
        return;
    add_sightings(self, stage->task, worker, sightings);
    mc_leave_source_turn(stage);
}

static void retire_reader(xml_source *self, mc_xml_reader **reader) {
    if (!*reader)
        return;
    mc_tree_survey_add(&self->survey, mc_xml_reader_names(*reader));
    mc_xml_reader_free(*reader);
    *reader = NULL;
}

static void stop(mc_source *base, mc_stage *stage) {
    xml_worker *worker = stage->local;
    retire_reader((xml_source *)base, &worker->reader);
    mc_xml_piece_free(&worker->piece);
    mc_free(worker);
}

static void close_source(mc_source *base, mc_task *task) {
    xml_source *self = (xml_source *)base;
    retire_reader(self, &self->shared_reader);
    mc_tree_survey_check(&self->survey, task, self->binding.flow);
}

static void destroy(mc_source *base) {
    xml_source *self = (xml_source *)base;
    retire_reader(self, &self->shared_reader);
    mc_xml_cutter_free(self->cutter);
    mc_tree_documents_close(&self->documents);
    mc_tree_survey_free(&self->survey);
    mc_arena_free(&self->arena);
    mc_free(self);
}

mc_source *mc_xml_source(mc_task *task, const mc_binding *binding, const mc_xml_options *options) {
    xml_source *self = mc_allocate(sizeof *self);
    self->source = (mc_source){.open = open_source,
                               .start = start,
                               .claim = claim,
                               .read = read_piece,
                               .stop = stop,
                               .close = close_source,
                               .destroy = destroy};
    self->binding = *binding;
    self->options = *options;
    mc_text *texts[] = {&self->options.path, &self->options.record.value, &self->options.namespace_uri.value,
                        &self->options.encoding.value};
    for (size_t i = 0; i < sizeof texts / sizeof(mc_text *); i++)
        *texts[i] = mc_text_own(&self->arena, *texts[i]);
    self->records = mc_xml_record_path_parse(task, self->options.record);
    self->survey = MC_TREE_SURVEY_START;
    return &self->source;
}
