/* The one table of annotations. Each argument fills a member of the runtime's mc_field. */
#include "check/expressions/expressions.h"
#include "check/records/records.h"

#include "values/column.h"
#include <stdlib.h>
#include <string.h>

typedef enum ArgumentKind { TAKES_NOTHING, TAKES_TEXT, TAKES_NUMBER, TAKES_VALUE } ArgumentKind;

typedef struct AnnotationArgument {
    const char *member;
    ArgumentKind kind;
    const char *label; /* if it may be written by name */
} AnnotationArgument;

#define KIND(name) (1U << TYPE_##name)
enum {
    ON_TIMES = KIND(DATE) | KIND(DATETIME),
    ON_SCALARS = KIND(RECORD) - 1,
    ON_ANYTHING = ON_SCALARS | KIND(RECORD),
    MAX_ARGUMENTS = 3,
    MAX_NUMBER = 1000000,
};

typedef struct AnnotationRow {
    const char *name, *example;
    unsigned kinds;                              /* of the field, or of its items */
    AnnotationArgument arguments[MAX_ARGUMENTS]; /* only the first is required */
} AnnotationRow;

static const AnnotationRow annotation_rows[] = {
    {"name", "@name(\"Unit Price\")", ON_ANYTHING, {{"external_name", TAKES_TEXT, NULL}}},
    {"format", "@format(\"dd/MM/yyyy\") on a date or datetime", ON_TIMES, {{"format", TAKES_TEXT, NULL}}},
    {"default", "@default(0) on a single value", ON_SCALARS, {{"fallback", TAKES_VALUE, NULL}}},
    {"width", "@width(8) on a single value", ON_SCALARS, {{"width", TAKES_NUMBER, NULL}}},
    {"file", "@file on a string", KIND(STRING), {{"file", TAKES_NOTHING, NULL}}},
    {"line", "@line on an int or long", KIND(INT) | KIND(LONG), {{"line", TAKES_NOTHING, NULL}}},
    {"attribute", "@attribute on a single value", ON_SCALARS, {{"attribute", TAKES_NOTHING, NULL}}},
    {"text", "@text on a single value", ON_SCALARS, {{"text", TAKES_NOTHING, NULL}}},
    {"path", "@path(\"lines/line\")", ON_ANYTHING, {{"path", TAKES_TEXT, NULL}}},
    {"namespace", "@namespace(\"urn:example\")", ON_ANYTHING, {{"namespace_uri", TAKES_TEXT, NULL}}},
    {"segment",
     "@segment(\"N1\", qualifier: \"ST\", at: 1) on a record",
     KIND(RECORD),
     {{"segment", TAKES_TEXT, NULL},
      {"qualifier", TAKES_TEXT, "qualifier"},
      {"qualifier_at", TAKES_NUMBER, "at"}}},
    {"element",
     "@element(3) or @element(2, 1)",
     ON_ANYTHING,
     {{"element", TAKES_NUMBER, NULL}, {"component", TAKES_NUMBER, NULL}}},
    {"implied", "@implied(2) on a decimal", KIND(DECIMAL), {{"implied", TAKES_NUMBER, NULL}}},
    {"level", "@level(\"O\") on a list of records", KIND(RECORD), {{"level", TAKES_TEXT, NULL}}},
    {"envelope", "@envelope(\"ISA06\") on a single value", ON_SCALARS, {{"envelope", TAKES_TEXT, NULL}}},
};

static const AnnotationRow *find_row(Checker *c, Name name) {
    Strings known = {0};
    for (size_t i = 0; i < sizeof annotation_rows / sizeof annotation_rows[0]; i++) {
        if (strcmp(annotation_rows[i].name, name.text) == 0)
            return &annotation_rows[i];
        PUSH(known, annotation_rows[i].name);
    }
    fail_at(c, name.span, "there is no annotation @%s%s", name.text, suggest(c, name.text, known));
    return NULL;
}

static const AnnotationArgument *find_argument(const AnnotationRow *row, const Node *node, size_t position) {
    for (size_t i = 0; i < MAX_ARGUMENTS && row->arguments[i].kind != TAKES_NOTHING; i++) {
        const char *label = row->arguments[i].label;
        if (node->kind == NODE_NAMED ? label && strcmp(label, node->name.text) == 0 : i == position)
            return &row->arguments[i];
    }
    return NULL;
}

