#include "check/formats.h"
#include "check/formats/tree.h"
#include "formats/xml/path.h"
#include "support/text.h"
#include "values/text.h"
#include <string.h>

static const char *written_as(const Field *field) {
    if (find_annotation(field, "text"))
        return "the element's text";
    const char *namespace_uri = annotation_text(field, "namespace_uri");
    return pool_printf("the XML %s \"%s\"%s%s", find_annotation(field, "attribute") ? "attribute" : "element",
                       name_in_file(field), namespace_uri ? " of " : "", namespace_uri ? namespace_uri : "");
}

static void check_name(Diagnostics *diagnostics, const Field *field) {
    const char *name = name_in_file(field), *colon = strrchr(name, ':');
    if (colon)
        report_error(diagnostics, field->span,
                     "the XML name \"%s\" has a prefix; write @name(\"%s\") @namespace(\"%s\")", name,
                     colon + 1, has_prefix(name, "xml:") ? MC_XML_NAMESPACE : "its URI");
    else if (!mc_xml_is_name(mc_text_of(name)))
        report_error(diagnostics, field->span, "\"%s\" is not a name that XML allows; give the field a @name",
                     name);
    else if (strcmp(name, "xmlns") == 0 && find_annotation(field, "attribute"))
        report_error(diagnostics, field->span, "xmlns is not an attribute; use the `namespace` option");
}

static void check_path(Diagnostics *diagnostics, const Field *field, const char *text, bool nested) {
    mc_xml_field_path path;
    if (!mc_xml_field_path_parse(text, &path))
        report_error(diagnostics, field->span,
                     "\"%s\" is not a path such as \"price/@currency\", \"../@batch\" or \"/root/header/id\"",
                     text);
    else if (find_annotation(field, "attribute") || find_annotation(field, "text"))
        report_error(diagnostics, field->span,
                     "@path stands in place of @attribute and @text, not beside them");
    else if ((path.up || path.absolute) && nested)
        report_error(diagnostics, field->span,
                     "only a field of the outermost record can reach above its element; move '%s' there",
                     field->name);
    else if ((path.up || path.absolute || path.attribute) && !is_scalar(field->type))
        report_error(diagnostics, field->span, "\"%s\" leads to a single value, but '%s' is %s", text,
                     field->name, type_name(field->type));
}

static void check_field(Diagnostics *diagnostics, const Field *field, bool writing, bool nested) {
    bool attribute = find_annotation(field, "attribute"), text = find_annotation(field, "text");
    const char *path = annotation_text(field, "path");
    if (attribute && text)
        report_error(diagnostics, field->span, "'%s' cannot be both @attribute and @text", field->name);
    else if ((attribute || text) && !is_scalar(field->type))
        report_error(diagnostics, field->span, "@%s holds a single value, but '%s' is %s",
                     text ? "text" : "attribute", field->name, type_name(field->type));
    else if (field->type->kind == TYPE_LIST && field->type->item->kind == TYPE_LIST)
        report_error(diagnostics, field->span,
                     "XML has no list of lists; put the inner list of '%s' in a record", field->name);
    else if (path && !writing)
        check_path(diagnostics, field, path, nested);
    else if (!text && (writing || !holds_origin(field)))
        check_name(diagnostics, field);
}

static const char *own_text(const Field *field) {
    return find_annotation(field, "text") ? written_as(field) : NULL;
}

static void check_record(Diagnostics *diagnostics, const Type *row, bool writing) {
    Records records = records_within(row);
    FOR_EACH (record, records) {
        FOR_EACH (field, record->fields)
            check_field(diagnostics, field, writing, record != row->record);
        report_shared_keys(diagnostics, record, writing ? written_as : own_text);
    }
}

const Format xml_format = {
    .name = "xml",
    .header = "formats/xml/xml.h",
    .flags = FORMAT_SOURCE | FORMAT_TARGET | FORMAT_PARSE | FORMAT_TREES | FORMAT_PATHS,
    .options =
        (const FormatOption[]){
            {.name = "path", .type = "path", .flags = OPTION_BOTH | OPTION_POSITIONAL},
            {.name = "record", .type = "string", .flags = OPTION_READ},
            {.name = "root", .type = "string", .flags = OPTION_WRITE},
            {.name = "row", .type = "string", .flags = OPTION_WRITE},
            {.name = "namespace", .type = "string", .flags = OPTION_BOTH, .member = "namespace_uri"},
            {.name = "encoding", .type = "string", .flags = OPTION_BOTH},
            {.name = "pretty", .type = "bool", .flags = OPTION_WRITE},
            {0},
        },
    .check_record = check_record,
};
