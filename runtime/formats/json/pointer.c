#include "formats/json/pointer.h"

#include "formats/tree/plan.h"
#include "values/text.h"

static mc_text unescape(mc_arena *arena, const char *from, const char *end) {
    char *step = mc_arena_bytes(arena, (size_t)(end - from));
    size_t size = 0;
    for (; from < end; from++) {
        bool escaped = *from == '~' && from + 1 < end && (from[1] == '0' || from[1] == '1');
        step[size++] = (char)(escaped && from[1] == '1' ? '/' : *from);
        from += escaped;
    }
    return (mc_text){step, size};
}

mc_json_pointer mc_json_pointer_parse(mc_task *task, mc_arena *arena, mc_opt_text option) {
    mc_text text = option.value;
    if (text.size == 0 || (text.size == 1 && *text.data == '/'))
        return (mc_json_pointer){.text = MC_TEXT("/")};
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '/';
    if (*text.data != '/' || count >= MC_TREE_DEPTH_LIMIT) {
        mc_stop(task, MC_BAD_DATA, "record: %s is not a path such as \"/data/items\"",
                mc_show(task, text.data, text.size));
        return (mc_json_pointer){0};
    }
    mc_text *steps = mc_arena_allocate(arena, count * sizeof *steps);
    const char *at = text.data, *end = at + text.size;
    for (size_t i = 0; i < count; i++) {
        const char *start = ++at;
        while (at < end && *at != '/')
            at++;
        steps[i] = unescape(arena, start, at);
    }
    return (mc_json_pointer){mc_text_own(arena, text), steps, count};
}
