#include "talend/repair.h"

#include "base/arena.h"
#include "check/expressions/expressions.h"
#include "compile.h"
#include "parser.h"
#include "syntax/tokens.h"
#include "talend/importer.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_ROUNDS = 100 };

typedef struct Insertion {
    unsigned at;
    long order; /* among those at one place */
    const char *text;
} Insertion;

typedef VECTOR(Insertion) Insertions;

typedef struct Repair {
    const char *text; /* with its marks */
    const Source *source;
    Tokens tokens;
    Nodes statements;
    bool *in_java;                /* for each byte */
    NameTable types;              /* by the node's place */
    NameTable changed, commented; /* sets: of places, and of comments with theirs */
    Insertions changes, comments;
} Repair;

static const char *place_of(Span span) {
    return pool_printf("%u-%u", span.start, span.end);
}

static const Type *type_of(const Repair *r, const Node *node) {
    const Typing *typing = name_table_get(&r->types, place_of(node->span));
    return typing ? typing->type : simple_type(TYPE_ERROR);
}

static bool may_be_null(const Repair *r, const Node *node) {
    const Type *type = type_of(r, node);
    return type->nullable && type->kind <= TYPE_LIST;
}

static bool is_operation(const Node *node) {
    return IS_ONE_OF(node->kind, NODE_BINARY, NODE_UNARY, NODE_CAST, NODE_CONDITIONAL, NODE_TRY, NODE_SWITCH);
}

/* A node, or what it holds, changes once in a round, and is then checked again. */
static void surround(Repair *r, const Node *node, const char *before, const char *after) {
    Span span = node->span;
    if (name_table_get(&r->changed, place_of(span)))
        return;
    name_table_put(&r->changed, place_of(span), node);
    if (is_operation(node) && node->parenthesized && !*before && r->text[span.start - 1] == '(' &&
        r->text[span.end] == ')') {
        span.end++;
    } else if (is_operation(node)) {
        before = pool_printf("%s(", before);
        after = pool_printf(")%s", after);
    }
    long size = span.end - span.start;
    PUSH(r->changes, (Insertion){span.start, INT32_MAX - size, before});
    PUSH(r->changes, (Insertion){span.end, size, after});
}

static void assert_value(Repair *r, const Node *node) {
    if (node && may_be_null(r, node))
        surround(r, node, "", "!");
}

static void write_as_java_does(Repair *r, const Node *node, bool needs_text) {
    if (is_time(type_of(r, node)))
        surround(r, node, "", ".format(" JAVA_DATE_PATTERN ")");
    else if (needs_text && type_of(r, node)->kind == TYPE_STRING && may_be_null(r, node))
        surround(r, node, "(", " ?? \"null\")");
    else if (needs_text && (may_be_null(r, node) || type_of(r, node)->kind == TYPE_ANY))
        surround(r, node, "(String.valueOf(", ") ?? \"null\")");
}

static const char *component_at(const Repair *r, unsigned at) {
    const char *mark = memrchr(r->text, COMPONENT_MARK[strlen("//")], at);
    return mark ? pool_copy(mark + 1, strcspn(mark + 1, "\n")) : "job";
}

/* Above the line of the statement that holds the place. */
static void comment(Repair *r, unsigned at, const char *kind, const char *text) {
    size_t first = token_at(r->tokens, at);
    while (first > 0 && !(IS_ONE_OF(r->tokens.items[first - 1].kind, ';', '{', '}') &&
                          r->text[r->tokens.items[first - 1].span.end] == '\n'))
        first--;
    unsigned start = first < r->tokens.count ? r->tokens.items[first].span.start : 0;
    const char *line = pool_printf("// %s %s: %s\n", kind, component_at(r, start), on_one_line(text));
    const char *key = pool_printf("%u %s", start, line);
    if (!name_table_get(&r->commented, key))
        PUSH(r->comments, (Insertion){start, (long)r->comments.count, line});
    name_table_put(&r->commented, key, line);
}

static void mend_equality(Repair *r, const Node *node) {
    const Type *left = type_of(r, node->left), *right = type_of(r, node->right);
    if (!is_scalar(left) || !is_scalar(right))
        return;
    bool is_character = node->left->kind == NODE_CHARACTER || node->right->kind == NODE_CHARACTER;
    /* A column that cannot be null here may still be boxed in Java. */
    const Node *present = left->nullable ? node->right : node->left;
    bool unboxes =
        left->kind <= TYPE_DOUBLE && left->nullable != right->nullable && present->kind != NODE_MEMBER;
    if (unboxes)
        assert_value(r, left->nullable ? node->left : node->right);
    else if (!is_character &&
             (left->kind > TYPE_DOUBLE || (left->nullable && right->nullable && left->kind != TYPE_BOOL)))
        comment(r, node->span.start, "NOTE", "== compares references in Java, and values in mapc");
}

/* A sum that holds a text joins it, even while the checker cannot give it a type. */
static bool is_text(const Repair *r, const Node *node) {
    TypeKind kind = type_of(r, node)->kind;
    return kind == TYPE_STRING ||
           (kind == TYPE_ERROR && node->op == OP_ADD && (is_text(r, node->right) || is_text(r, node->left)));
}

