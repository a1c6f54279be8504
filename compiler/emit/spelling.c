/* The job's text as C: strings, comments and identifiers, each escaped for where it lands. */
#include "emit/emitter.h"

#include "support/text.h"
#include <ctype.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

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

const char *comment_text(const char *text) {
    enum { MAX_SIZE = 84 };
    char *spelt = pool_allocate(MAX_SIZE + 16);
    char *out = spelt;
    size_t size = strlen(text), i = 0;
    while (i < size && out - spelt < MAX_SIZE) {
        size_t visible = visible_size(text + i, size - i);
        const char *previous = out > spelt ? out - 1 : " ";
        bool forms_token = (*previous == '*' && text[i] == '/') || (*previous == '/' && text[i] == '*') ||
                           (*previous == '?' && i > 1 && text[i - 2] == '?' && text[i] != ' ');
        if ((forms_token || !visible || text[i] == ' ') && *previous != ' ')
            *out++ = ' ';
        if (visible && text[i] != ' ')
            out = mempcpy(out, text + i, visible);
        i += visible ? visible : 1;
    }
    return i < size ? pool_printf("%s ...", spelt) : spelt;
}

const char *place_of(const Emitter *e, Span span) {
    if (!span.source)
        return NULL;
    return pool_printf("%s:%d", source_name(span.source, e->job->source), span_line_number(span));
}

/* A statement with a body is shown up to its brace, since each statement inside has its own comment. */
const char *excerpt(Span span) {
    enum { MAX_LOOK = 400 };
    const char *start = span.source->text + span.start;
    const char *text = pool_copy(start, span.end - span.start < MAX_LOOK ? span.end - span.start : MAX_LOOK);
    const char *brace = span.source->text[span.end - 1] == '}' ? strstr(text, " {") : NULL;
    return brace ? pool_copy(text, (size_t)(brace - text)) : text;
}

const char *placed_comment(const Emitter *e, Span span, const char *text) {
    if (!span.source)
        return NULL;
    return pool_printf("/* %s: %s */", comment_text(place_of(e, span)), comment_text(text));
}

const char *source_comment(const Emitter *e, Span span) {
    return span.source ? placed_comment(e, span, excerpt(span)) : NULL;
}

static bool is_reserved(const char *name) {
    static const char words[] = " alignas alignof asm assert auto bool break case char complex const "
                                "constexpr continue default do double else enum errno"
                                " extern false float for goto if inline int linux long main noreturn nullptr "
                                "offsetof register restrict return short signed"
                                " sizeof static static_assert stderr stdin stdout struct switch thread_local "
                                "true typedef typeof union unix unsigned void"
                                " volatile while math_errhandling timespec tm task stage step batch ";
    size_t size = strlen(name);
    return strstr(words, pool_printf(" %s ", name)) || (size > 2 && strcmp(name + size - 2, "_t") == 0);
}

/* Capitals alone could be a macro of the C library, so such a name is written in small letters. */
static const char *identifier(const char *name) {
    enum { MAX_SIZE = 60 };
    char *spelt = pool_allocate(MAX_SIZE + 1);
    size_t size = 0;
    bool has_small = strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    for (; *name && size < MAX_SIZE; name++) {
        if (isalnum((unsigned char)*name))
            spelt[size++] = (char)(has_small ? *name : tolower(*name));
        else if (size > 0 && spelt[size - 1] != '_')
            spelt[size++] = '_';
    }
    if (size == 0 || isdigit((unsigned char)spelt[0]) || strncasecmp(spelt, "mc_", 3) == 0 ||
        has_prefix(spelt, "PRI"))
        return pool_printf("name_%s", spelt);
    return is_reserved(spelt) ? pool_printf("%s_", spelt) : spelt;
}

static bool is_taken(const NameTable *first, const NameTable *second, const char *name) {
    return name_table_get(first, name) || name_table_get(second, name);
}

/* Numbers are mostly taken from 2 on without a gap, so doubling and halving finds the first free one. */
static const char *name_outside(const NameTable *first, const NameTable *second, const char *wanted) {
    const char *base = identifier(wanted);
    if (!is_taken(first, second, base))
        return base;
    size_t taken = 1, vacant = 2;
    for (; is_taken(first, second, pool_printf("%s_%zu", base, vacant)); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        size_t middle = taken + (vacant - taken) / 2;
        *(is_taken(first, second, pool_printf("%s_%zu", base, middle)) ? &taken : &vacant) = middle;
    }
    return pool_printf("%s_%zu", base, vacant);
}

const char *unique_name(NameTable *taken, const char *name) {
    name = name_outside(taken, taken, name);
    name_table_put(taken, name, name);
    return name;
}

const char *global_name(Emitter *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *name = name_outside(&e->global_names, &e->local_names, pool_vprintf(format, arguments));
    va_end(arguments);
    name_table_put(&e->global_names, name, name);
    return name;
}

const char *local_name(Emitter *e, const char *name) {
    name = name_outside(&e->body->in_scope, &e->global_names, name);
    name_table_put(&e->body->in_scope, name, name);
    name_table_put(&e->local_names, name, name);
    PUSH(e->body->names, name);
    return name;
}

const char *made_for(const Emitter *e, const char *role, const void *thing) {
    return name_table_get(&e->made, pool_printf("%s %p", role, thing));
}

const char *remember(Emitter *e, const char *role, const void *thing, const char *name) {
    name_table_put(&e->made, pool_printf("%s %p", role, thing), name);
    return name;
}
