#include "check/formats/tree.h"

#include "support/name_table.h"

const Type *item_type(const Type *type) {
    while (type->kind == TYPE_LIST)
        type = type->item;
    return type;
}

static bool is_listed(Records records, const Record *wanted) {
    FOR_EACH (record, records)
        if (record == wanted)
            return true;
    return false;
}

Records records_within(const Type *row) {
    Records records = {0};
    PUSH(records, row->record);
    FOR_EACH (record, records)
        FOR_EACH (field, record->fields) {
            const Type *type = item_type(field->type);
            if (type->kind == TYPE_RECORD && !is_listed(records, type->record))
                PUSH(records, type->record);
        }
    return records;
}

const char *annotation_text(const Field *field, const char *member) {
    const Annotation *annotation = find_annotation(field, member);
    return annotation ? annotation->text : NULL;
}

const char *name_in_file(const Field *field) {
    const char *name = annotation_text(field, "external_name");
    return name ? name : field->name;
}

void report_shared_keys(Diagnostics *diagnostics, const Record *record, const char *(*key)(const Field *)) {
    NameTable keys = {0};
    FOR_EACH (field, record->fields) {
        const char *described = key(field);
        const Field *earlier = described ? name_table_get(&keys, described) : NULL;
        if (earlier)
            report_error(diagnostics, field->span, "'%s' and '%s' both stand for %s", earlier->name,
                         field->name, described);
        else if (described)
            name_table_put(&keys, described, field);
    }
}
