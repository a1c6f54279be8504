/* Goes through JSON a token at a time, with the runtime's scanner, so a document may have any size. */
#include "formats/json/walk.h"
#include "formats/table/chunks.h"
#include "formats/table/line_ends.h"
#include "infer/formats.h"
#include "infer/nodes.h"
#include "infer/reading.h"
#include "values/text.h"

typedef struct JsonSample {
    SampleTree tree;
    mc_task task;
    mc_tree_window window;
    mc_json_walk walk;
    mc_reader counter; /* of the bytes that the window reads */
    mc_tree_documents documents;
} JsonSample;

static size_t read_counting(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    JsonSample *self = (JsonSample *)(void *)((char *)reader - offsetof(JsonSample, counter));
    size = self->documents.reader->read(self->documents.reader, task, buffer, size);
    self->tree.size += size;
    return size;
}

static const char *here(const JsonSample *self) {
    return self->window.bytes.data + self->walk.at;
}

static int peek(JsonSample *self) {
    int next = mc_json_walk_peek(&self->walk, &self->task);
    stop_on_fault(&self->task);
    return next;
}

static void stop_here(JsonSample *self) {
    if (self->task.failed)
        mc_fault_from(&self->task,
                      mc_tree_advance(self->window.place, self->window.bytes.data, here(self)).origin);
    stop_on_fault(&self->task);
}

static void break_here(JsonSample *self, const char *cause) {
    mc_json_break(&self->walk.scanner, here(self), cause);
    mc_json_stop(&self->walk.scanner, &self->task,
                 (mc_text){self->window.bytes.data, self->window.bytes.size}, self->window.place);
    stop_on_fault(&self->task);
}

static bool takes(JsonSample *self, char mark) {
    bool found = peek(self) == mark;
    self->walk.at += found;
    return found;
}

/* Valid until the next token is taken. */
static mc_text take_scalar(JsonSample *self) {
    mc_arena_reset(&self->task.arena);
    size_t size = mc_json_walk_measure(&self->walk, &self->task);
    stop_on_fault(&self->task);
    mc_text text = {here(self), size};
    if (*text.data == '"' && mc_check_utf8(&self->task, text) &&
        !mc_json_unquote(&self->task.arena, NULL, text.data, &text))
        mc_fail(&self->task, "format", "the text holds half of a surrogate pair, which is no character");
    stop_here(self);
    self->walk.at += size;
    return text;
}

static void read_value(JsonSample *self, SampleNode *node, int lists);

static void read_member(JsonSample *self, SampleNode *object) {
    if (peek(self) != '"')
        break_here(self, "expected a key in double quotes");
    mc_text key = take_scalar(self);
    if (memchr(key.data, 0, key.size))
        mc_fail(&self->task, "format", "a key holds the character U+0000, which a job cannot name");
    SampleNode *node = child_node(&self->tree, object, mc_text_to_string(&self->task, key));
    if (!hold_node(node))
        mc_fail(&self->task, "repeated", "an object has the key %s twice", as_literal(node->label));
    stop_here(self);
    if (!takes(self, ':'))
        break_here(self, "expected ':'");
    read_value(self, node, 0);
}

static void read_container(JsonSample *self, SampleNode *node, int lists, bool is_object) {
    char closer = is_object ? '}' : ']';
    if (self->walk.depth++ == MC_TREE_DEPTH_LIMIT || lists > MAX_NESTED_LISTS)
        break_here(self, "values are nested deeper than the limit of 512 levels, or of 16 arrays in a row");
    self->walk.at++;
    node->records += is_object;
    node->lists = lists > node->lists ? lists : node->lists;
    if (!takes(self, closer)) {
        do {
            if (is_object)
                read_member(self, node);
            else
                read_value(self, node, lists);
        } while (takes(self, ','));
        if (!takes(self, closer))
            break_here(self, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
    }
    self->walk.depth--;
}

/* A string of digits stays a string. */
static void read_value(JsonSample *self, SampleNode *node, int lists) {
    int first = peek(self);
    if (first == '{' || first == '[') {
        read_container(self, node, lists + (first == '['), first == '{');
        return;
    }
    mc_text text = take_scalar(self);
    if (first == 'n')
        node->nullable |= 1U << lists;
    else
        observe(&node->values, text, first == '"' ? AS_TIME : AS_BOOL | AS_NUMBER | AS_ANY_EXPONENT);
}

static bool takes_line_ends(JsonSample *self) {
    bool found = false;
    while (takes(self, '\n') || takes(self, '\r'))
        found = true;
    return found;
}

/* False if more follows the first value of what was to be one document. */
static bool read_sample(JsonSample *self, const Sample *sample, bool by_line) {
    *self =
        (JsonSample){.tree.sample = sample, .walk.scanner.one_line = by_line, .counter.read = read_counting};
    open_document(&self->task, sample, &self->documents, mc_tree_wide_encoding);
    mc_tree_window_start(&self->window, &self->task, &self->counter, self->documents.file->origin);
    mc_json_walk_start(&self->walk, &self->window, &(mc_json_pointer){0});
    takes_line_ends(self);
    while (peek(self) != MC_JSON_END) {
        read_value(self, &self->tree.root, 0);
        if (!by_line)
            break;
        if (!takes_line_ends(self) && peek(self) != MC_JSON_END)
            break_here(self, "expected the end of the line");
    }
    bool is_whole = peek(self) == MC_JSON_END;
    mc_tree_documents_close(&self->documents);
    mc_buffer_free(&self->window.bytes);
    mc_task_free(&self->task);
    return is_whole;
}

void infer_jsonl(const Sample *given, Starter *starter) {
    Sample sample = with_wide_encoding(*given);
    JsonSample *self = NEW(JsonSample);
    read_sample(self, &sample, true);
    if (!sample.record)
        sample.record = "/";
    conclude_tree(&self->tree, "jsonl", starter);
}

void infer_json(const Sample *sample, Starter *starter) {
    JsonSample *self = NEW(JsonSample);
    if (read_sample(self, sample, false))
        conclude_tree(&self->tree, "json", starter);
    else
        infer_jsonl(sample, starter);
}