static void mend_binary(Repair *r, const Node *node) {
    TypeKind left = type_of(r, node->left)->kind, right = type_of(r, node->right)->kind;
    if (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) {
        mend_equality(r, node);
    } else if (node->op == OP_ADD && is_text(r, node)) {
        write_as_java_does(r, node->left, true);
        write_as_java_does(r, node->right, true);
    } else if (node->op != OP_COALESCE && left != TYPE_ERROR && right != TYPE_ERROR) {
        assert_value(r, node->left);
        assert_value(r, node->right);
    }
}

static void mend_equals(Repair *r, const Node *call) {
    TypeKind left = type_of(r, call->left)->kind, right = type_of(r, call->arguments.items[0])->kind;
    const Node *text = call->left->kind == NODE_STRING ? call->left : call->arguments.items[0];
    if (text->kind == NODE_STRING &&
        type_of(r, text == call->left ? call->arguments.items[0] : call->left)->length == 1)
        comment(r, call->span.start, "NOTE", "a Character never equals a String in Java; mapc compares them");
    else if (left == TYPE_DECIMAL && right == TYPE_DECIMAL)
        comment(r, call->span.start, "NOTE", "equals tells 1.0 from 1.00 in Java, and not in mapc");
    else if (left != right && left <= TYPE_DECIMAL && right <= TYPE_DECIMAL)
        comment(r, call->span.start, "NOTE",
                "equals is false for numbers of two types in Java; mapc compares them");
}

/* In Talend these give null for null, or take it as a value. */
static bool passes_null(const char *name) {
    return has_word(
        ".equals .equalsIgnoreCase .contains .formatted StringHandling.* Relational.I* Relational.is* "
        "Objects.* globalMap.* String.format Boolean.parseBoolean Boolean.valueOf SQLike.* "
        "TalendString.talendTrim TalendString.unionString TalendDate.addDate TalendDate.setDate "
        "TalendDate.get* TalendDate.is* TalendDate.compareDate TalendDate.diffDate* TalendDate.TO_* "
        "TalendDate.ADD_TO_DATE",
        name);
}

static void mend_call(Repair *r, const Node *call, const Node *parent) {
    bool is_method = call->left && name_table_get(&r->types, place_of(call->left->span));
    const char *name = pool_printf("%s.%s",
                                   !call->left                           ? "mapc"
                                   : is_method || !call->left->name.text ? ""
                                                                         : call->left->name.text,
                                   call->name.text);
    const Node *only = call->arguments.count == 1 ? call->arguments.items[0] : NULL;
    if (is_method &&
        !(same_text(name, ".format") && only && same_text(span_text(only->span), JAVA_DATE_PATTERN)))
        assert_value(r, call->left);
    if (only && has_word("mapc.print String.valueOf", name)) {
        write_as_java_does(r, only, false);
        if (call->left && may_be_null(r, call) && !(parent && parent->op == OP_COALESCE))
            surround(r, call, "(", " ?? \"null\")");
    } else if (same_text(name, ".toString") && is_time(type_of(r, call->left)) &&
               !may_be_null(r, call->left)) {
        write_as_java_does(r, call->left, false);
    } else if (only && same_text(name, ".equals")) {
        mend_equals(r, call);
    } else if (has_word("TalendDate.diffDate*", name) && may_be_null(r, call)) {
        comment(r, call->span.start, "NOTE",
                "a null date counts as 1970 in Talend's diffDate, and gives null here");
    } else if (call->left && !passes_null(name)) {
        FOR_EACH (argument, call->arguments)
            assert_value(r, argument);
    }
}

static void mend_node(Repair *r, const Node *node, const Node *parent) {
    if (node->kind == NODE_BINARY) {
        mend_binary(r, node);
    } else if (node->kind == NODE_CALL) {
        mend_call(r, node, parent);
    } else if (node->kind == NODE_UNARY ||
               (node->kind == NODE_CAST &&
                has_word("int long float double short byte boolean", node->name.text))) {
        assert_value(r, node->value);
    } else if (node->kind == NODE_INDEX) {
        assert_value(r, node->left);
        assert_value(r, node->right);
    } else if (node->kind == NODE_NEW && !has_suffix(node->name.text, "Boolean")) {
        FOR_EACH (argument, node->arguments)
            assert_value(r, argument);
    }
}

static void mend_tree(Repair *r, const Node *node, const Node *parent) {
    Nodes children = node_children(node);
    size_t changes = r->changes.count;
    FOR_EACH (child, children)
        mend_tree(r, child, node);
    if (r->in_java[node->span.start] && r->in_java[node->span.end - 1] &&
        !memchr(r->text + node->span.start, *JAVA_END, node->span.end - node->span.start))
        mend_node(r, node, parent);
    if (node->condition && r->in_java[node->condition->span.start] && node->condition->kind != NODE_BINARY)
        assert_value(r, node->condition);
    if (r->changes.count > changes)
        name_table_put(&r->changed, place_of(node->span), node);
}

