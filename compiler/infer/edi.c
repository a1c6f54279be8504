/* An input for each type of transaction or message. */
#include "infer/edi_loops.h"
#include "infer/formats.h"
#include "infer/reading.h"
#include "values/text.h"

enum { MAX_PASSES = 6, MAX_TYPES = 100 };

typedef struct EdiSample {
    const Sample *sample;
    const mc_edi_dialect *dialect;
    Outlining outlining;
    NameTable outlines; /* by type */
    bool has_wrong_trailers;
} EdiSample;

static Outline *outline_for(EdiSample *self, mc_task *task, mc_text type) {
    const char *name = mc_text_to_string(task, type);
    Outline *outline = name_table_get(&self->outlines, name);
    if (outline)
        return outline;
    if (self->outlines.names.count == MAX_TYPES || mc_utf8_valid_size(type.data, type.size) < type.size)
        refuse_sample(self->sample, "it holds more than %d types, or a type that is not text", MAX_TYPES);
    name_table_put(&self->outlines, copy_text(name), outline = NEW(Outline));
    return outline;
}

static void read_transaction(EdiSample *self, mc_task *task, const mc_edi_piece *piece,
                             const mc_edi_transaction *transaction) {
    const mc_edi_segment *header = transaction->segments;
    mc_edi_check_trailer(task, &transaction->envelope->syntax, MC_EDI_TRANSACTION, header,
                         header + transaction->count - 1, transaction->count);
    self->has_wrong_trailers |= mc_recover(task);
    const mc_edi_segment *blamed =
        outline_transaction(&self->outlining, outline_for(self, task, transaction->type), task, transaction);
    if (blamed)
        mc_fault_from(task, piece->origin + mc_tree_count_lines(piece->bytes.data, blamed->raw.data));
    stop_on_fault(task);
    mc_arena_reset(&task->arena);
}

/* False after a fault in the envelopes that `check_counts: false` may let pass. */
static bool read_once(EdiSample *self) {
    mc_task task = {0}, scratch = {0};
    mc_edi_piece piece = {0};
    mc_edi_stream stream = {.dialect = self->dialect,
                            .documents.input = open_sample(&task, self->sample),
                            .transcoded = self->sample->encoding != NULL,
                            .lenient = self->has_wrong_trailers};
    FOR_EACH (type, self->outlines.names)
        restart_outline(name_table_get(&self->outlines, type));
    while (!self->outlining.is_misfit && mc_edi_stream_next(&stream, &task, &piece))
        for (size_t i = 0; i < piece.count; i++)
            read_transaction(self, &scratch, &piece, &piece.transactions[i]);
    if (stream.lenient)
        stop_on_fault(&task);
    bool is_read = !task.failed;
    self->has_wrong_trailers |= task.failed;
    mc_edi_piece_free(&piece);
    mc_edi_stream_close(&stream);
    mc_task_free(&scratch);
    mc_task_free(&task);
    return is_read;
}

static bool settles(EdiSample *self, Nesting nesting) {
    self->outlining = (Outlining){.nesting = nesting};
    self->outlines = (NameTable){0};
    for (int pass = 0; pass < MAX_PASSES && !self->outlining.is_misfit; pass++) {
        size_t additions = self->outlining.additions;
        if (!read_once(self))
            return settles(self, nesting);
        if (!self->outlining.is_misfit && self->outlining.additions == additions)
            return true;
    }
    return false;
}

static StarterField segment_field(const Outline *outline) {
    StarterField field = {.label = in_lower_case(outline->tag.name)};
    field.schema = conclude_segment(&outline->segment, field.label);
    PUSH(field.annotations, pool_printf("@segment(\"%s\")", outline->tag.name));
    return field;
}

static void add_members(StarterSchema *schema, const Outline *outline);

/* A level must have a field, even if no segment follows its HL. */
static StarterField level_field(const Outline *outline) {
    StarterField field = {.label = pool_printf("level%s", outline->level), .lists = 1};
    field.schema = new_starter_schema(field.label);
    PUSH(field.annotations, pool_printf("@level(\"%s\")", outline->level));
    if (outline->members.count + outline->levels.count == 0)
        PUSH(field.schema->fields, segment_field(outline));
    add_members(field.schema, outline);
    return field;
}

/* A loop is a list even if the sample has it once. */
static StarterField member_field(const Outline *outline, const Outline *owner) {
    StarterField field = segment_field(outline);
    if (outline->rule) {
        StarterSchema *loop = new_starter_schema(pool_printf("%sLoop", field.label));
        PUSH(loop->fields, field);
        add_members(loop, outline);
        field = (StarterField){.label = loop->label, .schema = loop};
    }
    field.lists = outline->repeats || outline->rule;
    field.nullable = !field.lists && outline->holders < owner->instances;
    return field;
}

static void add_levels(StarterSchema *schema, const Outline *outline) {
    FOR_EACH (level, outline->levels)
        PUSH(schema->fields, level_field(level));
}

static void add_members(StarterSchema *schema, const Outline *outline) {
    FOR_EACH (member, outline->members)
        if (member->stands_for_levels)
            add_levels(schema, outline);
        else
            PUSH(schema->fields, member_field(member, outline));
    if (outline->level)
        add_levels(schema, outline);
}

static void add_envelope(StarterSchema *schema, bool edifact) {
    static const char *const values[][3] = {{"sender", "ISA06", "UNB02-1"},
                                            {"receiver", "ISA08", "UNB03-1"},
                                            {"interchange", "ISA13", "UNB05"},
                                            {"control", "ST02", "UNH01"}};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        StarterField field = {.label = values[i][0], .type = "string"};
        PUSH(field.annotations, pool_printf("@envelope(\"%s\")", values[i][1 + edifact]));
        PUSH(schema->fields, field);
    }
}

static void infer_edi(const Sample *sample, Starter *starter, const mc_edi_dialect *dialect) {
    EdiSample self = {.sample = sample, .dialect = dialect};
    const char *noun = dialect->wrappers[MC_EDI_TRANSACTION].noun;
    if ((dialect->edifact || !settles(&self, NEST_LEVELS)) && !settles(&self, NEST_LOOPS) &&
        !settles(&self, NEST_NOTHING))
        refuse_sample(sample, "it holds too many different segments");
    if (self.outlines.names.count == 0)
        refuse_sample(sample, "it holds no %s", noun);
    FOR_EACH (type, self.outlines.names) {
        StarterInput *input = add_file_input(starter, sample, dialect->format, TREE_TARGET);
        input->schema =
            new_starter_schema(dialect->edifact ? in_lower_case(type) : pool_printf("%s%s", noun, type));
        add_envelope(input->schema, dialect->edifact);
        add_members(input->schema, name_table_get(&self.outlines, type));
        add_text_option(input, noun, type);
        if (self.outlining.nesting == NEST_NOTHING)
            PUSH(input->notes, "The segments follow no loops that mapc knows, so each tag has one list.");
        if (self.has_wrong_trailers) {
            PUSH(input->arguments, "check_counts: false");
            PUSH(input->notes, "A trailer in the sample is missing, or has a wrong count or control number.");
        }
    }
}

void infer_x12(const Sample *sample, Starter *starter) {
    infer_edi(sample, starter, &mc_x12_dialect);
}

void infer_edifact(const Sample *sample, Starter *starter) {
    infer_edi(sample, starter, &mc_edifact_dialect);
}
