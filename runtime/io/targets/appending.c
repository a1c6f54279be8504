#include "io/targets/appending.h"

#include "base/memory.h"
#include "io/coding/encoding.h"
#include "io/input.h"
#include "values/text.h"
#include <string.h>

/* What an output that is appended to holds already, as UTF-8. */
typedef struct content {
    mc_text start;
    char last;
} content;

static char read_last_byte(mc_input_file *file, mc_task *task, char last) {
    enum { PIECE = 64 << 10 };
    if (file->size > 0) {
        mc_input_read_at(file, task, &last, 1, file->size - 1);
        return last;
    }
    char *piece = mc_reallocate(NULL, PIECE);
    for (size_t count; !task->failed && (count = mc_input_read(file, task, piece, PIECE)) > 0;)
        last = piece[count - 1];
    mc_free(piece);
    return last;
}

static content read_content(mc_task *task, const mc_output *output, const char *path, const char *encoding,
                            size_t start_size) {
    mc_input *input = mc_input_open_as(task, mc_output_content(task, output), path, encoding);
    mc_input_file *file = input ? mc_input_next_file(input, task) : NULL;
    content found = {.last = '\n'};
    if (file) {
        char *start = mc_arena_bytes(&task->arena, start_size);
        found.start = (mc_text){start, mc_input_read(file, task, start, start_size)};
    }
    if (found.start.size > 0 && !mc_output_follows_append(output))
        found.last = read_last_byte(file, task, found.start.data[found.start.size - 1]);
    size_t mark = mc_utf8_mark_size(found.start.data, found.start.size);
    if (mark > 0)
        found.start = (mc_text){found.start.data + mark, found.start.size - mark};
    mc_input_close(input);
    return found;
}

static mc_text without_line_end(mc_text text) {
    while (text.size > 0 && mc_is_line_end(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* The header's line may end in any way, or not at all. */
static void check_header(mc_task *task, const char *path, mc_text found, mc_text header) {
    mc_text wanted = without_line_end(header);
    if (wanted.size == 0 || (found.size >= wanted.size && memcmp(found.data, wanted.data, wanted.size) == 0 &&
                             (found.size == wanted.size || wanted.size == header.size ||
                              mc_is_line_end(found.data[wanted.size]))))
        return;
    size_t line = 0;
    while (line < found.size && !mc_is_line_end(found.data[line]))
        line++;
    mc_stop(task, MC_BAD_DATA, "cannot append to %s: its header is %s, and these rows have the header %s",
            path, mc_show(task, found.data, line), mc_show(task, wanted.data, wanted.size));
}

bool mc_continue_content(mc_task *task, const mc_output *output, const char *path, const char *encoding,
                         mc_buffer *header) {
    enum { READ_AHEAD = 256 };
    content found = read_content(task, output, path, encoding, header->size + READ_AHEAD);
    if (task->failed || found.start.size == 0)
        return false;
    check_header(task, path, found.start, (mc_text){header->data, header->size});
    bool uses_returns = header->size > 1 && header->data[header->size - 2] == '\r';
    header->size = 0;
    if (!mc_is_line_end(found.last))
        mc_buffer_append_string(header, uses_returns ? "\r\n" : "\n");
    return true;
}
