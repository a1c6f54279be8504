/* Prints a layout, putting the comments back between its tokens. */
#include "format/layout.h"

#include "base/buffer.h"
#include "support/text.h"
#include "syntax/literals.h"
#include <string.h>
#include <unistr.h>

typedef struct Comment {
    const char *text;
    int line_ends_before;
} Comment;

/* What the source has before a token, and where the token was printed. */
typedef struct Slot {
    VECTOR(Comment) above;  /* a line end follows these */
    VECTOR(Comment) beside; /* the token follows these on the same line */
    bool blank_line;        /* between the two kinds */
    bool must_break, spans_lines;
    int width; /* with the comments beside it, on their first line */
    int line, line_indent;
} Slot;

typedef struct Printer {
    Layout layout;
    Slot *slots;
    mc_buffer out;
    int line, column, line_indent;
    int last_break; /* the indentation at the last line end that the layout chose */
} Printer;

static int width_of(const char *text) {
    return (int)u8_mbsnlen((const uint8_t *)text, strcspn(text, "\r\n"));
}

static bool has_line_end(const char *text) {
    return strpbrk(text, "\r\n") != NULL;
}

/* Reading the gaps */

/* The most in a row: a line that held only a spare ';' or ',' was not blank. */
static int count_line_ends(const Source *source, unsigned from, unsigned to) {
    int run = 0, longest = 0;
    for (const char *at = source->text + from; at < source->text + to; at++) {
        run = *at == ';' || *at == ',' ? 0 : run + (*at == '\n' || (*at == '\r' && at[1] != '\n'));
        longest = run > longest ? run : longest;
    }
    return longest;
}

/* A line end has come: the comments so far do not share the token's line. */
static void move_above(Slot *slot, int line_ends) {
    if (line_ends == 0)
        return;
    FOR_EACH (comment, slot->beside)
        PUSH(slot->above, comment);
    slot->beside.count = 0;
    slot->blank_line = line_ends > 1;
}

static void measure(Slot *slot, const Piece *piece, bool follows_opener) {
    FOR_EACH (comment, slot->beside) {
        slot->width += slot->spans_lines ? 0 : width_of(comment.text) + 1;
        slot->spans_lines |= has_line_end(comment.text);
    }
    slot->width += slot->spans_lines ? 0 : width_of(piece->text);
    slot->spans_lines |= has_line_end(piece->text);
    slot->blank_line &= piece->gap.statement && !piece->gap.closes && *piece->text &&
                        (slot->above.count > 0 || !follows_opener);
    slot->must_break = piece->gap.always || slot->above.count > 0 || slot->blank_line;
}

static Slot *read_slots(Layout layout, Tokens comments) {
    Slot *slots = pool_allocate(layout.tokens.count * sizeof(Slot));
    size_t next = 0;
    unsigned end = 0;
    FOR_EACH (token, layout.tokens) {
        Slot *slot = &slots[token_index];
        const Source *source = token.span.source;
        bool is_last = token_index + 1 == layout.tokens.count;
        for (; next < comments.count && (is_last || comments.items[next].span.start < token.span.start);
             next++) {
            Span span = comments.items[next].span;
            int line_ends = count_line_ends(source, end, span.start);
            move_above(slot, line_ends);
            PUSH(slot->beside, (Comment){span_text(span), line_ends});
            /* A comment from inside a cast comes after it. */
            move_above(slot, source->text[span.start + 1] == '/');
            end = span.end > end ? span.end : end;
        }
        move_above(slot, is_last ? 1 : count_line_ends(source, end, token.span.start));
        measure(slot, &layout.pieces[token_index],
                token_index == 0 || layout.tokens.items[token_index - 1].kind == '{');
        end = token.span.end;
    }
    return slots;
}

/* Deciding */

/* Whether the tokens from `first` to the group's end, or to its next gap, fit with what must follow them. */
static bool fits(const Printer *printer, size_t first, const Group *group, bool one_item) {
    int column = printer->column + (one_item && printer->layout.pieces[first].gap.space);
    for (size_t i = first; i < printer->layout.tokens.count; i++) {
        const Gap *gap = &printer->layout.pieces[i].gap;
        const Slot *slot = &printer->slots[i];
        bool inside = i <= group->last;
        if (i > first) {
            if (inside ? one_item && gap->group == group : gap->group || slot->must_break)
                return true;
            if (slot->must_break)
                return false;
            column += gap->space;
        }
        column += slot->width;
        if (column > LINE_WIDTH || slot->spans_lines)
            return column <= LINE_WIDTH && !inside;
    }
    return true;
}

