/* The shape of the tree, and the formatter's properties on jobs whose layout is scrambled. */
#include "base/buffer.h"
#include "format/format.h"
#include "syntax/parse.h"
#include "syntax/tokens.h"

#include <stdint.h>
#include <string.h>

enum { ROUNDS = 150 };

static int failures;

static const Source *source_of(const char *text) {
    return source_of_text("job.map", text, strlen(text));
}

static void expect(bool holds, const char *what, const char *text) {
    if (!holds) {
        fprintf(stderr, "%s:\n%s\n", what, text);
        failures++;
    }
}

/* Shapes */

static const char *label(const Node *node) {
    if (node->op != OP_NONE)
        return operator_spelling(node->op);
    switch (node->kind) {
    case NODE_CAST:
        return pool_printf("cast:%s", node->name.text);
    case NODE_CALL:
        return pool_printf("call:%s", node->name.text);
    case NODE_CONDITIONAL:
        return "?";
    case NODE_TRY:
        return "try";
    case NODE_ASSERT:
        return "assert";
    case NODE_INDEX:
        return "index";
    case NODE_LOOP:
        return "loop";
    default:
        return node->name.text ? node->name.text : node->text ? node->text : "_";
    }
}

static const char *shape(const Node *node) {
    Nodes children = node_children(node);
    Strings parts = {0};
    PUSH(parts, label(node));
    FOR_EACH (child, children)
        PUSH(parts, shape(child));
    return children.count ? pool_printf("(%s)", join_strings(parts, " ")) : label(node);
}

static void check_shapes(void) {
    static const char *const cases[][2] = {
        {"a + b * c - d", "(- (+ a (* b c)) d)"},
        {"a | b ^ c & d == e < f << g", "(| a (^ b (& c (== d (< e (<< f g))))))"},
        {"a ?? b || c && d ? e : f ? g : h", "(? (?? a (|| b (&& c d))) e (? f g h))"},
        {"try a ? b : c else d ?? e", "(try (? a b c) (?? d e))"},
        {"a + 1 in b == c", "(== (in (+ a 1) b) c)"},
        {"a != b", "(!= a b)"},
        {"a! == b", "(== (assert a) b)"},
        {"a!==b", "(== (assert a) b)"},
        {"!a.b!.c()[0]", "(! (index (call:c (assert (b a))) 0))"},
        {"(int) -a.b * c", "(* (cast:int (- (b a))) c)"},
        {"(java.util.Date) a", "(cast:java.util.Date a)"},
        {"(total) - a", "(- total a)"},
        {"(row.date) - a", "(- (date row) a)"},
        {"(java.lang.Math.PI) - a", "(- (PI (Math (lang java))) a)"},
        {"first(date) - a", "(- (call:first date) a)"},
        {"(date) == a", "(== date a)"},
        {"a.null.if.new", "(new (if (null a)))"},
        {"f(null: 1, order: order,)", "(call:f (null 1) (order order))"},
        {"a ? null : b", "(? a _ b)"},
        {"join(a for a in order where (bool) b, c)", "(call:join (loop a (a order) (_ (cast:bool b))) c)"},
        {"größe + $1 + `a b`", "(+ (+ größe $1) a b)"},
        {"0xFF_FFL + 1_0.5e-3f + .5 + 1. + 017 + 0b1", "(+ (+ (+ (+ (+ 0xFFFFL 10.5e-3f) .5) 1.) 017) 0b1)"},
        {"\"\\t\\s\\\"\\\\\\101\\477\\u00e9\\uuD83D\\uDE00\"", "\t \"\\A'7é😀"},
        {"\"\"\" \r\n    a \"b\"  \r\n\r\n      c\\\r\n    d\\s\r\n   \"\"\"", " a \"b\"\n\n   c d \n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Diagnostics diagnostics = {0};
        const Node *node = parse_expression(source_of(cases[i][0]), &diagnostics);
        const char *found = node ? shape(node) : "an error";
        expect(strcmp(found, cases[i][1]) == 0, pool_printf("found %s for", found), cases[i][0]);
    }
}

/* Formatting */

static size_t pick(size_t count) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % count;
}

/* Random blanks part the tokens, and one token in `odds` gets comments or blank lines too. */
static const char *scramble(Tokens tokens, size_t odds) {
    static const char *const blanks[] = {" ", "\t", "\n", "\r\n", "   "};
    static const char *const notes[] = {"// note\n", "/* note */", "\n\n", "\n// note\n",
                                        "/* note\n * more */"};
    mc_buffer text = {0};
    FOR_EACH (token, tokens) {
        mc_buffer_append_string(&text, blanks[pick(5)]);
        while (odds && pick(odds) == 0)
            mc_buffer_append_string(&text, notes[pick(5)]);
        mc_buffer_append_string(&text, span_text(token.span));
    }
    const char *scrambled = pool_copy(text.data, text.size);
    mc_buffer_free(&text);
    return scrambled;
}

static const char *formatted(const char *text) {
    Diagnostics diagnostics = {0};
    const char *result = format_job(source_of(text), &diagnostics);
    print_diagnostics(&diagnostics, stderr);
    return result ? result : "";
}

static size_t count_comments(const char *text) {
    return scan_source(source_of(text), &(Diagnostics){0}).comments.count;
}

static void check_formatting(const char *name) {
    const Source *source = source_read(pool_printf("%s/tests/fuzz/seeds/job/%s", PROJECT_FOLDER, name));
    Diagnostics diagnostics = {0};
    Nodes job = parse_job(source, &diagnostics);
    Tokens tokens = scan_source(source, &diagnostics).tokens;
    expect(job.count > 0 && strcmp(formatted(source->text), source->text) == 0, "not in the standard layout",
           name);
    const char *canonical = formatted(scramble(tokens, 0));
    for (size_t round = 0; round < ROUNDS && failures == 0; round++) {
        const char *plain = scramble(tokens, 0), *noisy = scramble(tokens, 2 + round),
                   *once = formatted(noisy);
        expect(strcmp(formatted(plain), canonical) == 0, "blanks changed the layout", plain);
        expect(same_nodes(job, parse_job(source_of(once), &diagnostics)), "the tree changed", noisy);
        expect(count_comments(once) == count_comments(noisy), "a comment was lost", noisy);
        expect(strcmp(formatted(once), once) == 0, "a second run changed", once);
    }
}

int main(void) {
    check_shapes();
    static const char *const seeds[] = {"declarations.map", "flows.map", "steps.map"};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        check_formatting(seeds[i]);
        pool_reset();
    }
    return failures > 0;
}
