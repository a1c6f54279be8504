/* User routines: each static method that the job calls becomes a function. */
#include "talend/java/translation.h"

#include "parser.h"
#include <string.h>
#include <unistr.h>

enum { MAX_CALL_DEPTH = 50 };

typedef struct Method {
    const char *result;          /* NULL if mapc has no such type */
    bool is_void, is_overloaded; /* by another with as many parameters */
    TokenRange whole, parameters, body;
} Method;

typedef struct Routine {
    NameTable methods; /* by their keys */
    const Alias *constants;
} Routine;

static const char library_classes[] =
    "globalMap context Var StringHandling TalendDate TalendString TalendDataGenerator Numeric Mathematical "
    "Relational DataOperation SQLike String Integer Long Short Byte Float Double Boolean Character Math "
    "BigDecimal System";

/* The editor saves a routine in the machine's encoding. */
static const char *as_utf8(Bytes bytes) {
    if (!u8_check((const uint8_t *)bytes.data, bytes.size))
        return bytes.data;
    uint8_t *text = pool_allocate(2 * bytes.size + 1), *out = text;
    for (size_t i = 0; i < bytes.size; i++)
        out += u8_uctomb(out, (uint8_t)bytes.data[i], 2);
    return (const char *)text;
}

static size_t count_parameters(TokenRange range) {
    size_t count = 0;
    for (; range.first < range.end; count++)
        take_listed(&range);
    return count;
}

static const Token *after_modifiers(const Token *at) {
    while (is_spelt(at, "public private protected static final synchronized"))
        at++;
    return at;
}

static const char *method_key(const char *owner, const char *name, size_t argument_count) {
    return pool_printf("%s.%s(%zu)", owner, name, argument_count);
}

static NameTable static_methods(const char *owner, TokenRange source) {
    NameTable methods = {0};
    for (const Token *at = source.first; at < source.end; at++) {
        if (!is_spelt(at, "static"))
            continue;
        const Token *type = after_modifiers(at), *name = type;
        Method *method = NEW(Method);
        *method = (Method){.result = read_java_type(&name), .is_void = is_spelt(type, "void")};
        if (!is_word(name->kind) || name[1].kind != '(')
            continue;
        method->parameters = (TokenRange){name + 2, closing_bracket(name + 1, source.end)};
        const Token *brace = find_outside_brackets((TokenRange){name, source.end}, '{');
        method->body = (TokenRange){brace + 1, closing_bracket(brace, source.end)};
        if (method->body.end == source.end)
            break;
        method->whole = (TokenRange){at, method->body.end + 1};
        const char *key = method_key(owner, token_name(name).text, count_parameters(method->parameters));
        method->is_overloaded = name_table_get(&methods, key);
        name_table_put(&methods, key, method);
    }
    return methods;
}

static bool is_plain_literal(const Token *token) {
    return IS_ONE_OF(token->kind, TOKEN_NUMBER, TOKEN_STRING, TOKEN_CHARACTER) &&
           !is_private_text(span_text(token->span));
}

/* A `static final` field with a literal value stands for that value. */
static void alias_constants(Import *im, TokenRange source) {
    for (const Token *at = source.first; at < source.end; at++) {
        const Token *name =
            is_spelt(at, "static final") && is_spelt(at + 1, "static final") ? after_modifiers(at) : NULL;
        if (name && read_java_type(&name) && source.end - name > 3 && is_word(name->kind) &&
            name[1].kind == '=' && name[3].kind == ';' && !names_secret(token_name(name).text) &&
            is_plain_literal(name + 2))
            add_alias(im, token_name(name).text, span_text(name[2].span));
    }
}

/* The cases for a Map that only a static block fills, with literals; or NULL. */
static const char *table_cases(TokenRange source, const Token *declared) {
    NameTable values = {0};
    const Token *block_end = source.first;
    for (const Token *at = source.first; at + 1 < source.end; at++) {
        if (is_spelt(at, "static") && at[1].kind == '{')
            block_end = closing_bracket(at + 1, source.end);
        if (at == declared || !is_word(at->kind) ||
            !same_text(token_name(at).text, token_name(declared).text) || is_spelt(at + 2, "get"))
            continue;
        if (block_end - at < 9 || !IS_ONE_OF(at[-1].kind, ';', '{') || !is_spelt(at + 2, "put") ||
            !is_plain_literal(at + 4) || !is_plain_literal(at + 6) || at[7].kind != ')' ||
            names_secret(span_text(at[4].span)))
            return NULL;
        name_table_put(&values, span_text(at[4].span), span_text(at[6].span));
    }
    Strings cases = {0};
    FOR_EACH (key, values.names)
        PUSH(cases, pool_printf("case %s -> %s;\n", key, (const char *)name_table_get(&values, key)));
    return cases.count ? join_strings(cases, "") : NULL;
}