static void decide_groups(Printer *printer, size_t index) {
    for (Group *group = printer->layout.pieces[index].groups; group; group = group->next)
        group->broken =
            printer->slots[group->anchor].line != printer->line || !fits(printer, index, group, false);
}

static bool breaks_before(const Printer *printer, size_t index) {
    const Gap *gap = &printer->layout.pieces[index].gap;
    if (printer->slots[index].must_break)
        return true;
    bool empty_body = gap->closes && printer->layout.tokens.items[index - 1].kind == '{';
    return gap->group && gap->group->broken && !empty_body &&
           !(gap->fills && fits(printer, index, gap->group, true));
}

static int indent_before(const Printer *printer, size_t index) {
    const Gap *gap = &printer->layout.pieces[index].gap;
    if (gap->group)
        return printer->slots[gap->group->anchor].line_indent + gap->indent;
    return printer->last_break + (printer->layout.tokens.items[index - 1].kind == '}' ? 0 : CONTINUATION);
}

/* Writing */

static void put(Printer *printer, const char *text) {
    mc_buffer_append_string(&printer->out, text);
    printer->column += width_of(text);
}

static void end_line(Printer *printer) {
    mc_buffer *out = &printer->out;
    while (out->size > 0 && strchr(" \t\f", out->data[out->size - 1]))
        out->size--;
    if (out->size > 0)
        mc_buffer_append_string(out, "\n");
    printer->line++;
    printer->column = 0;
}

static void put_indent(Printer *printer, int indent) {
    mc_buffer_printf(&printer->out, "%*s", indent, "");
    printer->column += indent;
}

static void start_line(Printer *printer, int indent, bool after_blank_line) {
    end_line(printer);
    if (after_blank_line)
        end_line(printer);
    put_indent(printer, printer->line_indent = indent);
}

/* Later lines of a comment stay as they are, but that a column of stars is lined up. */
static void put_comment(Printer *printer, const char *text) {
    for (;;) {
        size_t size = strcspn(text, "\r\n");
        put(printer, pool_copy(text, size));
        if (!text[size])
            return;
        text += size + (text[size] == '\r' && text[size + 1] == '\n' ? 2 : 1);
        end_line(printer);
        if (text[strspn(text, " \t")] == '*') {
            text += strspn(text, " \t");
            put_indent(printer, printer->line_indent + 1);
        }
    }
}

static void put_text_block(Printer *printer, Span span) {
    put(printer, "\"\"\"");
    Strings lines = text_block_lines(span);
    FOR_EACH (line, lines) {
        end_line(printer);
        put_indent(printer, printer->line_indent + INDENT);
        put(printer, line);
    }
    put(printer, "\"\"\"");
}

static void put_comments_above(Printer *printer, size_t index, int indent) {
    const Gap *gap = &printer->layout.pieces[index].gap;
    bool follows_opener = index == 0 || printer->layout.tokens.items[index - 1].kind == '{';
    FOR_EACH (comment, printer->slots[index].above) {
        bool keeps_blank_line = gap->statement && (comment_index > 0 || !follows_opener);
        if (comment.line_ends_before > 0)
            start_line(printer, indent + (gap->closes ? INDENT : 0),
                       keeps_blank_line && comment.line_ends_before > 1);
        else if (printer->column > 0)
            put(printer, " ");
        put_comment(printer, comment.text);
    }
}

static void put_gap(Printer *printer, size_t index) {
    const Gap *gap = &printer->layout.pieces[index].gap;
    if (breaks_before(printer, index)) {
        int indent = indent_before(printer, index);
        put_comments_above(printer, index, indent);
        start_line(printer, indent, printer->slots[index].blank_line);
        printer->last_break = gap->group ? indent : printer->last_break;
    } else if (gap->space) {
        put(printer, " ");
    }
}

static void put_token(Printer *printer, size_t index) {
    Slot *slot = &printer->slots[index];
    const char *text = printer->layout.pieces[index].text;
    slot->line = printer->line;
    slot->line_indent = printer->line_indent;
    decide_groups(printer, index);
    FOR_EACH (comment, slot->beside) {
        put_comment(printer, comment.text);
        put(printer, " ");
    }
    if (has_line_end(text))
        put_text_block(printer, printer->layout.tokens.items[index].span);
    else
        put(printer, text);
}

const char *print_layout(Layout layout, Tokens comments) {
    Printer printer = {.layout = layout, .slots = read_slots(layout, comments)};
    for (size_t i = 0; i < layout.tokens.count; i++) {
        put_gap(&printer, i);
        put_token(&printer, i);
    }
    return take_text(&printer.out);
}