/* The runtime reads a default as it reads a field, so its own parser says whether it will. */
static void check_default(Checker *c, Span span, const char *text, const Type *type) {
    mc_task task = {0};
    mc_field field = {.name = "",
                      .type = {(mc_kind)type->kind, type->nullable, type->length, type->precision,
                               type->scale, NULL, NULL}};
    mc_column column = mc_column_prepare(&task, &task.arena, &field, &field.type, (mc_number_style){0});
    mc_opt_decimal slot;
    if (!mc_column_parse(&task, &column, (mc_text){text, strlen(text)}, &slot))
        fail_at(c, span, "this default does not fit %s: %s", type_name(type), task.fault.message);
    mc_task_free(&task);
}

static bool read_argument(Checker *c, const Node *node, ArgumentKind kind, const Type *type,
                          Annotation *annotation) {
    Expr *value = check_expression(c, node, NULL);
    if (is_error(value)) { /* the formats still look at it */
        annotation->text = kind == TAKES_NUMBER ? NULL : "";
        return true;
    }
    if (value->kind != EXPR_LITERAL || strlen(value->text) != value->text_size)
        return false;
    if (kind == TAKES_NUMBER) {
        long number = value->type->kind == TYPE_INT ? strtol(value->text, NULL, 10) : 0;
        annotation->number = (int)number;
        return number >= 1 && number <= MAX_NUMBER;
    }
    annotation->text = value->text;
    if (kind == TAKES_VALUE)
        check_default(c, node->span, value->text, type);
    else if (strcmp(annotation->member, "format") == 0)
        check_literal_text(c, value, "datepattern");
    return kind == TAKES_VALUE || value->type->kind == TYPE_STRING;
}

static void add_annotation(Checker *c, Annotations *annotations, Annotation annotation, Span span) {
    FOR_EACH (earlier, *annotations)
        if (strcmp(earlier.member, annotation.member) == 0)
            fail_at(c, span, "this is given twice");
    PUSH(*annotations, annotation);
}

static bool read_arguments(Checker *c, const Node *node, const AnnotationRow *row, const Type *type,
                           Annotations *annotations) {
    if (row->arguments[0].kind == TAKES_NOTHING) {
        add_annotation(c, annotations, (Annotation){row->arguments[0].member, NULL, 1, true}, node->span);
        return node->arguments.count == 0;
    }
    FOR_EACH (given, node->arguments) {
        const AnnotationArgument *argument = find_argument(row, given, given_index);
        Annotation annotation = {.member = argument ? argument->member : NULL};
        if (!argument || !read_argument(c, given->kind == NODE_NAMED ? given->value : given, argument->kind,
                                        type, &annotation))
            return false;
        add_annotation(c, annotations, annotation, given->span);
    }
    return node->arguments.count > 0 && node->arguments.items[0]->kind != NODE_NAMED;
}

static const Node *annotation_named(Nodes nodes, const char *name) {
    FOR_EACH (node, nodes)
        if (strcmp(node->name.text, name) == 0)
            return node;
    return NULL;
}

/* Other formats ignore it, and would take 1050 for 1050.00 in place of 10.50. */
static void check_implied(Checker *c, Nodes nodes) {
    const Node *implied = annotation_named(nodes, "implied");
    if (implied && !annotation_named(nodes, "element"))
        fail_at(c, implied->span,
                "only x12 and edifact obey @implied, beside @element; elsewhere, shift the digits in a map "
                "with movePointLeft or movePointRight");
}

Annotations check_annotations(Checker *c, Nodes nodes, const Type *type) {
    Annotations annotations = {0};
    type = without_lists(type);
    FOR_EACH (node, nodes) {
        const AnnotationRow *row = find_row(c, node->name);
        if (!row || type->kind == TYPE_ERROR)
            continue;
        if (!(row->kinds & 1U << type->kind) || !read_arguments(c, node, row, type, &annotations))
            fail_at(c, node->span, "@%s is written as %s", row->name, row->example);
    }
    check_implied(c, nodes);
    return annotations;
}