static void drop_parentheses(char *text, const Node *node) {
    if (!node || !node->parenthesized)
        return;
    size_t before = node->span.start, after = node->span.end + strspn(text + node->span.end, " ");
    while (before > 0 && text[--before] == ' ')
        continue;
    if (text[before] == '(' && text[after] == ')')
        text[before] = text[after] = ' ';
}

/* Blanks out the assertions and parentheses that say nothing. Gives the node that is left. */
static const Node *tidy(const Repair *r, char *text, const Node *node) {
    Nodes children = node_children(node);
    bool holds_values = IS_ONE_OF(node->kind, NODE_NAMED, NODE_VAR, NODE_COLUMN, NODE_ASSIGN, NODE_RETURN);
    FOR_EACH (child, children) {
        const Node *left = tidy(r, text, child);
        if ((holds_values && child == node->value) || (node->kind == NODE_CALL && child != node->left) ||
            (left->kind != NODE_NUMBER && !is_operation(left) && left->kind != NODE_LOOP))
            drop_parentheses(text, left);
    }
    bool is_idle =
        node->kind == NODE_ASSERT && is_scalar(type_of(r, node->value)) && !may_be_null(r, node->value);
    if (is_idle)
        text[node->span.end - 1] = ' ';
    return is_idle ? node->value : node;
}

static const char *tidied(const Repair *r) {
    char *text = pool_copy(r->source->text, r->source->size);
    FOR_EACH (statement, r->statements)
        tidy(r, text, statement);
    return text;
}

static int compare_insertions(const void *left, const void *right) {
    const Insertion *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->order > b->order) - (a->order < b->order);
}

static const char *with_insertions(const char *text, Insertions insertions) {
    if (insertions.count > 0)
        qsort(insertions.items, insertions.count, sizeof(Insertion), compare_insertions);
    Strings parts = {0};
    unsigned done = 0;
    FOR_EACH (insertion, insertions) {
        PUSH(parts, pool_copy(text + done, insertion.at - done));
        PUSH(parts, insertion.text);
        done = insertion.at;
    }
    PUSH(parts, text + done);
    return join_strings(parts, "");
}

/* The marks become blanks, so that every place stays where it is. */
static Repair begin_round(const char *path, const char *text) {
    size_t size = strlen(text);
    char *plain = pool_copy(text, size);
    Repair r = {.text = text, .in_java = pool_allocate(size + 1)};
    bool inside = false;
    for (size_t i = 0; i < size; i++) {
        r.in_java[i] = inside = text[i] == *JAVA_START || (inside && text[i] != *JAVA_END);
        if (text[i] > 0 && text[i] <= '\3')
            plain[i] = ' ';
    }
    r.source = source_of_text(path, plain, size);
    r.tokens = scan_source(r.source, &(Diagnostics){0}).tokens;
    return r;
}

static void mend(Repair *r, const Job *job) {
    FOR_EACH (typing, job->typings) {
        const Typing *earlier = name_table_get(&r->types, place_of(typing.node->span));
        if (typing.node->span.source == r->source && (!earlier || !earlier->type->nullable))
            name_table_put(&r->types, place_of(typing.node->span), &job->typings.items[typing_index]);
    }
    r->statements = parse_job(r->source, &(Diagnostics){0});
    FOR_EACH (statement, r->statements)
        mend_tree(r, statement, NULL);
    if (r->changes.count > 0)
        return;
    FOR_EACH (span, job->refused_nulls) {
        const Typing *typing = span.source == r->source ? name_table_get(&r->types, place_of(span)) : NULL;
        assert_value(r, typing ? typing->node : NULL);
    }
}

static void comment_on_errors(Repair *r, Diagnostics *diagnostics) {
    if (r->changes.count > 0)
        comment(r, r->changes.items[0].at, "UNCONVERTED", "this job has too many nested tests for null");
    if (diagnostics->error_count == 0)
        check_source(r->source, diagnostics);
    bool has_stubs = strstr(r->text, "// UNCONVERTED") != NULL;
    FOR_EACH (found, diagnostics->list)
        if (found.is_error &&
            !(has_stubs && found.span.source && has_prefix(span_text(found.span), STUB_CALL)))
            comment(r, found.span.source == r->source ? found.span.start : 0, "UNCONVERTED", found.message);
}

/* Each round checks the job anew, so it gives back its memory. */
const char *repaired(const char *path, const char *draft) {
    bool is_last = false;
    for (int round = 0; !is_last; round++) {
        mc_arena scratch = {0}, *outer = pool_divert(&scratch);
        Repair r = begin_round(path, draft);
        Diagnostics diagnostics = {0};
        const Job *job = check_job(r.source, &diagnostics);
        if (r.tokens.count > 0)
            mend(&r, job);
        is_last = r.changes.count == 0 || round == MAX_ROUNDS;
        if (is_last)
            comment_on_errors(&r, &diagnostics);
        const char *text =
            is_last ? with_insertions(tidied(&r), r.comments) : with_insertions(draft, r.changes);
        pool_divert(outer);
        draft = copy_text(text);
        mc_arena_free(&scratch);
    }
    return draft;
}
