#include "formats/table/line_ends.h"

#include "values/text.h"
#include <string.h>

/* A window at a time, so that a file without LFs is not searched to its end for every line. */
static size_t first_line_size(mc_text text) {
    enum { WINDOW = 256 };
    for (size_t at = 0; at < text.size; at += WINDOW) {
        const char *start = text.data + at;
        size_t size = text.size - at < WINDOW ? text.size - at : WINDOW;
        const char *feed = memchr(start, '\n', size);
        const char *end = memchr(start, '\r', feed ? (size_t)(feed - start) : size);
        if (end || feed)
            return (size_t)((end ? end : feed) - text.data);
    }
    return text.size;
}

mc_text mc_take_line(mc_text *rest, bool has_cr) {
    const char *feed = has_cr ? NULL : memchr(rest->data, '\n', rest->size);
    mc_text line = {rest->data, feed ? (size_t)(feed - rest->data) : first_line_size(*rest)};
    size_t used = line.size + (line.size < rest->size);
    used += used < rest->size && line.data[used - 1] == '\r' && line.data[used] == '\n';
    *rest = (mc_text){rest->data + used, rest->size - used};
    return line;
}

size_t mc_whole_lines_size(mc_text text) {
    if (text.size == 0)
        return 0;
    const char *feed = memrchr(text.data, '\n', text.size);
    size_t size = feed ? (size_t)(feed - text.data) + 1 : 0;
    const char *last = size < text.size ? memrchr(text.data + size, '\r', text.size - size - 1) : NULL;
    return last ? (size_t)(last - text.data) + 1 : size;
}

size_t mc_last_lines_start(mc_text text, uint64_t count) {
    bool filled = false;
    for (size_t at = text.size; at > 0; at--) {
        char byte = text.data[at - 1];
        if (!mc_is_line_end(byte))
            filled = filled || !strchr(" \t,;|\x1A", byte);
        else if (filled && --count == 0)
            return at;
        else
            filled = false;
    }
    return 0;
}

mc_text mc_newline_option(mc_task *task, mc_opt_text option) {
    const mc_text newlines[] = {MC_TEXT("\n"), MC_TEXT("\r\n"), MC_TEXT("\r")};
    for (size_t i = 0; i < sizeof newlines / sizeof *newlines; i++)
        if (!option.present || mc_text_equals(option.value, newlines[i]))
            return newlines[i];
    mc_stop(task, MC_BAD_DATA, "`newline` is %s, but must be \"\\n\", \"\\r\\n\" or \"\\r\"",
            mc_show(task, option.value.data, option.value.size));
    return newlines[0];
}

bool mc_check_utf8(mc_task *task, mc_text record) {
    size_t valid = mc_utf8_valid_size(record.data, record.size);
    if (valid < record.size)
        mc_fail(task, "encoding",
                "byte %zu of the row (0x%02X) is not UTF-8; name the file's encoding, as in encoding: "
                "\"windows-1252\"",
                valid + 1, (unsigned char)record.data[valid]);
    return valid == record.size;
}
