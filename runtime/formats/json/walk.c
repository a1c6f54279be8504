#include "formats/json/walk.h"

#include "values/print.h"
#include "values/text.h"

void mc_json_walk_start(mc_json_walk *walk, mc_tree_window *window, const mc_json_pointer *pointer) {
    walk->window = window;
    walk->pointer = pointer;
    walk->scanner = (mc_json_scanner){.one_line = walk->scanner.one_line};
    walk->at = walk->depth = walk->matched = walk->path_size = walk->arrays.count = walk->objects.count = 0;
    walk->arrived = walk->has_content = false;
}

static const char *here(const mc_json_walk *walk) {
    return walk->window->bytes.data + walk->at;
}

static void report(mc_json_walk *walk, mc_task *task) {
    const mc_buffer *bytes = &walk->window->bytes;
    mc_json_stop(&walk->scanner, task, (mc_text){bytes->data, bytes->size}, walk->window->place);
}

static bool read_more(mc_json_walk *walk, mc_task *task) {
    mc_tree_window *window = walk->window;
    mc_tree_window_drop(window, walk->at);
    walk->at = 0;
    if (window->bytes.size > MC_TREE_RECORD_LIMIT)
        mc_tree_refuse_long_record(task, window->place.origin);
    else
        mc_tree_window_read_more(window, task);
    return !task->failed;
}

int mc_json_walk_peek(mc_json_walk *walk, mc_task *task) {
    const mc_tree_window *window = walk->window;
    do {
        walk->at = (size_t)(mc_json_skip_blanks(&walk->scanner, here(walk)) - window->bytes.data);
        if (walk->at < window->bytes.size)
            return (uint8_t)*here(walk);
    } while (!window->ended && read_more(walk, task));
    return MC_JSON_END;
}

size_t mc_json_walk_measure(mc_json_walk *walk, mc_task *task) {
    const mc_tree_window *window = walk->window;
    do {
        const char *limit = window->bytes.data + window->bytes.size;
        const char *end = mc_json_skip_value(&walk->scanner, here(walk), walk->depth);
        if (end && (end < limit || window->ended))
            return (size_t)(end - here(walk));
        if (!end && (window->ended || !mc_json_broke_near(&walk->scanner, limit))) {
            report(walk, task);
            return 0;
        }
    } while (read_more(walk, task));
    return 0;
}

static void stop_here(mc_json_walk *walk, mc_task *task, const char *cause) {
    mc_json_break(&walk->scanner, here(walk), cause);
    report(walk, task);
}

/* Passes a scalar and gives its size. */
static size_t pass_token(mc_json_walk *walk, mc_task *task) {
    size_t size = mc_json_walk_measure(walk, task), valid = mc_utf8_valid_size(here(walk), size);
    walk->at += valid;
    if (valid < size)
        stop_here(walk, task, "the text is not UTF-8; name its `encoding`");
    return size;
}

static void take_step(mc_json_walk *walk, mc_text step) {
    const mc_json_pointer *pointer = walk->pointer;
    size_t above = walk->depth - 1;
    walk->path_size = mc_tree_path_extend(walk->path, walk->levels[above].path_size, step);
    if (walk->matched == above && above < pointer->count && mc_text_equals(pointer->steps[above], step))
        walk->matched++;
}

static void pass_key(mc_json_walk *walk, mc_task *task) {
    if (mc_json_walk_peek(walk, task) != '"') {
        stop_here(walk, task, "expected a key in double quotes");
        return;
    }
    size_t size = pass_token(walk, task);
    if (task->failed)
        return;
    mc_arena_mark mark = mc_arena_here(&task->arena);
    mc_text key;
    mc_json_unquote(&task->arena, NULL, here(walk) - size, &key);
    take_step(walk, key);
    mc_arena_release(&task->arena, mark);
    if (mc_json_walk_peek(walk, task) == ':')
        walk->at++;
    else
        stop_here(walk, task, "expected ':'");
}

/* Moves up to the value of the next item. Off the pointer's way, only an array's first has a path. */
static void begin_item(mc_json_walk *walk, mc_task *task) {
    mc_json_level *level = &walk->levels[walk->depth - 1];
    walk->has_content = true;
    if (walk->matched >= walk->depth)
        walk->matched = walk->depth - 1;
    if (level->closer == '}') {
        pass_key(walk, task);
    } else if (level->index == 0 || walk->matched == walk->depth - 1) {
        char digits[MC_PRINT_ROOM];
        take_step(walk, (mc_text){digits, (size_t)(mc_print_unsigned(digits, level->index) - digits)});
    }
    if (level->closer == ']' && level->index++ > 0 && walk->matched < walk->depth)
        walk->path_size = MC_TREE_PATH_SIZE;
}

/* True if an item follows. */
static bool open_container(mc_json_walk *walk, mc_task *task, bool is_array) {
    if (walk->depth == MC_TREE_DEPTH_LIMIT) {
        mc_json_break_depth(&walk->scanner, here(walk));
        report(walk, task);
        return false;
    }
    if (!walk->arrived)
        mc_tree_paths_add(is_array ? &walk->arrays : &walk->objects, walk->depth ? walk->path : "/",
                          walk->depth ? walk->path_size : 1);
    char closer = is_array ? ']' : '}';
    walk->at++;
    if (mc_json_walk_peek(walk, task) == closer) {
        walk->at++;
        return false;
    }
    walk->levels[walk->depth++] = (mc_json_level){.closer = closer, .path_size = (uint8_t)walk->path_size};
    return true;
}

/* After a value, closes what ends there. True if an item follows. */
static bool pass_separator(mc_json_walk *walk, mc_task *task) {
    for (; walk->depth > 0 && !task->failed; walk->depth--) {
        int next = mc_json_walk_peek(walk, task);
        char closer = walk->levels[walk->depth - 1].closer;
        if (next != ',' && next != closer) {
            mc_json_break_item(&walk->scanner, here(walk), closer);
            report(walk, task);
        }
        walk->at++;
        if (next == ',')
            return true;
    }
    return false;
}

static void end_document(mc_json_walk *walk, mc_task *task) {
    int next = mc_json_walk_peek(walk, task);
    if (next != MC_JSON_END)
        stop_here(walk, task,
                  next == '{' && !walk->scanner.one_line ? "a second document starts (jsonl reads one a line)"
                                                         : "more follows the end of the document");
    else if (!walk->arrived && walk->has_content)
        mc_tree_paths_fail(walk->arrays.count ? &walk->arrays : &walk->objects, task, walk->pointer->text);
}

bool mc_json_walk_on(mc_json_walk *walk, mc_task *task) {
    for (bool at_value = !walk->arrived; !task->failed; at_value = true) {
        int next = at_value ? mc_json_walk_peek(walk, task) : MC_JSON_END;
        if (at_value && walk->depth == walk->pointer->count && walk->matched == walk->depth) {
            if (walk->arrived)
                stop_here(walk, task, "the key that `record` names occurs more than once");
            walk->arrived = true;
            return !task->failed;
        }
        bool opens = next == '[' || next == '{';
        if (at_value && !opens)
            walk->has_content |= pass_token(walk, task) > 0;
        if ((opens && open_container(walk, task, next == '[')) || pass_separator(walk, task)) {
            begin_item(walk, task);
        } else if (!task->failed) {
            end_document(walk, task);
            break;
        }
    }
    return false;
}
