#include "check/type.h"

#include <string.h>

static const Type simple_types[] = {
    {.kind = TYPE_BOOL},     {.kind = TYPE_INT},    {.kind = TYPE_LONG},
    {.kind = TYPE_FLOAT},    {.kind = TYPE_DOUBLE}, {.kind = TYPE_DECIMAL},
    {.kind = TYPE_STRING},   {.kind = TYPE_DATE},   {.kind = TYPE_DATETIME},
    {.kind = TYPE_RECORD},   {.kind = TYPE_LIST},   {.kind = TYPE_ANY},
    {.kind = TYPE_ROUNDING}, {.kind = TYPE_OPAQUE}, {.kind = TYPE_NULL, .nullable = true},
    {.kind = TYPE_ERROR},
};

static const char *const kind_spellings[] = {
    "bool",     "int",    "long", "float",  "double",       "decimal", "string", "date",
    "datetime", "record", "list", "Object", "RoundingMode", "nothing", "null",   "unknown",
};

static const Type *stored(Type type) {
    Type *copy = NEW(Type);
    *copy = type;
    return copy;
}

const Type *simple_type(TypeKind kind) {
    return &simple_types[kind];
}

const Type *decimal_type(int precision, int scale) {
    return stored((Type){.kind = TYPE_DECIMAL, .precision = precision, .scale = scale});
}

const Type *decimal_type_for(const Type *integer) {
    return decimal_type(integer->kind == TYPE_INT ? 10 : 19, 0);
}

const Type *list_type(const Type *item) {
    return item->kind == TYPE_ERROR ? item : stored((Type){.kind = TYPE_LIST, .item = item});
}

const Type *record_type(Record *record) {
    return stored((Type){.kind = TYPE_RECORD, .record = record});
}

const Type *nullable_if(const Type *type, bool nullable) {
    Type changed = *type;
    changed.nullable = true;
    return nullable && !type->nullable && type->kind <= TYPE_LIST ? stored(changed) : type;
}

const Type *secret_if(const Type *type, bool secret) {
    Type changed = *type;
    changed.secret = true;
    return secret && !type->secret ? stored(changed) : type;
}

const Type *without_null(const Type *type) {
    Type changed = *type;
    changed.nullable = false;
    return type->nullable && type->kind != TYPE_NULL ? stored(changed) : type;
}

const Type *without_limits(const Type *type) {
    Type changed = *type;
    changed.length = changed.precision = changed.scale = 0;
    return type->length || type->precision ? stored(changed) : type;
}

const Type *without_lists(const Type *type) {
    return type->kind == TYPE_LIST ? without_lists(type->item) : type;
}

Record *new_record(const char *name, Span span) {
    Record *record = NEW(Record);
    record->name = name;
    record->span = span;
    return record;
}

size_t values_in(const Type *type) {
    size_t lists = 0;
    for (; type->kind == TYPE_LIST; type = type->item)
        lists++;
    bool is_spelt_out = type->record && (!type->record->is_schema || (lists == 0 && !type->nullable));
    return lists + 1 + (is_spelt_out ? type->record->value_count : 0);
}

size_t depth_of(const Type *type) {
    return type->item ? 1 + depth_of(type->item) : type->record ? 1 + type->record->depth : 0;
}

Field *add_field(Record *record, const char *name, Span span, const Type *type) {
    Field *field = NEW(Field);
    *field = (Field){.name = name, .span = span, .type = type, .index = record->fields.count};
    PUSH(record->fields, field);
    record->value_count += values_in(type);
    if (depth_of(type) > record->depth)
        record->depth = depth_of(type);
    name_table_put(&record->fields_by_name, name, field);
    return field;
}

Field *find_field(const Record *record, const char *name) {
    return name_table_get(&record->fields_by_name, name);
}

Strings field_names(const Record *record) {
    return record->fields_by_name.names;
}

const Annotation *find_annotation(const Field *field, const char *member) {
    for (size_t i = 0; i < field->annotations.count; i++)
        if (strcmp(field->annotations.items[i].member, member) == 0)
            return &field->annotations.items[i];
    return NULL;
}

const char *annotation_text(const Field *field, const char *member) {
    const Annotation *annotation = find_annotation(field, member);
    return annotation ? annotation->text : NULL;
}

const char *name_in_file(const Field *field) {
    const char *name = annotation_text(field, "external_name");
    return name ? name : field->name;
}

bool holds_origin(const Field *field) {
    return find_annotation(field, "file") || find_annotation(field, "line");
}

bool is_scalar(const Type *type) {
    return type->kind <= TYPE_DATETIME;
}

bool is_number(const Type *type) {
    return type->kind >= TYPE_INT && type->kind <= TYPE_DECIMAL;
}

bool is_integer(const Type *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_LONG;
}

bool is_time(const Type *type) {
    return type->kind == TYPE_DATE || type->kind == TYPE_DATETIME;
}

/* A declared schema's fields are never secret, which also ends the walk through one that contains itself. */
bool holds_secret(const Type *type) {
    if (type->secret)
        return true;
    if (type->kind == TYPE_LIST)
        return holds_secret(type->item);
    if (type->kind == TYPE_RECORD && !type->record->is_schema)
        FOR_EACH (field, type->record->fields)
            if (holds_secret(field->type))
                return true;
    return false;
}

bool holds_pointers(const Type *type) {
    if (type->kind != TYPE_RECORD)
        return type->kind == TYPE_STRING || type->kind == TYPE_LIST;
    if (type->nullable)
        return true;
    FOR_EACH (field, type->record->fields)
        if (holds_pointers(field->type))
            return true;
    return false;
}

bool same_type(const Type *left, const Type *right) {
    return left->kind == right->kind && left->nullable == right->nullable && left->length == right->length &&
           left->precision == right->precision && left->scale == right->scale &&
           left->record == right->record && (left->kind != TYPE_LIST || same_type(left->item, right->item));
}

const Type *scalar_type_named(const char *name) {
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_DATETIME; kind++)
        if (strcmp(name, kind_spellings[kind]) == 0)
            return simple_type(kind);
    return NULL;
}

const char *kind_name(TypeKind kind) {
    return kind == TYPE_STRING ? "text" : kind_spellings[kind];
}

static const char *record_spelling(const Record *record) {
    enum { SHOWN_FIELDS = 4 };
    if (record->is_schema)
        return record->name;
    Strings names = field_names(record);
    bool cut = names.count > SHOWN_FIELDS;
    if (cut)
        names.count = SHOWN_FIELDS;
    return pool_printf("{ %s%s }", join_strings(names, ", "), cut ? ", ..." : "");
}

const char *type_name(const Type *type) {
    const char *name = kind_spellings[type->kind];
    if (type->kind == TYPE_RECORD)
        name = record_spelling(type->record);
    else if (type->kind == TYPE_LIST)
        name = pool_printf("[%s]", type_name(type->item));
    else if (type->length)
        name = pool_printf("string(%d)", type->length);
    else if (type->precision)
        name = pool_printf("decimal(%d, %d)", type->precision, type->scale);
    return type->nullable && type->kind != TYPE_NULL ? pool_printf("%s?", name) : name;
}
