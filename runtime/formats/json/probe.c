/* Shows a record's keys to a probe, and those of the objects beneath it.
   An array is known by its first item. */
#include "formats/json/reader.h"
#include "values/text.h"

typedef struct tour {
    mc_tree_probe *probe;
    mc_json_scanner scanner;
    mc_arena *arena;
} tour;

/* As a JSON Pointer spells it. */
static mc_text step_to(const tour *self, mc_text key, bool in_item) {
    char *start = mc_arena_bytes(self->arena, 2 * key.size + 2);
    char *at = in_item ? mempcpy(start, "0/", 2) : start;
    for (const char *byte = key.data; byte < key.data + key.size; byte++)
        at = *byte == '~' ? mempcpy(at, "~0", 2) : *byte == '/' ? mempcpy(at, "~1", 2) : mempcpy(at, byte, 1);
    return (mc_text){start, (size_t)(at - start)};
}

static void visit_object(tour *self, const char *at, bool is_item);

static void visit_value(tour *self, mc_text step, const char *at) {
    bool is_array = *at == '[';
    at = mc_json_skip_blanks(&self->scanner, at + is_array);
    if (*at != '{')
        return;
    mc_tree_probe_enter(self->probe, step, is_array);
    visit_object(self, at, is_array);
    mc_tree_probe_leave(self->probe);
}

/* It ends at broken syntax, which the reader will report. */
static void visit_object(tour *self, const char *at, bool is_item) {
    do {
        const char *quote = mc_json_skip_blanks(&self->scanner, at + 1);
        if (!(at = mc_json_skip_key(&self->scanner, quote)))
            return;
        mc_text key;
        mc_json_unquote(self->arena, NULL, quote, &key);
        if (mc_tree_probe_see(self->probe, key))
            visit_value(self, step_to(self, key, is_item), at);
        at = mc_json_skip_value(&self->scanner, at, 0);
    } while (at && *(at = mc_json_skip_blanks(&self->scanner, at)) == ',');
}

static tour tour_for(const mc_json_reader *reader, mc_tree_probe *probe) {
    return (tour){probe, {.one_line = reader->scanner.one_line}, &reader->binder.task->arena};
}

void mc_json_probe(const mc_json_reader *reader, const char *at, mc_tree_probe *probe) {
    *probe = (mc_tree_probe){.scope = reader->binder.plan.root->scope};
    tour self = tour_for(reader, probe);
    if (*at == '{')
        visit_object(&self, at, false);
}

void mc_json_probe_skipped(const mc_json_reader *reader, mc_tree_scope *scope, mc_text key, const char *at) {
    at = mc_json_skip_blanks(&reader->scanner, at);
    if ((*at | 0x20) != '{')
        return;
    mc_tree_probe probe = {.scope = scope};
    tour self = tour_for(reader, &probe);
    visit_value(&self, step_to(&self, key, false), at);
    mc_tree_probe_note(&probe);
}