static void alias_tables(Import *im, TokenRange source) {
    for (const Token *at = source.first; at < source.end; at++) {
        const Token *type = is_spelt(at, "static") ? after_modifiers(at) : at;
        const Token *equals = type > at && is_spelt(type, "*Map")
                                  ? find_outside_brackets((TokenRange){type, source.end}, '=')
                                  : source.end;
        const Token *end = find_outside_brackets((TokenRange){equals, source.end}, ';');
        bool starts_empty = end < source.end && end[-2].kind == '(' && is_word(equals[-1].kind) &&
                            !names_secret(token_name(equals - 1).text);
        const char *cases = starts_empty ? table_cases(source, equals - 1) : NULL;
        if (cases)
            add_alias(im, token_name(equals - 1).text, cases)->kind = ALIAS_TABLE;
    }
}

/* It is empty if the project has no such class. */
static const Routine *routine_named(Import *im, const char *owner) {
    Routine *routine = name_table_get(&im->classes, owner);
    if (routine)
        return routine;
    name_table_put(&im->classes, owner, routine = NEW(Routine));
    const ItemFile *file = find_routine(&im->importer->project, im->conversion->file, owner);
    TokenRange source = scan_java(file ? as_utf8(read_project_file(&im->importer->project, file->path)) : "");
    Import scope = {0};
    alias_constants(&scope, source);
    alias_tables(&scope, source);
    *routine = (Routine){static_methods(owner, source), scope.aliases};
    return routine;
}

/* NULL if one has a type that mapc lacks. */
static const char *parameter_list(Import *im, TokenRange range) {
    Strings parameters = {0};
    for (const Token *at = range.first; at < range.end; at += 2) {
        at = after_modifiers(at);
        const char *type = read_java_type(&at);
        if (!type || !is_word(at->kind))
            return NULL;
        const char *name = token_name(at).text;
        PUSH(parameters, pool_printf("%s: %s", add_alias(im, name, as_name(name))->text, type));
    }
    return join_strings(parameters, ", ");
}

static const char *function_text(Import *im, const char *name, const Method *method) {
    const char *parameters = parameter_list(im, method->parameters), *body = "";
    if (parameters && (method->result || method->is_void))
        body = java_body(im, method->body);
    else
        refuse_code(im, "a routine takes or gives a type that mapc does not have",
                    original_text(method->whole));
    if (im->stage->before.count > 0)
        return NULL;
    return pool_printf("%sfunction %s(%s): %s {\n%s%s}\n\n", take_remarks(im), name, parameters,
                       method->is_void ? "bool" : method->result, body,
                       method->is_void ? "return true;\n" : "");
}

/* Its stubs go to the component that first calls it. */
static const char *convert_method(Import *im, const char *key, const char *owner, const Method *method) {
    Import outer = *im;
    const char *title = pool_copy(key, strcspn(key, "(")), *name = fresh_name(im, plain_name(title));
    name_table_put(&im->functions, key, name);
    im->stage = NEW(Stage);
    im->aliases = routine_named(im, owner)->constants;
    im->notes = (Strings){0};
    im->routine = owner;
    im->in_sql = im->in_loop_test = false;
    im->call_depth++;
    const char *text = function_text(im, name, method);
    FOR_EACH (stub, im->stage->before)
        PUSH(*(outer.stage ? &outer.stage->before : &im->block->lines), stub);
    if (text)
        PUSH(im->function_lines, pool_printf(COMPONENT_MARK "%s\n%s", on_one_line(title), text));
    else
        name_table_put(&im->functions, key, name = STUB_CALL);
    im->stage = outer.stage;
    im->aliases = outer.aliases;
    im->notes = outer.notes;
    im->routine = outer.routine;
    im->in_sql = outer.in_sql;
    im->in_loop_test = outer.in_loop_test;
    im->call_depth--;
    return name;
}

const char *routine_function(Import *im, const char *owner, const char *method, size_t argument_count) {
    const char *key = method_key(owner, method, argument_count), *known = name_table_get(&im->functions, key);
    if (known || has_word(library_classes, owner) || im->call_depth == MAX_CALL_DEPTH)
        return known;
    const Method *found = name_table_get(&routine_named(im, owner)->methods, key);
    return found && !found->is_overloaded ? convert_method(im, key, owner, found) : NULL;
}
