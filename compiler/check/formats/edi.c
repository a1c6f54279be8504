/* x12(path) and edifact(path), and the shapes that a row may have for them. */
#include "check/formats.h"
#include "check/formats/tree.h"
#include "formats/edi/dialect.h"
#include <string.h>

enum { NEEDED = OPTION_WRITE | OPTION_NEEDED_TO_WRITE, MOST_IMPLIED = 9 };

/* Shards would all write the same control number. */
/* clang-format off */
#define OPTIONS_OF_BOTH_DIALECTS                                                  \
    {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},   \
    {.name = "check_counts", .type = "bool", .flags = OPTION_READ},               \
    {.name = "sender", .type = "string", .flags = NEEDED | OPTION_NO_SHARDS},     \
    {.name = "receiver", .type = "string", .flags = NEEDED},                      \
    {.name = "sender_qualifier", .type = "string", .flags = OPTION_WRITE},        \
    {.name = "receiver_qualifier", .type = "string", .flags = OPTION_WRITE},      \
    {.name = "version", .type = "string", .flags = OPTION_WRITE},                 \
    {.name = "control", .type = "long", .flags = OPTION_WRITE},                   \
    {.name = "time", .type = "datetime", .flags = OPTION_WRITE},                  \
    {.name = "test", .type = "bool", .flags = OPTION_WRITE},                      \
    {.name = "acknowledge", .type = "bool", .flags = OPTION_WRITE},               \
    {.name = "separator", .type = "string", .flags = OPTION_WRITE},               \
    {.name = "component", .type = "string", .flags = OPTION_WRITE},               \
    {.name = "repetition", .type = "string", .flags = OPTION_BOTH},               \
    {.name = "terminator", .type = "string", .flags = OPTION_WRITE},              \
    {.name = "newline", .type = "string", .flags = OPTION_WRITE}
/* clang-format on */

static const FormatOption x12_options[] = {
    OPTIONS_OF_BOTH_DIALECTS,
    {.name = "transaction", .type = "string", .flags = OPTION_READ | NEEDED, .member = "type"},
    {.name = "encoding", .type = "string", .flags = OPTION_BOTH},
    {.name = "group", .type = "string", .flags = OPTION_WRITE},
    {.name = "group_sender", .type = "string", .flags = OPTION_WRITE},
    {.name = "group_receiver", .type = "string", .flags = OPTION_WRITE},
    {0},
};

static const FormatOption edifact_options[] = {
    OPTIONS_OF_BOTH_DIALECTS,
    {.name = "message", .type = "string", .flags = OPTION_READ | NEEDED, .member = "type"},
    {.name = "encoding", .type = "string", .flags = OPTION_READ},
    {.name = "syntax", .type = "string", .flags = OPTION_WRITE},
    {.name = "decimal", .type = "string", .flags = OPTION_WRITE, .choices = ".|,"},
    {0},
};

typedef enum Role { ROLE_ROW, ROLE_LOOP, ROLE_LEVEL, ROLE_COUNT } Role;

typedef struct Shapes {
    Diagnostics *diagnostics;
    const mc_edi_dialect *dialect;
    bool writing, has_levels;
    Records checked[ROLE_COUNT];
} Shapes;

__attribute__((format(printf, 3, 4))) static void refuse(const Shapes *shapes, const Field *field,
                                                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error(shapes->diagnostics, field->span, "'%s' %s", field->name, pool_vprintf(format, arguments));
    va_end(arguments);
}

static int number_of(const Field *field, const char *member) {
    const Annotation *annotation = find_annotation(field, member);
    return annotation ? annotation->number : 0;
}

static bool is_list(const Field *field) {
    return field->type->kind == TYPE_LIST;
}

static bool is_record(const Field *field) {
    return without_lists(field->type)->kind == TYPE_RECORD;
}

static bool is_outside_segments(const Field *field) {
    return find_annotation(field, "envelope") || holds_origin(field);
}

