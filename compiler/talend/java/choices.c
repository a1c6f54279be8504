/* Java's `switch` and `try`, which in mapc choose a value. */
#include "talend/java/reader.h"

#include <string.h>

typedef struct Case {
    Strings labels; /* none for the default */
    const char *body;
} Case;

typedef VECTOR(Case) Cases;

static bool starts_case(const JavaReader *r) {
    return r->at == r->end || r->at->kind == '}' || is_spelt(r->at, "case default");
}

/* A case that runs on into the next, or breaks before its end, has no counterpart. */
static Case switch_case(JavaReader *r) {
    Case read = {0};
    bool is_default = false;
    while (r->at < r->end && is_spelt(r->at, "case default")) {
        is_default |= is_spelt(r->at++, "default");
        TokenRange label = up_to(r, ':');
        if (!is_default)
            PUSH(read.labels, unmarked(value_in(r, label)));
    }
    Strings lines = {0};
    for (r->breaks = 0; !starts_case(r);)
        PUSH(lines, next_statement(r));
    const char *last = lines.count ? lines.items[lines.count - 1] : "";
    bool breaks = has_suffix(last, "break;\n");
    bool leaves = breaks || fits_pattern(last, "(^|\n)(return |fail\\(|continue;)[^\n]*\n$");
    if (r->breaks != breaks || !(leaves || r->at->kind == '}') || !(is_default || read.labels.count))
        give_up(r);
    read.body = join_strings(lines, "");
    read.body = pool_copy(read.body, strlen(read.body) - (breaks ? strlen("break;\n") : 0));
    read.labels.count = is_default ? 0 : read.labels.count;
    return read;
}

/* The "return " or "x = " that starts the body, if that is all it does. */
static const char *sole_receiver(const char *body) {
    if (!fits_pattern(body, "^(return |[[:alnum:]_]+ = )[^\n]*;\n$"))
        return NULL;
    return has_prefix(body, "return ") ? "return " : pool_copy(body, strcspn(body, "=") + 2);
}

/* NULL unless every case gives one value to the same receiver. */
static const char *switch_as_value(const char *subject, Cases cases, const char *fallback) {
    const char *receiver = cases.count ? sole_receiver(cases.items[0].body) : NULL;
    if (!receiver ||
        (*fallback ? !same_text(sole_receiver(fallback), receiver) : same_text(receiver, "return ")))
        return NULL;
    Strings lines = {0};
    FOR_EACH (each, cases) {
        if (!same_text(sole_receiver(each.body), receiver))
            return NULL;
        PUSH(lines,
             pool_printf("case %s -> %s", join_strings(each.labels, ", "), each.body + strlen(receiver)));
    }
    return pool_printf("%sswitch (%s) {\n%sdefault -> %s};\n", receiver, subject, join_strings(lines, ""),
                       *fallback ? fallback + strlen(receiver) : replaced(receiver, " = ", ";\n"));
}

const char *switch_statement(JavaReader *r) {
    const char *subject = value_in(r, in_parentheses(r)), *fallback = "";
    size_t breaks = r->breaks;
    Cases cases = {0};
    for (takes(r, '{'); !r->failed && !takes(r, '}');) {
        Case read = switch_case(r);
        if (read.labels.count)
            PUSH(cases, read);
        else
            fallback = read.body;
    }
    r->breaks = breaks;
    const char *as_value = switch_as_value(subject, cases, fallback);
    if (as_value || cases.count == 0)
        return as_value ? as_value : fallback;
    const char *name = fresh_name(r->im, "subject");
    Strings branches = {0};
    FOR_EACH (each, cases)
        PUSH(branches,
             pool_printf("if (%s in [%s]) {\n%s}", name, join_strings(each.labels, ", "), each.body));
    if (*fallback)
        PUSH(branches, pool_printf("{\n%s}", fallback));
    return pool_printf("var %s = %s;\n%s\n", name, subject, join_strings(branches, " else "));
}

/* Outside the job's actions, mapc can catch the failure of one value. */
const char *try_statement(JavaReader *r) {
    const char *attempt = scoped_statement(r);
    TokenRange caught = takes_word(r, "catch") ? in_parentheses(r) : (TokenRange){0};
    if (caught.first == caught.end || !is_word(caught.end[-1].kind))
        return give_up(r);
    add_alias(r->im, token_name(caught.end - 1).text, "error")->kind = ALIAS_EXCEPTION;
    const char *handler = scoped_statement(r), *receiver = sole_receiver(attempt);
    if (r->at < r->end && is_spelt(r->at, "catch finally"))
        return give_up(r);
    if (!is_spelt(caught.first, "Exception Throwable RuntimeException"))
        remark(r->im, "mapc catches any failure here, and not only a %s",
               original_text((TokenRange){caught.first, caught.end - 1}));
    if (!r->im->stage)
        return pool_printf("try {\n%s} catch {\n%s}\n", attempt, handler);
    if (receiver && !*handler && !same_text(receiver, "return "))
        handler = pool_printf("%s%s", receiver, replaced(receiver, " = ", ";\n"));
    if (!receiver || !same_text(receiver, sole_receiver(handler)))
        return give_up(r);
    size_t start = strlen(receiver);
    return pool_printf("%stry %.*s else %s", receiver, (int)(strlen(attempt) - start - 2), attempt + start,
                       handler + start);
}
