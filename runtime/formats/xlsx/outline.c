#include "formats/xlsx/outline.h"

#include "formats/tree/plan.h"
#include "values/text.h"
#include <stdio.h>

typedef struct walk {
    mc_task *task;
    mc_xml_parser *parser;
    void (*visit)(void *user, const mc_xlsx_element *element);
    void *user;
    size_t depth, skipped_depth;
    char section[32];
} walk;

static const char *local_name(const char *name) {
    return mc_xml_local_name(mc_text_of(name)).data;
}

void mc_xlsx_refuse_depth(mc_task *task, mc_xml_parser *parser) {
    mc_xlsx_stop_damaged(task, mc_xml_origin(parser, mc_xml_markup(parser).data),
                         "elements are nested deeper than the limit of %d levels", MC_TREE_DEPTH_LIMIT);
    mc_xml_halt(parser);
}

/* A Choice is for programs that know some extension, and a Fallback with the same content follows it. */
static void on_start(void *user, const char *spelling, const char **attributes) {
    walk *self = user;
    const char *name = local_name(spelling);
    if (++self->depth > MC_TREE_DEPTH_LIMIT)
        mc_xlsx_refuse_depth(self->task, self->parser);
    if (self->depth == 2)
        snprintf(self->section, sizeof self->section, "%s", name);
    if (!self->skipped_depth && strcmp(name, "Choice") == 0)
        self->skipped_depth = self->depth;
    if (self->depth >= 2 && !self->skipped_depth)
        self->visit(self->user, &(mc_xlsx_element){self->section, name, attributes});
}

static void on_end(void *user, const char *name) {
    (void)name;
    walk *self = user;
    if (self->depth-- == self->skipped_depth)
        self->skipped_depth = 0;
}

void mc_xlsx_read_outline(mc_xlsx_archive *archive, mc_task *task, const char *name,
                          void (*visit)(void *user, const mc_xlsx_element *element), void *user) {
    mc_xlsx_part *part = mc_xlsx_part_open(archive, task, name, "/*/*/*");
    if (!part)
        return;
    walk self = {.task = task, .visit = visit, .user = user};
    self.parser =
        mc_xml_parser_new((mc_xml_handlers){.start = on_start, .end = on_end, .serial = true}, &self);
    mc_xml_piece piece = {0};
    while (mc_xlsx_part_cut(part, task, &piece))
        mc_xml_parse_piece(self.parser, task, &piece);
    mc_xml_piece_free(&piece);
    mc_xml_parser_free(self.parser);
    mc_xlsx_part_close(part);
}

bool mc_xlsx_element_is(const mc_xlsx_element *element, const char *section, const char *name) {
    return strcmp(element->section, section) == 0 && strcmp(element->name, name) == 0;
}

const char *mc_xlsx_attribute(const mc_xlsx_element *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(local_name(*pair), name) == 0)
            return pair[1];
    return "";
}