static bool has_plain_items(Shapes *shapes, const Field *field) {
    const Type *item = field->type->item;
    if (!is_list(field) || (item->kind != TYPE_LIST && !(item->kind == TYPE_RECORD && item->nullable)))
        return true;
    refuse(shapes, field, "is %s, but %s has no list of lists and no null among records",
           type_name(field->type), shapes->dialect->name);
    return false;
}

static bool has_position(Shapes *shapes, const Field *field) {
    int element = number_of(field, "element"), component = number_of(field, "component");
    if (is_outside_segments(field) || find_annotation(field, "segment") || find_annotation(field, "level"))
        refuse(shapes, field, "is inside a segment, where a field takes its value from @element");
    else if (!element)
        refuse(shapes, field, "needs its position in the segment, such as @element(2)");
    else if (element > MC_EDI_MOST_ELEMENTS || component > MC_EDI_MOST_ELEMENTS)
        refuse(shapes, field, "has a position past %d, which is the last", MC_EDI_MOST_ELEMENTS);
    else if (number_of(field, "implied") > MOST_IMPLIED)
        refuse(shapes, field, "has more than %d implied decimals", MOST_IMPLIED);
    else
        return has_plain_items(shapes, field);
    return false;
}

static bool overlap(const Field *left, const Field *right) {
    int one = number_of(left, "component"), other = number_of(right, "component");
    return number_of(left, "element") == number_of(right, "element") &&
           (one == other || !one || !other || is_list(left) || is_list(right));
}

static void check_overlap(Shapes *shapes, const Record *record, const Field *field) {
    for (size_t i = 0; i < field->index; i++)
        if (overlap(record->fields.items[i], field)) {
            refuse(shapes, field, "would be written in the same place as '%s'",
                   record->fields.items[i]->name);
            return;
        }
}

static void check_places(Shapes *shapes, const Record *record, bool in_composite) {
    FOR_EACH (field, record->fields) {
        if (!has_position(shapes, field))
            continue;
        if (in_composite && (!is_scalar(field->type) || number_of(field, "component")))
            refuse(shapes, field,
                   "is a component, so it is a single value with one position, such as @element(2)");
        else if (is_record(field) && number_of(field, "component"))
            refuse(shapes, field, "is a composite, so it is a whole element, such as @element(2)");
        else if (is_record(field))
            check_places(shapes, without_lists(field->type)->record, true);
        if (shapes->writing)
            check_overlap(shapes, record, field);
    }
}

static void check_segment(Shapes *shapes, const Field *field, Role owner) {
    const char *name = annotation_text(field, "segment"), *qualifier = annotation_text(field, "qualifier");
    mc_edi_tag tag = mc_edi_tag_of((mc_text){name, strlen(name)});
    int at = number_of(field, "qualifier_at");
    bool is_binary = !shapes->dialect->edifact && (strcmp(name, "BIN") == 0 || strcmp(name, "BDS") == 0);
    if (!tag.code)
        refuse(shapes, field, "names no segment: a tag is two to seven capitals or digits, such as \"N1\"");
    else if (mc_edi_is_envelope(shapes->dialect, tag))
        refuse(shapes, field, "names a segment of the envelope; read a value of it with @envelope(\"%s02\")",
               shapes->dialect->wrappers[MC_EDI_TRANSACTION].header.name);
    else if (shapes->has_levels && strcmp(name, "HL") == 0 &&
             (owner != ROLE_LEVEL || field->index > 0 || is_list(field)))
        refuse(shapes, field, "names HL, which beside @level can only be the single first field of a level");
    else if (qualifier ? !*qualifier || at > MC_EDI_MOST_ELEMENTS : at)
        refuse(shapes, field, "needs a qualifier and its position, as in qualifier: \"ST\", at: 2");
    else if (shapes->writing && is_binary)
        refuse(shapes, field, "is a binary segment, which can be read but not written");
    else
        check_places(shapes, without_lists(field->type)->record, false);
}

