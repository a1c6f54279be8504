/* The job's text in C's strings and comments, escaped for where it lands. */
#include "emit/emitter.h"

#include "support/text.h"
#include "syntax/tokens.h"
#include <string.h>
#include <unictype.h>
#include <unistr.h>

enum { COMMENT_WIDTH = 104 };

/* Letters and the like stay readable. Whatever could hide or reorder code for an auditor does not. */
static size_t visible_size(const char *text, size_t size) {
    ucs4_t character;
    int length = u8_mbtoucr(&character, (const uint8_t *)text, size);
    const uint32_t visible =
        UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_N | UC_CATEGORY_MASK_P | UC_CATEGORY_MASK_S;
    return length > 0 && (character == ' ' || uc_is_general_category_withtable(character, visible))
               ? (size_t)length
               : 0;
}

const char *c_string(const char *text, size_t size) {
    char *spelt = pool_allocate(size * 4 + 3);
    char *out = spelt;
    *out++ = '"';
    for (size_t i = 0; i < size;) {
        static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
        const char *known = text[i] ? strchr(escaped, text[i]) : NULL;
        bool trigraph = text[i] == '?' && i > 0 && text[i - 1] == '?';
        size_t visible = known || trigraph ? 0 : visible_size(text + i, size - i);
        if (visible)
            out = mempcpy(out, text + i, visible);
        else if (known || trigraph)
            out += sprintf(out, "\\%c", known ? letters[known - escaped] : '?');
        else
            out += sprintf(out, "\\%03o", (unsigned char)text[i]);
        i += visible ? visible : 1;
    }
    *out = '"';
    return spelt;
}

const char *quoted(const char *text) {
    if (!text)
        return "NULL";
    const char *spelt = c_string(text, strlen(text));
    return strlen(text) > MAX_C_STRING ? pool_printf("__extension__ %s", spelt) : spelt;
}

static void append_visibly(mc_buffer *out, const char *text, size_t size) {
    for (const char *end = text + size; text < end;) {
        ucs4_t character;
        size_t length = (size_t)u8_mbtouc(&character, (const uint8_t *)text, (size_t)(end - text));
        if (visible_size(text, length))
            mc_buffer_append(out, text, length);
        else if (character == '\t')
            mc_buffer_append_string(out, " ");
        else
            mc_buffer_printf(out, "<U+%04X>", character);
        text += length;
    }
}

const char *comment_text(const char *text) {
    mc_buffer out = {0};
    append_visibly(&out, text, strlen(text));
    return take_text(&out);
}

const char *place_of(const Emitter *e, Span span) {
    if (!span.source)
        return NULL;
    return pool_printf("%s:%d", source_name(span.source, e->job->source), span_line_number(span));
}

const char *place_comment(const Emitter *e, Span span) {
    return span.source ? pool_printf("// %s", comment_text(place_of(e, span))) : NULL;
}

/* Later lines keep their indentation, counted from that of the first. */
const char *placed_comment(const Emitter *e, Span span, const char *text) {
    if (!span.source)
        return NULL;
    mc_buffer out = {0};
    const char *heading = place_comment(e, span);
    bool fits = strlen(heading) + strcspn(text, "\r\n") <= COMMENT_WIDTH;
    mc_buffer_printf(&out, fits ? "%s: " : "%s:\n//   ", heading);
    size_t margin = strpbrk(text, "\r\n") ? strspn(span.source->text + span_line(span).start, " \t") : 0;
    for (;;) {
        size_t size = strcspn(text, "\r\n");
        append_visibly(&out, text, size);
        if (!text[size])
            return take_text(&out);
        text += size + strspn(text + size, "\r\n");
        size_t indent = strspn(text, " \t");
        text += indent < margin ? indent : margin;
        mc_buffer_append_string(&out, "\n//   ");
    }
}

static Tokens tokens_of(Emitter *e, const Source *source) {
    Tokens *tokens = name_table_get(&e->tokens, address_key(source));
    if (!tokens) {
        tokens = NEW(Tokens);
        *tokens = scan_source(source, &(Diagnostics){0}).tokens;
        name_table_put(&e->tokens, address_key(source), tokens);
    }
    return *tokens;
}

/* A body is left out, since each statement inside it has its own comment. */
const char *source_comment(Emitter *e, Span span) {
    if (!span.source)
        return NULL;
    bool may_have_body = span.end > span.start && span.source->text[span.end - 1] == '}';
    return placed_comment(e, span,
                          span_text(may_have_body ? statement_head(tokens_of(e, span.source), span) : span));
}
