/* One worker at a time finds the segments of whole transactions, which are then bound in parallel. */
#include "base/memory.h"
#include "formats/edi/binder.h"
#include "formats/edi/delimiters.h"
#include "formats/edi/edi.h"
#include "formats/tree/paths.h"
#include "values/text.h"

typedef struct edi_source {
    mc_source source;
    mc_binding binding;
    mc_edi_plan plan;
    mc_text path;
    mc_opt_text encoding, type;
    mc_edi_mark repetition;
    mc_edi_stream stream;
    bool broken, matched;
    mc_tree_paths other_types; /* that were met before any match */
} edi_source;

typedef struct edi_worker {
    mc_edi_piece piece;
    bool broken; /* this fault comes after the piece's transactions */
    mc_fault fault;
    mc_edi_binder binder;
} edi_worker;

static void open_source(mc_source *base, mc_task *task) {
    edi_source *self = (edi_source *)base;
    self->stream.documents =
        mc_tree_documents_open(task, &self->binding, self->path, self->encoding, mc_tree_wide_encoding);
}

static void *start(mc_source *base, mc_stage *stage) {
    edi_worker *worker = mc_allocate(sizeof *worker);
    worker->binder.plan = &((edi_source *)base)->plan;
    worker->binder.reading.task = stage->task;
    return worker;
}

static bool is_wanted(const edi_source *self, const mc_edi_transaction *transaction) {
    return !self->type.present || mc_text_equals(transaction->type, self->type.value);
}

static void note_types(edi_source *self, const mc_edi_piece *piece) {
    for (size_t i = 0; i < piece->count && !self->matched; i++) {
        mc_text type = piece->transactions[i].type;
        self->matched = is_wanted(self, &piece->transactions[i]);
        mc_tree_paths_add(&self->other_types, type.data,
                          type.size < MC_TREE_PATH_SIZE ? type.size : MC_TREE_PATH_SIZE - 1);
    }
}

static bool claim(mc_source *base, mc_stage *stage) {
    edi_source *self = (edi_source *)base;
    edi_worker *worker = stage->local;
    if (self->broken || !mc_edi_stream_next(&self->stream, stage->task, &worker->piece))
        return false;
    note_types(self, &worker->piece);
    self->broken = worker->broken = stage->task->failed;
    if (worker->broken)
        worker->fault = stage->task->fault;
    stage->task->failed = false;
    return true;
}

static bool read_row(const edi_source *self, mc_stage *stage, const mc_edi_transaction *transaction,
                     mc_origin origin) {
    mc_edi_binder *binder = &((edi_worker *)stage->local)->binder;
    const mc_edi_syntax *syntax = &transaction->envelope->syntax;
    const mc_edi_segment *header = transaction->segments, *trailer = header + transaction->count - 1;
    mc_port *port = stage->outputs[0];
    binder->segment = trailer;
    if ((self->stream.lenient || mc_edi_check_trailer(stage->task, syntax, MC_EDI_TRANSACTION, header,
                                                      trailer, transaction->count)) &&
        mc_edi_bind(binder, transaction, origin, mc_port_room(port, 1))) {
        port->origins[port->count++] = origin;
        return true;
    }
    const char *text = header->raw.data;
    size_t size = (size_t)(trailer->raw.data - text) + trailer->raw.size;
    if (memcmp(text + size, syntax->terminator.bytes, syntax->terminator.size) == 0)
        size += syntax->terminator.size;
    origin += mc_tree_count_lines(text, binder->segment->raw.data);
    return mc_reject_row(stage, &self->binding, origin, (mc_text){text, size});
}

static void read_piece(mc_source *base, mc_stage *stage) {
    const edi_source *self = (const edi_source *)base;
    const edi_worker *worker = stage->local;
    const mc_edi_piece *piece = &worker->piece;
    const char *counted = piece->bytes.data;
    mc_origin origin = piece->origin;
    for (size_t i = 0; i < piece->count; i++) {
        const mc_edi_transaction *transaction = &piece->transactions[i];
        if (!is_wanted(self, transaction)) {
            stage->dropped++;
            continue;
        }
        origin += mc_tree_count_lines(counted, transaction->segments->raw.data);
        counted = transaction->segments->raw.data;
        if (!read_row(self, stage, transaction, origin) ||
            ((i + 1) % MC_BATCH_ROWS == 0 && !mc_deliver(stage)))
            return;
    }
    if (worker->broken)
        mc_fault_adopt(stage->task, &worker->fault);
}

static void stop(mc_source *base, mc_stage *stage) {
    (void)base;
    mc_edi_piece_free(&((edi_worker *)stage->local)->piece);
    mc_free(stage->local);
}

static void close_source(mc_source *base, mc_task *task) {
    const edi_source *self = (const edi_source *)base;
    const mc_tree_paths *types = &self->other_types;
    if (self->matched || types->count == 0)
        return;
    mc_buffer found = {0};
    for (size_t i = 0; i < types->count; i++)
        mc_buffer_printf(&found, "%s%s", i ? ", " : "",
                         mc_show(task, types->items[i], strlen(types->items[i])));
    mc_stop(task, MC_BAD_DATA, "%s: the %s %s matches nothing; the input holds %s", self->binding.flow,
            self->stream.dialect->wrappers[MC_EDI_TRANSACTION].noun,
            mc_show(task, self->type.value.data, self->type.value.size), mc_buffer_string(&found));
    mc_buffer_free(&found);
}

static void destroy(mc_source *base) {
    edi_source *self = (edi_source *)base;
    mc_edi_stream_close(&self->stream);
    mc_tree_plan_free(&self->plan.tree);
    mc_free(self);
}

static mc_source *new_source(mc_task *task, const mc_binding *binding, const mc_edi_options *options,
                             const mc_edi_dialect *dialect) {
    edi_source *self = mc_allocate(sizeof *self);
    self->source = (mc_source){.open = open_source,
                               .start = start,
                               .claim = claim,
                               .read = read_piece,
                               .stop = stop,
                               .close = close_source,
                               .destroy = destroy};
    self->binding = *binding;
    mc_edi_plan_build(&self->plan, task, dialect, binding->record);
    mc_arena *arena = &self->plan.tree.arena;
    self->path = mc_text_own(arena, options->path);
    self->encoding = mc_opt_text_own(arena, options->encoding);
    self->type = mc_opt_text_own(arena, options->type);
    self->repetition = mc_edi_mark_of_option(task, "repetition", options->repetition.value);
    self->stream = (mc_edi_stream){.dialect = dialect,
                                   .transcoded = options->encoding.present,
                                   .lenient = options->check_counts.present && !options->check_counts.value,
                                   .repetition = options->repetition.present ? &self->repetition : NULL};
    return &self->source;
}

mc_source *mc_x12_source(mc_task *task, const mc_binding *binding, const mc_x12_options *options) {
    return new_source(task, binding, options, &mc_x12_dialect);
}

mc_source *mc_edifact_source(mc_task *task, const mc_binding *binding, const mc_edifact_options *options) {
    return new_source(task, binding, options, &mc_edifact_dialect);
}
