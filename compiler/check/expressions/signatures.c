/* Reads the signatures in the table of built-in functions. */
#include "check/expressions/expressions.h"

#include "support/text.h"
#include <string.h>

typedef struct Overload {
    const Builtin *builtin;
    const char *header;
} Overload;

typedef VECTOR(Overload) Overloads;

const Type *type_of_spelling(const char *spelling) {
    size_t size = strlen(spelling);
    if (spelling[size - 1] == '?')
        return nullable_if(type_of_spelling(pool_copy(spelling, size - 1)), true);
    if (spelling[0] == '[')
        return list_type(type_of_spelling(pool_copy(spelling + 1, size - 2)));
    if (strcmp(spelling, "any") == 0 || strcmp(spelling, "rounding") == 0)
        return simple_type(spelling[0] == 'a' ? TYPE_ANY : TYPE_ROUNDING);
    return scalar_type_named(spelling);
}

static const Type *receiver_of(const char *signature) {
    return scalar_type_named(pool_copy(signature, strcspn(signature, ".(:")));
}

static void index_builtins(Checker *c) {
    for (const BuiltinGroup *const *group = builtin_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const Builtin *builtin = &(*group)->rows[i];
            const char *name = pool_copy(builtin->signature, strcspn(builtin->signature, "(:"));
            if (strchr(name, '.') && receiver_of(name))
                name = strchr(name, '.');
            Overloads *overloads = name_table_get(&c->builtins, name);
            if (!overloads)
                name_table_put(&c->builtins, name, overloads = NEW(Overloads));
            PUSH(*overloads, (Overload){builtin, (*group)->header});
        }
    }
}

static const NameTable *builtins(Checker *c) {
    if (c->builtins.names.count == 0)
        index_builtins(c);
    return &c->builtins;
}

static Signature read_signature(Overload overload, bool is_method) {
    const char *text = overload.builtin->signature;
    Signature signature = {
        .builtin = overload.builtin, .header = overload.header, .is_constant = !strchr(text, '(')};
    if (is_method)
        PUSH(signature.parameters, (Parameter){receiver_of(text), NULL});
    const char *result = strrchr(text, ':');
    for (const char *colon = strchr(text, ':'); colon != result; colon = strchr(colon + 1, ':')) {
        size_t size = strcspn(colon + 2, ",).");
        const char *spelling = pool_copy(colon + 2, size);
        const Type *type = type_of_spelling(spelling);
        signature.variadic = colon[2 + size] == '.';
        PUSH(signature.parameters,
             (Parameter){type ? type : simple_type(TYPE_STRING), type ? NULL : spelling});
    }
    signature.result = type_of_spelling(result + 2);
    return signature;
}

Signatures find_signatures(Checker *c, const char *name) {
    Signatures signatures = {0};
    const Overloads *overloads = name_table_get(builtins(c), name);
    if (overloads)
        FOR_EACH (overload, *overloads)
            PUSH(signatures, read_signature(overload, name[0] == '.'));
    return signatures;
}

Strings builtin_names(Checker *c, const char *prefix) {
    Strings names = {0};
    FOR_EACH (name, builtins(c)->names)
        if (has_prefix(name, prefix))
            PUSH(names, name + strlen(prefix));
    return names;
}

/* Unlike an argument, a receiver keeps to its own family of types: an int has no `setScale`. */
bool fits_receiver(const Type *given, const Type *wanted) {
    return given->kind == wanted->kind || (given->kind == TYPE_INT && wanted->kind == TYPE_LONG) ||
           (given->kind == TYPE_FLOAT && wanted->kind == TYPE_DOUBLE) ||
           (is_time(given) && wanted->kind == TYPE_DATETIME);
}

Strings method_names(Checker *c, const Type *receiver) {
    static const char *const of_lists[] = {"length", "size", "isEmpty", "get", "contains"};
    Strings names = {0}, all = builtin_names(c, ".");
    PUSH(names, "equals");
    PUSH(names, "toString");
    for (size_t i = 0; receiver->kind == TYPE_LIST && i < sizeof of_lists / sizeof of_lists[0]; i++)
        PUSH(names, of_lists[i]);
    FOR_EACH (name, all) {
        const Overloads *overloads = name_table_get(&c->builtins, pool_printf(".%s", name));
        FOR_EACH (overload, *overloads) {
            if (fits_receiver(receiver, receiver_of(overload.builtin->signature))) {
                PUSH(names, name);
                break;
            }
        }
    }
    return names;
}