static void check_value_outside(Shapes *shapes, const Field *field, Role owner) {
    const char *envelope = annotation_text(field, "envelope");
    if (!is_outside_segments(field))
        refuse(shapes, field,
               "is outside any segment; put it in a record with @segment, as in "
               "head: { %s: string @element(3); } @segment(\"%s\");",
               field->name, shapes->dialect->edifact ? "BGM" : "BEG");
    else if (owner != ROLE_ROW || is_list(field))
        refuse(shapes, field, "has one value for the whole row, so it is a single field of the row itself");
    else if (envelope && !mc_edi_address_parse(shapes->dialect, envelope, &(mc_edi_address){0}))
        refuse(shapes, field, "names no value of the envelope; write one as %s",
               shapes->dialect->edifact ? "\"UNB05\", \"UNG01\" or \"UNH02-1\""
                                        : "\"ISA06\", \"GS02\" or \"ST02\"");
}

static void check_members(Shapes *shapes, const Record *record, Role role);

static void check_loop(Shapes *shapes, const Field *field) {
    const Record *record = without_lists(field->type)->record;
    const Field *first = record->fields.count ? record->fields.items[0] : NULL;
    if (!first || !find_annotation(first, "segment"))
        refuse(shapes, field, "needs @segment; or, as a loop, a first field with @segment that opens it");
    else if (is_list(first) || first->type->nullable)
        refuse(shapes, first, "opens the loop '%s', so it is there exactly once: neither a list nor a T?",
               field->name);
    else
        check_members(shapes, record, ROLE_LOOP);
}

static void check_level(Shapes *shapes, const Field *field, Role owner) {
    if (shapes->dialect->edifact || find_annotation(field, "segment") || !*annotation_text(field, "level"))
        refuse(shapes, field,
               "cannot be a level: @level takes the code in HL03 of X12, and no @segment beside it");
    else if (owner == ROLE_LOOP)
        refuse(shapes, field, "is a level, so it belongs to the row or to another level, and not to a loop");
    else
        check_members(shapes, without_lists(field->type)->record, ROLE_LEVEL);
}

static void check_members(Shapes *shapes, const Record *record, Role role) {
    FOR_EACH (earlier, shapes->checked[role])
        if (earlier == record)
            return;
    PUSH(shapes->checked[role], record);
    FOR_EACH (field, record->fields) {
        if (without_lists(field->type)->kind == TYPE_ERROR || !has_plain_items(shapes, field))
            continue;
        if (!is_record(field))
            check_value_outside(shapes, field, role);
        else if (find_annotation(field, "element"))
            refuse(shapes, field, "has @element, but is not inside a record with @segment");
        else if (find_annotation(field, "level"))
            check_level(shapes, field, role);
        else if (find_annotation(field, "segment"))
            check_segment(shapes, field, role);
        else
            check_loop(shapes, field);
    }
}

static void check_row(Diagnostics *diagnostics, const Type *row, bool writing,
                      const mc_edi_dialect *dialect) {
    Shapes shapes = {.diagnostics = diagnostics, .dialect = dialect, .writing = writing};
    FOR_EACH (field, row->record->fields)
        shapes.has_levels |= find_annotation(field, "level") != NULL;
    check_members(&shapes, row->record, ROLE_ROW);
}

static void check_x12_row(Diagnostics *diagnostics, const Type *row, bool writing) {
    check_row(diagnostics, row, writing, &mc_x12_dialect);
}

static void check_edifact_row(Diagnostics *diagnostics, const Type *row, bool writing) {
    check_row(diagnostics, row, writing, &mc_edifact_dialect);
}

const Format x12_format = {
    .name = "x12",
    .header = "formats/edi/edi.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_TREES,
    .options = x12_options,
    .check_record = check_x12_row,
};

const Format edifact_format = {
    .name = "edifact",
    .header = "formats/edi/edi.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_TREES,
    .options = edifact_options,
    .check_record = check_edifact_row,
};
