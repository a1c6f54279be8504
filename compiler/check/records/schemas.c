/* Types as a job writes them. */
#include "check/records/records.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 1000000000, MAX_TYPE_DEPTH = 200 };

static const char *const java_types[][2] = {
    {"String", "string"},         {"Integer", "int?"}, {"Long", "long?"},    {"Double", "double?"},
    {"Float", "float?"},          {"boolean", "bool"}, {"Boolean", "bool?"}, {"BigDecimal", "decimal"},
    {"Date", "date or datetime"}, {"short", "int"},    {"byte", "int"},      {"char", "string(1)"},
};

static const Type *unknown_type(Checker *c, Name name) {
    for (size_t i = 0; i < sizeof java_types / sizeof java_types[0]; i++)
        if (strcmp(name.text, java_types[i][0]) == 0)
            return fail_at(c, name.span, "Java's %s is written %s here", name.text, java_types[i][1])->type;
    if (strcmp(name.text, "secret") == 0)
        return fail_at(c, name.span, "only a param can be a secret")->type;
    Strings known = {0};
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_DATETIME; kind++)
        PUSH(known, type_name(simple_type(kind)));
    const char *scalars = pool_printf("; besides schemas there are %s", join_strings(known, ", "));
    FOR_EACH (schema, c->at.module->schemas.names)
        PUSH(known, schema);
    const char *hint = suggest(c, name.text, known);
    return fail_at(c, name.span, "there is no type '%s'%s", name.text, *hint ? hint : scalars)->type;
}

static int limit_at(Checker *c, const Node *node, size_t index, long least, long most, const char *what) {
    const Node *argument = node->arguments.items[index];
    char *end = NULL;
    long value = argument->kind == NODE_NUMBER ? strtol(argument->text, &end, 10) : 0;
    if (end && !*end && value >= least && value <= most)
        return (int)value;
    fail_at(c, argument->span, "%s is a whole number from %ld to %ld", what, least, most);
    return (int)most;
}

static const Type *with_limits(Checker *c, const Node *node, const Type *type) {
    size_t count = node->arguments.count;
    if (count == 0)
        return type;
    if (type->kind == TYPE_STRING && count == 1) {
        Type *sized = NEW(Type);
        *sized = (Type){.kind = TYPE_STRING, .length = limit_at(c, node, 0, 1, MAX_LENGTH, "a length")};
        return sized;
    }
    if (type->kind == TYPE_DECIMAL && count <= 2) {
        int precision = limit_at(c, node, 0, 1, MAX_PRECISION, "a precision");
        return decimal_type(precision, count == 2 ? limit_at(c, node, 1, 0, precision, "a scale") : 0);
    }
    return fail_at(c, node->span, "only string(length) and decimal(precision, scale) take numbers")->type;
}

static const Type *named_type(Checker *c, const Node *node) {
    const Type *type = scalar_type_named(node->name.text);
    if (type)
        return with_limits(c, node, type);
    Declaration *schema = name_table_get(&c->at.module->schemas, node->name.text);
    if (!schema)
        return unknown_type(c, node->name);
    type = record_type(check_schema(c, schema));
    note_reference(c, node->name.span, schema->node->name.span, type);
    return with_limits(c, node, type);
}

static bool contains_by_value(const Type *type, const Record *record, NameTable *seen) {
    if (type->kind != TYPE_RECORD || type->nullable)
        return false;
    if (type->record == record)
        return true;
    if (!is_first_visit(seen, type->record))
        return false;
    FOR_EACH (field, type->record->fields)
        if (contains_by_value(field->type, record, seen))
            return true;
    return false;
}

const Type *check_depth(Checker *c, const Type *type, Span span) {
    if (depth_of(type) <= MAX_TYPE_DEPTH)
        return type;
    return fail_at(c, span, "a type has at most %d records and lists inside one another", MAX_TYPE_DEPTH)
        ->type;
}

