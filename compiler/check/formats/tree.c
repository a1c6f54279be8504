#include "check/formats/tree.h"

#include "support/name_table.h"

Records records_within(const Type *row) {
    Records records = {0};
    NameTable listed = {0};
    is_first_visit(&listed, row->record);
    PUSH(records, row->record);
    FOR_EACH (record, records)
        FOR_EACH (field, record->fields) {
            const Type *type = without_lists(field->type);
            if (type->kind == TYPE_RECORD && is_first_visit(&listed, type->record))
                PUSH(records, type->record);
        }
    return records;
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
