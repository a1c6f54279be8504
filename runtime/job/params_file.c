/* The file of --params. A line may hold a secret, so no message shows one. Only in a .properties file is a
   backslash an escape, since in any other it is more likely part of a Windows path. */
#include "job/params.h"

#include "base/buffer.h"
#include "io/coding/encoding.h"
#include "io/input.h"
#include "io/path.h"
#include "io/path_index.h"
#include "values/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <unistr.h>

enum { LARGEST_FILE = 16 << 20 };

typedef struct scanner {
    mc_task *task;
    const char *at, *end;
    mc_origin line;
    bool escapes;
    mc_path_index seen; /* from a name to its value */
} scanner;

static bool at_line_end(const scanner *self) {
    return self->at == self->end || *self->at == '\n' || *self->at == '\r';
}

static bool at_one_of(const scanner *self, const char *characters) {
    return self->at < self->end && *self->at && strchr(characters, *self->at);
}

static void skip_blanks(scanner *self) {
    while (at_one_of(self, " \t\f"))
        self->at++;
}

static void next_line(scanner *self) {
    while (!at_line_end(self))
        self->at++;
    self->at += at_one_of(self, "\r");
    self->at += at_one_of(self, "\n");
    self->line++;
}

/* The four digits after \u, or -1. */
static long read_unit(scanner *self) {
    char digits[5] = "";
    for (int i = 0; i < 4; i++) {
        if (self->at == self->end || !isxdigit((unsigned char)*self->at))
            return -1;
        digits[i] = *self->at++;
    }
    return strtol(digits, NULL, 16);
}

static bool read_character(scanner *self, mc_buffer *out) {
    long point = read_unit(self);
    if (point >> 10 == 0xd800 >> 10 && self->end - self->at > 2 && memcmp(self->at, "\\u", 2) == 0) {
        self->at += 2;
        long low = read_unit(self);
        point = low >> 10 == 0xdc00 >> 10 ? 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff) : -1;
    }
    if (point < 0 || point >> 11 == 0xd800 >> 11)
        return false;
    out->size += (size_t)u8_uctomb((uint8_t *)mc_buffer_room(out, 4), (ucs4_t)point, 4);
    return true;
}

static void read_escape(scanner *self, mc_buffer *out) {
    static const char letters[] = "tnrf", meanings[] = "\t\n\r\f";
    if (at_line_end(self)) {
        next_line(self);
        skip_blanks(self);
        return;
    }
    bool is_letter = at_one_of(self, letters);
    char character = *self->at++;
    if (is_letter)
        mc_buffer_append(out, meanings + (strchr(letters, character) - letters), 1);
    else if (!isalnum((unsigned char)character))
        mc_buffer_append(out, &character, 1);
    else if (character != 'u' || !read_character(self, out))
        mc_stop(self->task, MC_BAD_USAGE,
                "a backslash starts no valid escape; in a .properties file, write it twice");
}

/* Up to one of `stops` or the line's end, without the blanks at its end. */
static mc_text read_text(scanner *self, const char *stops) {
    mc_buffer text = {0};
    size_t size = 0;
    while (!at_line_end(self) && !at_one_of(self, stops) && !self->task->failed) {
        bool blank = at_one_of(self, " \t\f");
        char character = *self->at++;
        if (character == '\\' && self->escapes)
            read_escape(self, &text);
        else
            mc_buffer_append(&text, &character, 1);
        size = blank ? size : text.size;
    }
    mc_text kept = {mc_arena_copy(&self->task->arena, text.data, size), size};
    mc_buffer_free(&text);
    return kept;
}

/* A # after a blank may start a comment or be text, so only quotes can tell. */
static mc_text unquote(mc_task *task, mc_text value) {
    bool opens = value.size > 1 && (*value.data == '"' || *value.data == '\'');
    const char *close = opens ? memchr(value.data + 1, *value.data, value.size - 1) : NULL;
    if (close) {
        mc_text rest =
            mc_text_without_blanks((mc_text){close + 1, (size_t)(value.data + value.size - close - 1)});
        if (rest.size == 0 || *rest.data == '#')
            return (mc_text){value.data + 1, (size_t)(close - value.data - 1)};
    }
    for (size_t i = 1; i < value.size; i++)
        if (value.data[i] == '#' && isblank((unsigned char)value.data[i - 1]))
            mc_stop(task, MC_BAD_USAGE,
                    "a # after a blank may be text or a comment; put the value in quotes");
    return value;
}

static void assign(scanner *self, mc_text name, mc_text value) {
    const mc_text *earlier = mc_path_index_find(&self->seen, name);
    if (earlier && !mc_text_equals(*earlier, value))
        mc_stop(self->task, MC_BAD_USAGE, "param %.*s has another value on an earlier line", (int)name.size,
                name.data);
    mc_path_index_put(&self->seen, name, mc_arena_copy(&self->task->arena, &value, sizeof value));
    if (!self->task->failed)
        mc_param_set(self->task, name, value, MC_FROM_FILE);
}

static void read_assignment(scanner *self) {
    static const char shell_word[] = "export ";
    if (!self->escapes && strncmp(self->at, shell_word, strlen(shell_word)) == 0 &&
        !strchr("=:; ", self->at[strlen(shell_word)]))
        self->at += strlen(shell_word);
    mc_text name = mc_text_without_blanks(read_text(self, self->escapes ? "=: \t" : "=:;"));
    skip_blanks(self);
    bool separated = at_one_of(self, "=:;");
    if (!separated && (!self->escapes || at_line_end(self)))
        mc_stop(self->task, MC_BAD_USAGE, "expected name=value");
    self->at += separated;
    skip_blanks(self);
    mc_text value = read_text(self, "");
    assign(self, name, self->escapes ? value : unquote(self->task, value));
}

static void read_lines(scanner *self) {
    for (; self->at < self->end && !self->task->failed; next_line(self)) {
        const char *start = self->at;
        while (!at_line_end(self))
            self->at++;
        size_t size = (size_t)(self->at - start);
        if (mc_utf8_valid_size(start, size) < size || memchr(start, '\0', size))
            mc_stop(self->task, MC_BAD_USAGE, "the file is in another encoding; save it as UTF-8");
        self->at = start;
        skip_blanks(self);
        if (!at_line_end(self) && !at_one_of(self, "#!;") && !self->task->failed)
            read_assignment(self);
        if (self->task->failed)
            mc_fault_from(self->task, self->line);
    }
}

static mc_buffer read_whole(mc_task *task, const char *path) {
    enum { PIECE = 64 << 10 };
    mc_buffer text = {0};
    mc_input *input = mc_input_open_as(task, path, path, NULL);
    mc_input_file *file = input ? mc_input_next_file(input, task) : NULL;
    for (size_t count = PIECE; file && count == PIECE && !task->failed; text.size += count) {
        count = mc_input_read(file, task, mc_buffer_room(&text, PIECE), PIECE);
        if (text.size + count > LARGEST_FILE)
            mc_stop(task, MC_BAD_USAGE, "%s is larger than 16 MiB, the limit for --params", path);
    }
    mc_input_close(input);
    return text;
}

void mc_params_read_file(mc_task *task, const char *path) {
    mc_buffer text = read_whole(task, path);
    const char *start = mc_buffer_string(&text);
    scanner self = {
        .task = task,
        .at = start + mc_utf8_mark_size(start, text.size),
        .end = start + text.size,
        .line = mc_origin_register(path) + 1,
        .escapes = mc_path_has_extension(path, ".properties"),
    };
    read_lines(&self);
    mc_path_index_free(&self.seen);
    mc_buffer_free(&text);
}
