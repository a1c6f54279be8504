/* The calls that mapc spells differently from Java. */
#include "talend/java/translation.h"

#include <string.h>

static const char *last_part(const char *dotted) {
    const char *dot = strrchr(dotted, '.');
    return dot ? dot + 1 : dotted;
}

bool constructs(const Node *node, const char *class_name) {
    return node->kind == NODE_NEW && same_text(last_part(node->name.text), class_name);
}

const char *callee_of(const Node *call) {
    bool has_owner = call->left && (call->left->kind == NODE_NAME || call->left->kind == NODE_MEMBER);
    return pool_printf("%s.%s", has_owner ? call->left->name.text : "", call->name.text);
}

const char *first_text(const Node *call) {
    return call->arguments.count > 0 && call->arguments.items[0]->kind == NODE_STRING
               ? call->arguments.items[0]->text
               : NULL;
}

const char *java_date_pattern(Import *im, const Node *node) {
    return node->kind == NODE_STRING ? date_format(im, node->text) : java_node(im, node);
}

static size_t pattern_position(const char *name, size_t count) {
    if (has_word("TalendDate.parseDate* TalendDate.formatDate*", name))
        return 0;
    if (has_word("TalendDate.isDate*", name) || (same_text(name, "TalendDate.addDate") && count == 4))
        return 1;
    return same_text(name, "TalendDate.compareDate") ? 2 : SIZE_MAX;
}

static const char *arguments_of(Import *im, const Node *call) {
    const char *name = callee_of(call);
    bool takes_secrets =
        names_secret(call->name.text) || has_word("getConnection login connect", call->name.text);
    Strings texts = {0};
    FOR_EACH (argument, call->arguments) {
        const char *receiver = takes_secrets                             ? "password"
                               : argument_index == 1 && first_text(call) ? first_text(call)
                                                                         : "";
        bool stores = takes_secrets || has_word("put set*Property", call->name.text);
        PUSH(texts, argument_index == pattern_position(name, call->arguments.count)
                        ? java_date_pattern(im, argument)
                        : java_secret_or_value(im, stores ? receiver : "", argument));
    }
    return join_strings(texts, ", ");
}

/* mapc prints whole lines. */
static const char *printing(Import *im, const Node *call) {
    const char *format = first_text(call);
    if (same_text(call->left->name.text, "err"))
        remark(im, "what Talend prints on standard error goes to standard output");
    if (same_text(call->name.text, "println"))
        return pool_printf("print(%s)", call->arguments.count ? java_arguments(im, call->arguments) : "\"\"");
    size_t cut = !format ? 0 : has_suffix(format, "\n") ? 1 : has_suffix(format, "%n") ? 2 : 0;
    if (!cut)
        remark(im, "mapc ends the line after what it prints");
    const char *first = format ? as_literal(pool_copy(format, strlen(format) - cut))
                               : java_node(im, call->arguments.items[0]);
    if (same_text(call->name.text, "print"))
        return pool_printf("print(%s)", first);
    Nodes rest = {call->arguments.items + 1, call->arguments.count - 1, 0};
    return pool_printf("print(String.format(%s%s%s))", first, rest.count ? ", " : "",
                       java_arguments(im, rest));
}

static const char *user_routine(Import *im, const Node *call) {
    const Node *owner = call->left;

    bool is_class = owner && (owner->kind == NODE_NAME ? !find_alias(im, owner->name.text)
                                                       : owner->kind == NODE_MEMBER &&
                                                             same_text(owner->left->name.text, "routines"));
    const char *class_name = is_class ? owner->name.text : owner ? NULL : im->routine;
    return class_name ? routine_function(im, class_name, call->name.text, call->arguments.count) : NULL;
}

static const char *system_property(const char *name) {
    static const char *const properties[][2] = {
        {"file.separator", "\"/\""},
        {"line.separator", "\"\\n\""},
        {"java.io.tmpdir", "\"/tmp\""},
        {"user.dir", "System.getenv(\"PWD\")"},
        {"user.home", "System.getenv(\"HOME\")"},
        {"user.name", "System.getenv(\"USER\")"},
    };
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        if (same_text(name, properties[i][0]))
            return properties[i][1];
    return NULL;
}

static const char *respelt(Import *im, const Node *call) {
    const char *name = callee_of(call), *text;
    size_t count = call->arguments.count;
    if (has_word("out.println err.println", name) ||
        (count > 0 && has_word("out.print out.printf out.format", name)))
        return printing(im, call);
    if (same_text(name, "Arrays.asList") && count > 0)
        return pool_printf(count > 1 || first_text(call) ? "[%s]" : "%s",
                           java_arguments(im, call->arguments));
    if (same_text(name, "context.getProperty") && count == 1 && first_text(call))
        return pool_printf("String.valueOf(context.%s)", as_column(first_text(call)));
    if (same_text(name, "System.exit") && count == 1 && call->arguments.items[0]->kind == NODE_NUMBER &&
        !same_text(call->arguments.items[0]->text, "0"))
        return pool_printf("fail(\"exit with status %s\")", call->arguments.items[0]->text);
    if (same_text(name, "System.getProperty") && first_text(call) &&
        (text = system_property(first_text(call))))
        return text;
    if (has_word("Long.getLong Integer.getInteger", name) && count == 1) {
        remark(im, "%s reads a system property and gives null; parse%s was perhaps meant", name,
               *name == 'L' ? "Long" : "Int");
        return pool_printf("((%s) null)", call->left->name.text);
    }
    if ((text = object_call(im, call)))
        return text;
    return java_global(im, call);
}

const char *java_call(Import *im, const Node *call) {
    const char *name = callee_of(call), *text = respelt(im, call);
    if (text)
        return text;
    use_shared_in_call(im, call);
    im->reads_clock |= has_word("TalendDate.getCurrentDate TalendDate.getDate", name);
    const char *function = user_routine(im, call);
    if (!function && !call->left) /* it must not reach a function of mapc that has its name */
        return refuse_code(im, "there is no such method in this class", call->name.text);
    if (!function)
        function = pool_printf("%s.%s", java_receiver(im, call->left), as_column(call->name.text));
    return pool_printf("%s(%s)", function, arguments_of(im, call));
}