const Type *check_room(Checker *c, const Record *record, const Type *type, Span span) {
    if (record->value_count + values_in(type) <= MAX_VALUES)
        return check_depth(c, type, span);
    if (record->value_count <= MAX_VALUES)
        fail_at(c, span, "a record has at most %d columns, counting those of the records in it", MAX_VALUES);
    return simple_type(TYPE_ERROR);
}

static void check_fields(Checker *c, const Node *node, Record *record) {
    FOR_EACH (item, node->items) {
        if (item->kind == NODE_CHECK) {
            PUSH(record->rules, item);
            continue;
        }
        const Type *type = check_room(c, record, check_type(c, item->type, item->name.text), item->span);
        if (contains_by_value(type, record, &(NameTable){0}))
            type = fail_at(c, item->span,
                           "'%s' would contain itself without end; make this field a list or add '?'",
                           record->name)
                       ->type;
        if (find_field(record, item->name.text)) {
            fail_at(c, item->name.span, "there is already a column '%s'", item->name.text);
            continue;
        }
        note_reference(c, item->name.span, item->name.span, type);
        add_field(record, item->name.text, item->name.span, type)->annotations =
            check_annotations(c, item->annotations, type);
    }
    if (record->fields.count == 0)
        fail_at(c, node->span, "a record needs at least one field");
    note_rules(c, record);
}

Record *check_schema(Checker *c, Declaration *declaration) {
    if (!declaration->record) {
        const Node *node = declaration->node;
        declaration->record = new_record(node->name.text, node->name.span);
        declaration->record->is_schema = true;
        if (enter_nested(c, node->name.span)) {
            check_fields(c, node->type, declaration->record);
            c->depth--;
        }
    }
    return declaration->record;
}

const Type *check_type(Checker *c, const Node *node, const char *name) {
    const Type *type;
    if (node->kind == NODE_LIST_TYPE) {
        type = list_type(check_type(c, node->type, name));
    } else if (node->kind == NODE_RECORD_TYPE) {
        type = record_type(new_record(name, node->span));
        check_fields(c, node, type->record);
    } else {
        type = named_type(c, node);
    }
    return nullable_if(type, node->nullable);
}

const Type *check_row_type(Checker *c, const Node *node, const char *name) {
    const Type *type = check_type(c, node, name);
    if (type->kind == TYPE_ERROR || (type->kind == TYPE_RECORD && !type->nullable))
        return type;
    return fail_at(c, node->span, "a row is a schema's name or { column: type; }, not %s", type_name(type))
        ->type;
}

typedef struct RuntimeField {
    const char *name;
    TypeKind kind;
} RuntimeField;

static Record *runtime_record(const char *name, const char *runtime_name, const RuntimeField *fields) {
    Record *record = new_record(name, (Span){0});
    record->runtime_name = runtime_name;
    for (; fields->name; fields++)
        add_field(record, fields->name, (Span){0}, simple_type(fields->kind));
    return record;
}

void declare_runtime_records(Checker *c) {
    static const RuntimeField reject[] = {{"file", TYPE_STRING},         {"line", TYPE_LONG},
                                          {"raw", TYPE_STRING},          {"errorCode", TYPE_STRING},
                                          {"errorMessage", TYPE_STRING}, {0}};
    static const RuntimeField error[] = {{"message", TYPE_STRING}, {"code", TYPE_STRING}, {0}};
    static const RuntimeField file[] = {{"path", TYPE_STRING},
                                        {"name", TYPE_STRING},
                                        {"folder", TYPE_STRING},
                                        {"extension", TYPE_STRING},
                                        {"size", TYPE_LONG},
                                        {"modified", TYPE_DATETIME},
                                        {0}};
    c->reject_record = runtime_record("reject", "mc_reject", reject);
    c->error_record = runtime_record("error", "mc_error", error);
    c->file_record = runtime_record("file", "mc_file_entry", file);
}
