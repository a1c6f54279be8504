/* A struct for each record, and the tables that describe it to the runtime. */
#include "emit/emitter.h"

#include "support/text.h"
#include <string.h>

const char *declaration(const char *type, const char *name) {
    return pool_printf("%s%s%s", type, type[strlen(type) - 1] == '*' ? "" : " ", name);
}

static const char *struct_tag(Emitter *e, Record *record) {
    if (!record->c_name) {
        record->c_name = record->runtime_name
                             ? record->runtime_name
                             : pool_printf("struct %s", unique_name(&e->struct_tags, record->name));
        NameTable members = {0};
        FOR_EACH (field, record->fields)
            field->c_name = record->runtime_name ? field->name : unique_name(&members, field->name);
    }
    return record->c_name;
}

/* A member that points to a record needs only its tag, which is how a schema can contain itself. */
static const char *member_type(Emitter *e, const Type *type) {
    return type->record && type->nullable ? pool_printf("const %s *", struct_tag(e, type->record))
                                          : c_type(e, type);
}

static const char *items_note(Emitter *e, const Type *type) {
    if (!type->item)
        return "";
    return pool_printf(" /* of %s */", type->item->record && !type->item->nullable
                                           ? struct_tag(e, type->item->record)
                                           : member_type(e, type->item));
}

const char *struct_name(Emitter *e, Record *record) {
    const char *name = struct_tag(e, record);
    if (record->runtime_name || made_for(e, "struct", record))
        return name;
    remember(e, "struct", record, name);
    Strings members = {0};
    FOR_EACH (field, record->fields)
        PUSH(members, pool_printf("%s;%s", declaration(member_type(e, field->type), field->c_name),
                                  items_note(e, field->type)));
    if (record->span.source)
        add_line(&e->types, 0, "%s", place_comment(e, record->span));
    add_line(&e->types, 0, "%s {", name);
    FOR_EACH (member, members)
        add_line(&e->types, 1, "%s", member);
    if (members.count == 0)
        add_line(&e->types, 1, "char nothing;");
    add_line(&e->types, 0, "};");
    blank_line(&e->types);
    return name;
}

const char *c_type(Emitter *e, const Type *type) {
    static const char *const plain[] = {"bool",       "int32_t", "int64_t", "float",        "double",
                                        "mc_decimal", "mc_text", "mc_date", "mc_datetime",  NULL,
                                        "mc_list",    "mc_any",  "int32_t", "const void *", "bool"};
    if (type->kind == TYPE_RECORD) {
        const char *name = struct_name(e, type->record);
        return type->nullable ? pool_printf("const %s *", name) : name;
    }
    return type->nullable && type->kind <= TYPE_LIST ? pool_printf("mc_opt_%s", kind_name(type->kind))
                                                     : plain[type->kind];
}

const char *zero_of(Emitter *e, const Type *type) {
    const char *name = c_type(e, type);
    if (name[strlen(name) - 1] == '*')
        return "NULL";
    if (strcmp(name, "bool") == 0)
        return "false";
    bool is_number =
        !type->nullable && (type->kind <= TYPE_DOUBLE || is_time(type) || type->kind == TYPE_ROUNDING);
    if (is_number)
        return "0";
    /* Inside another initializer, gcc warns of a {0} that stands for more braces. */
    if (type->nullable)
        return pool_printf("(%s){.present = false}", name);
    const Field *first = type->record && type->record->fields.count ? type->record->fields.items[0] : NULL;
    return first ? pool_printf("(%s){.%s = %s}", name, first->c_name, zero_of(e, first->type))
                 : pool_printf("(%s){0}", name);
}

const char *pointer_to(const char *type) {
    return type[strlen(type) - 1] == '*' ? pool_printf("%sconst *", type) : pool_printf("const %s *", type);
}

const char *kind_constant(TypeKind kind) {
    return pool_printf("MC_KIND_%s", in_upper_case(kind_name(kind)));
}

static const char *type_initializer(Emitter *e, const Type *type) {
    Strings parts = {0};
    TypeKind kind = type->kind == TYPE_NULL ? TYPE_BOOL : type->kind; /* of the items that [] does not have */
    PUSH(parts, pool_printf(".kind = %s", kind_constant(kind)));
    if (type->nullable)
        PUSH(parts, ".nullable = true");
    if (type->length)
        PUSH(parts, pool_printf(".length = %d", type->length));
    if (type->precision)
        PUSH(parts, pool_printf(".precision = %d, .scale = %d", type->precision, type->scale));
    if (type->record)
        PUSH(parts, pool_printf(".record = %s", record_table(e, type->record)));
    if (type->item)
        PUSH(parts, pool_printf(".item = %s", type_table(e, type->item)));
    return pool_printf("{%s}", join_strings(parts, ", "));
}

const char *type_table(Emitter *e, const Type *type) {
    return pool_printf("&(const mc_type)%s", type_initializer(e, type));
}

static const char *field_initializer(Emitter *e, const Record *record, const Field *field) {
    Strings parts = {0};
    PUSH(parts, pool_printf("%s, offsetof(%s, %s), .type = %s", quoted(field->name), record->c_name,
                            field->c_name, type_initializer(e, field->type)));
    if (!field->used)
        PUSH(parts, ".unused = true");
    if (holds_secret(field->type))
        PUSH(parts, ".secret = true");
    FOR_EACH (annotation, field->annotations)
        PUSH(parts, pool_printf(".%s = %s", annotation.member,
                                annotation.text      ? quoted(annotation.text)
                                : annotation.is_flag ? "true"
                                                     : pool_printf("%d", annotation.number)));
    return join_strings(parts, ", ");
}

const char *record_table(Emitter *e, Record *record) {
    if (record->c_table) {
        bool contains_itself = !made_for(e, "table", record);
        if (contains_itself)
            add_line(&e->tables, 0, "static const mc_record %s;",
                     remember(e, "table", record, record->c_table));
        return pool_printf("&%s", record->c_table);
    }
    const char *name = struct_name(e, record);
    record->c_table = global_name(e, "%s_record", record->name);
    Strings rows = {0};
    FOR_EACH (field, record->fields)
        PUSH(rows, pool_printf("{%s}", field_initializer(e, record, field)));
    const char *fields = rows.count ? global_name(e, "%s_fields", record->name) : "NULL";
    if (rows.count)
        add_definition(&e->tables, pool_printf("const mc_field %s[]", fields), rows);
    add_line(&e->tables, 0, "static const mc_record %s = {%s, sizeof(%s), %s, %zu};",
             remember(e, "table", record, record->c_table), quoted(record->name), name, fields, rows.count);
    blank_line(&e->tables);
    return pool_printf("&%s", record->c_table);
}
