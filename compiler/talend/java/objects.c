/* Objects of Java's library that a plain value can stand for, and the methods that are known on each. */
#include "talend/java/translation.h"

#include <string.h>

static const Alias *alias_of(const Import *im, const Node *node) {
    static const Alias none;
    const Alias *alias = node && node->kind == NODE_NAME ? find_alias(im, node->name.text) : NULL;
    return alias ? alias : &none;
}

static const Node *only_argument(const Node *node) {
    return node->arguments.count == 1 ? node->arguments.items[0] : NULL;
}

static bool calls(const Node *node, const char *name) {
    return node->kind == NODE_CALL && same_text(callee_of(node), name);
}

/* The kind of object that the expression gives; `text` is then the value that stands for it. */
static Alias object_of(Import *im, const Node *node) {
    const Node *only = only_argument(node);
    if (only && constructs(node, "SimpleDateFormat"))
        return (Alias){.kind = ALIAS_DATE_FORMAT, .text = java_date_pattern(im, only)};
    if (only && constructs(node, "File"))
        return (Alias){.kind = ALIAS_FILE, .text = java_receiver(im, only)};
    if (only && calls(node, "Pattern.compile"))
        return (Alias){.kind = ALIAS_PATTERN, .text = java_receiver(im, only)};
    if ((constructs(node, "StringBuilder") || constructs(node, "StringBuffer")) &&
        (!only || only->kind == NODE_STRING))
        return (Alias){.kind = ALIAS_BUILDER, .text = only ? java_node(im, only) : "\"\""};
    if (node->arguments.count == 0 &&
        (calls(node, "Calendar.getInstance") || constructs(node, "GregorianCalendar")))
        return (Alias){.kind = ALIAS_CALENDAR, .text = "TalendDate.getCurrentDate()"};
    if (only && node->left && same_text(node->name.text, "matcher")) {
        Alias pattern = object_of(im, node->left);
        if (pattern.kind == ALIAS_PATTERN)
            return (Alias){.kind = ALIAS_MATCHER,
                           .text = java_receiver(im, only),
                           .pattern = pattern.text,
                           .search = NEW(const char *)};
    }
    return *alias_of(im, node);
}

const char *declare_object(Import *im, const char *name, const Node *made) {
    Alias object = object_of(im, made);
    if (object.kind < ALIAS_DATE_FORMAT || made->kind == NODE_NAME)
        return NULL;
    Alias *alias = add_alias(im, name, as_name(name));
    alias->kind = object.kind;
    alias->pattern = object.pattern;
    alias->search = object.search;
    return pool_printf("var %s = " JAVA_START "%s" JAVA_END ";\n", alias->text, object.text);
}

/* Only a matcher's first search can be told from its text. */
static const char *matcher_call(Import *im, Alias matcher, const Node *call, const char *arguments) {
    const char *method = call->name.text;
    if (has_word("find matches", method) && !*arguments && !*matcher.search && !im->in_loop_test) {
        *matcher.search = same_text(method, "find")
                              ? matcher.pattern
                              : pool_printf("\"\\\\A(?:\" + %s + \")\\\\z\"", matcher.pattern);
        return pool_printf("%s.%s(%s)", matcher.text, method, matcher.pattern);
    }
    if (same_text(method, "group") && *matcher.search)
        return pool_printf("%s.extract(%s, %s)", matcher.text, *matcher.search, *arguments ? arguments : "0");
    return has_word("replaceAll replaceFirst", method)
               ? pool_printf("%s.%s(%s, %s)", matcher.text, method, matcher.pattern, arguments)
               : NULL;
}

static const char *calendar_field(const Node *call) {
    const Node *field = call->arguments.count > 0 ? call->arguments.items[0] : NULL;
    const char *name = field && field->kind == NODE_MEMBER ? field->name.text : "";
    return same_text(name, "DATE") ? "DAY_OF_MONTH" : name;
}

