#include "infer/starter.h"

#include "base/buffer.h"
#include "compile.h"
#include "format/format.h"
#include "io/path.h"
#include "support/failure.h"
#include "syntax/tokens.h"
#include "values/text.h"
#include <unictype.h>
#include <unistr.h>

enum { MAX_NAME_SIZE = 48, NOTE_WIDTH = 100 };

typedef struct Printing {
    mc_buffer text;
    NameTable schema_names;
    VECTOR(StarterSchema *) schemas; /* that have been named */
} Printing;

StarterSchema *new_starter_schema(const char *label) {
    StarterSchema *schema = NEW(StarterSchema);
    schema->label = label;
    return schema;
}

const char *label_of_path(const char *path) {
    const char *name = mc_path_name(path);
    return pool_copy(name, strcspn(name, "."));
}

StarterInput *add_file_input(Starter *starter, const Sample *sample, const char *format, const char *target) {
    StarterInput *input = NEW(StarterInput);
    *input = (StarterInput){.format = format, .target = target};
    if (mc_utf8_valid_size(sample->path, strlen(sample->path)) < strlen(sample->path))
        fail(EXIT_USAGE, "a job cannot name this file, since its name is not UTF-8");
    PUSH(input->arguments, as_literal(sample->path));
    if (sample->encoding)
        add_text_option(input, "encoding", sample->encoding);
    PUSH(starter->inputs, input);
    return input;
}

void add_text_option(StarterInput *input, const char *name, const char *text) {
    PUSH(input->arguments, pool_printf("%s: %s", name, as_literal(text)));
}

/* Each run of characters that a name cannot hold becomes `_`, or for a schema a capital after it. */
static const char *name_for(const char *label, bool of_schema) {
    mc_buffer out = {0};
    bool after_gap = false;
    for (size_t left = strlen(label); left > 0 && out.size < MAX_NAME_SIZE;) {
        ucs4_t code;
        size_t size = (size_t)u8_mbtouc(&code, (const uint8_t *)label, left);
        bool fits = uc_is_property_id_continue(code) && !uc_is_property_default_ignorable_code_point(code) &&
                    !(of_schema && code == '_');
        if (fits && out.size == 0 && code != '_' && !uc_is_property_id_start(code))
            mc_buffer_append_string(&out, of_schema ? "Row" : "_");
        else if (fits && out.size > 0 && after_gap && !of_schema)
            mc_buffer_append_string(&out, "_");
        if (fits && of_schema && (after_gap || out.size == 0) && code >= 'a' && code <= 'z')
            mc_buffer_printf(&out, "%c", (int)(code - 'a' + 'A'));
        else if (fits)
            mc_buffer_append(&out, label, size);
        after_gap = !fits;
        label += size;
        left -= size;
    }
    if (out.size == 0)
        mc_buffer_append_string(&out, of_schema ? "Row" : "field");
    return take_text(&out);
}

static const char *schema_name(Printing *self, StarterSchema *schema) {
    if (!schema->name) {
        const char *name = name_for(schema->label, true);
        schema->name =
            claim_name(&self->schema_names, is_type_name(name) ? pool_printf("%sRow", name) : name);
        PUSH(self->schemas, schema);
    }
    return schema->name;
}

static void print_note(Printing *self, const char *note) {
    while (*note) {
        size_t size = strlen(note);
        const char *blank = size > NOTE_WIDTH ? memrchr(note, ' ', NOTE_WIDTH) : NULL;
        size = blank ? (size_t)(blank - note) : size;
        mc_buffer_printf(&self->text, "\n// %.*s", (int)size, note);
        note += size + (blank != NULL);
    }
    mc_buffer_append_string(&self->text, "\n");
}

static void print_notes(Printing *self, Strings notes) {
    if (notes.count)
        print_note(self, join_strings(notes, " "));
}

static void print_fields(Printing *self, const StarterSchema *schema);

static void print_field(Printing *self, const StarterField *field, const char *name) {
    mc_buffer *text = &self->text;
    if (field->note)
        print_note(self, field->note);
    mc_buffer_printf(text, "%s: ", name);
    for (int level = 0; level < field->lists; level++)
        mc_buffer_append_string(text, "[");
    if (field->schema && !field->schema->label)
        print_fields(self, field->schema);
    else
        mc_buffer_append_string(text, field->schema ? schema_name(self, field->schema) : field->type);
    for (int level = field->lists; level >= 0; level--)
        mc_buffer_printf(text, "%s%s", field->nullable >> level & 1 ? "?" : "", level ? "]" : "");
    if (field->keeps_label && strcmp(name, field->label) != 0)
        mc_buffer_printf(text, " @name(%s)", as_literal(field->label));
    FOR_EACH (annotation, field->annotations)
        mc_buffer_printf(text, " %s", annotation);
    mc_buffer_append_string(text, "; ");
}

/* A label that is a name already keeps it, whatever comes before it. */
static void print_fields(Printing *self, const StarterSchema *schema) {
    NameTable taken = {0};
    Strings names = {0};
    FOR_EACH (field, schema->fields) {
        bool is_name = strcmp(name_for(field.label, false), field.label) == 0;
        PUSH(names, is_name && !name_table_get(&taken, field.label) ? claim_name(&taken, field.label) : NULL);
    }
    mc_buffer_append_string(&self->text, "{ ");
    print_notes(self, schema->notes);
    FOR_EACH (field, schema->fields) {
        const char *name = names.items[field_index];
        print_field(self, &field, name ? name : claim_name(&taken, name_for(field.label, false)));
    }
    mc_buffer_append_string(&self->text, "}");
}

static void print_input(Printing *self, const StarterInput *input, size_t number) {
    mc_buffer *text = &self->text;
    print_notes(self, input->notes);
    mc_buffer_printf(text, "input row%zu: %s from %s(%s)%s;\n\n", number, input->schema->name, input->format,
                     join_strings(input->arguments, ", "),
                     input->has_rejects ? pool_printf(" rejects unfit%zu", number) : "");
    mc_buffer_printf(text, "map row%zu { output out%zu { row%zu.*; } }\n\n", number, number, number);
    mc_buffer_printf(text, "write out%zu to %s;\n", number, input->target);
    if (input->has_rejects)
        mc_buffer_printf(text, "write unfit%zu to %s;\n", number, input->target);
    mc_buffer_append_string(text, "\n");
}

const char *print_starter(const Starter *starter) {
    Printing self = {0};
    mc_buffer_printf(&self.text, "%s\n\n", join_strings(starter->preamble, "\n"));
    size_t printed = 0;
    FOR_EACH (input, starter->inputs) {
        for (schema_name(&self, input->schema); printed < self.schemas.count; printed++) {
            mc_buffer_printf(&self.text, "schema %s ", self.schemas.items[printed]->name);
            print_fields(&self, self.schemas.items[printed]);
            mc_buffer_append_string(&self.text, "\n\n");
        }
        print_input(&self, input, input_index + 1);
    }
    const char *text = take_text(&self.text);
    Diagnostics diagnostics = {0};
    text = format_job(source_of_text("inferred.map", text, strlen(text)), &diagnostics);
    if (text && check_source(source_of_text("inferred.map", text, strlen(text)), &diagnostics))
        return text;
    print_diagnostics(&diagnostics, stderr);
    fail(EXIT_FAULT, "no job can hold this sample as it is");
}