static const char *calendar_call(Alias calendar, const Node *call) {
    const char *field = calendar_field(call);
    if (same_text(call->name.text, "getTime"))
        return calendar.text;
    if (same_text(call->name.text, "get") && same_text(field, "HOUR_OF_DAY"))
        return pool_printf("%s.hour()", calendar.text);
    bool is_known = same_text(call->name.text, "get") &&
                    has_word("YEAR MONTH HOUR MINUTE SECOND DAY_OF_* WEEK_OF_*", field);
    return is_known ? pool_printf("TalendDate.getPartOfDate(\"%s\", %s)", field, calendar.text) : NULL;
}

static const char *known_call(Import *im, Alias object, const Node *call) {
    const char *method = call->name.text;
    if (object.kind == ALIAS_CALENDAR)
        return calendar_call(object, call);
    const char *arguments = java_arguments(im, call->arguments);
    if (object.kind == ALIAS_MATCHER)
        return matcher_call(im, object, call, arguments);
    if (object.kind == ALIAS_EXCEPTION && has_word("getMessage printStackTrace", method))
        return same_text(method, "getMessage") ? "error.message" : "print(error.message)";
    if (object.kind == ALIAS_DATE_FORMAT && has_word("format parse", method))
        return pool_printf("TalendDate.%sDate(%s, %s)", method, object.text, arguments);
    if (object.kind == ALIAS_FILE && has_word("getName getParent exists", method))
        return pool_printf("%s(%s)",
                           same_text(method, "exists")    ? "fileExists"
                           : same_text(method, "getName") ? "fileName"
                                                          : "fileFolder",
                           object.text);
    if (object.kind == ALIAS_BUILDER && has_word("toString length charAt substring indexOf", method))
        return same_text(method, "toString") ? object.text
                                             : pool_printf("%s.%s(%s)", object.text, method, arguments);
    if (object.kind == ALIAS_TABLE && same_text(method, "get"))
        return pool_printf("(switch (%s) {\n%sdefault -> null;\n})", arguments, object.text);
    return NULL;
}

const char *object_call(Import *im, const Node *call) {
    Alias object = call->left ? object_of(im, call->left) : (Alias){0};
    if (object.kind < ALIAS_EXCEPTION)
        return NULL;
    const char *text = known_call(im, object, call);
    return text ? text
                : refuse_code(im, "mapc does not have this method of a Java object", span_text(call->span));
}

static const char *appended(Import *im, const Node *node) {
    if (node->kind != NODE_CALL || !node->left || !same_text(node->name.text, "append") ||
        !only_argument(node))
        return alias_of(im, node)->kind == ALIAS_BUILDER ? alias_of(im, node)->text : NULL;
    const char *start = appended(im, node->left);
    return start ? pool_printf("%s + %s", start, java_receiver(im, only_argument(node))) : NULL;
}

const char *object_change(Import *im, const Node *call) {
    static const char *const units[][2] = {
        {"YEAR", "yyyy"},           {"MONTH", "MM"},  {"DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK", "dd"},
        {"HOUR HOUR_OF_DAY", "HH"}, {"MINUTE", "mm"}, {"SECOND", "ss"}};
    const Node *root = call;
    while (root->kind == NODE_CALL && root->left)
        root = root->left;
    const Alias *object = alias_of(im, root);
    const char *value = object->kind == ALIAS_BUILDER ? appended(im, call) : NULL;
    if (object->kind == ALIAS_CALENDAR && root == call->left) {
        if (same_text(call->name.text, "setTime"))
            value = java_arguments(im, call->arguments);
        for (size_t i = 0; i < sizeof units / sizeof *units; i++)
            if (same_text(call->name.text, "add") && call->arguments.count == 2 &&
                has_word(units[i][0], calendar_field(call)))
                value = pool_printf("TalendDate.addDate(%s, %s, \"%s\")", object->text,
                                    java_node(im, call->arguments.items[1]), units[i][1]);
    }
    return value ? pool_printf("%s = " JAVA_START "%s" JAVA_END ";\n", object->text, value) : NULL;
}
