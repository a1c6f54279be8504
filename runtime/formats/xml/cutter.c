#include "formats/xml/cutter.h"

#include "base/memory.h"
#include "base/settings.h"
#include "base/simd_base.h"
#include "formats/tree/plan.h"

typedef struct ancestor {
    size_t context_size; /* without its start tag */
    mc_xml_progress progress;
} ancestor;

struct mc_xml_cutter {
    mc_tree_window window;
    const mc_xml_record_path *records;
    size_t scanned, boundary; /* in the window */
    size_t depth_in_record;
    bool begun, ended;
    bool uncuttable; /* the root has closed or is the record, or the document is nested too deeply */
    mc_buffer context;
    size_t depth;
    ancestor ancestors[MC_TREE_DEPTH_LIMIT + 1];
};

void mc_xml_piece_free(mc_xml_piece *piece) {
    mc_buffer_free(&piece->context);
    mc_buffer_free(&piece->body);
}

mc_xml_cutter *mc_xml_cutter_new(mc_task *task, mc_reader *reader, mc_origin origin,
                                 const mc_xml_record_path *records) {
    mc_xml_cutter *cutter = mc_allocate(sizeof *cutter);
    cutter->records = records;
    cutter->ancestors[0].progress = MC_XML_AT_DOCUMENT;
    mc_tree_window_start(&cutter->window, task, reader, origin);
    return cutter;
}

void mc_xml_cutter_free(mc_xml_cutter *cutter) {
    if (!cutter)
        return;
    mc_buffer_free(&cutter->window.bytes);
    mc_buffer_free(&cutter->context);
    mc_free(cutter);
}

static const char *after(const char *at, const char *end, const char *mark) {
    const char *found = memmem(at, (size_t)(end - at), mark, strlen(mark));
    return found ? found + strlen(mark) : NULL;
}

/* A DOCTYPE counts as ending at its `[`, so that the declarations inside it are markup of their own. */
static const char *tag_end(const char *at, const char *end) {
    while (at < end) {
        mc_vector bytes = mc_vector_load(at);
        uint64_t found = mc_vector_mask(mc_vector_equals(bytes, '>') | mc_vector_equals(bytes, '[') |
                                        mc_vector_equals(bytes, '"') | mc_vector_equals(bytes, '\''));
        at += found ? __builtin_ctzll(found) + 1 : MC_VECTOR_SIZE;
        if (!found)
            continue;
        if (at[-1] == '>' || at[-1] == '[')
            return at;
        const char *closing_quote = memchr(at, at[-1], (size_t)(end - at));
        if (!closing_quote)
            return NULL;
        at = closing_quote + 1;
    }
    return NULL;
}

/* The end of the markup that starts at `at`, or NULL if that lies past `end`. */
static const char *markup_end(const char *at, const char *end) {
    if (at[1] == '?')
        return after(at + 2, end, "?>");
    if (memcmp(at, "<!--", 4) == 0)
        return after(at + 4, end, "-->");
    if (memcmp(at, "<![", 3) == 0)
        return after(at + 3, end, "]]>");
    return tag_end(at, end);
}

/* Each `<`, and the slash of each `/>`. */
static uint64_t marks_in_block(const char *data) {
    mc_block block = mc_block_load(data), next = mc_block_load(data + 1);
    MC_FOR_EACH_VECTOR (i)
        block.part[i] = mc_vector_equals(block.part[i], '<') |
                        (mc_vector_equals(block.part[i], '/') & mc_vector_equals(next.part[i], '>'));
    return mc_block_high(block);
}

/* Counts the tags of a record by their first two bytes, and stops at one that needs a closer look: the
   record's end tag, a tag that may be empty, or other markup. The tag that it stops at is not counted. */
static const char *pass_plain_tags(const char *at, const char *end, size_t *depth) {
    const char *tag = NULL;
    size_t before_tag = *depth, after_tag = *depth;
    for (const char *block = at; block < end; block += MC_BLOCK_SIZE)
        for (uint64_t marks = marks_in_block(block); marks; marks &= marks - 1) {
            const char *mark = block + __builtin_ctzll(marks);
            if (__builtin_expect(*mark == '/', 0)) {
                if (!tag)
                    continue;
                *depth = before_tag;
                return tag;
            }
            tag = mark;
            before_tag = after_tag;
            after_tag += 1 - 2 * (size_t)(mark[1] == '/');
            if ((after_tag == 0) | (mark[1] == '!') | (mark[1] == '?')) {
                *depth = before_tag;
                return tag;
            }
        }
    *depth = before_tag;
    return tag;
}

static void open_outside(mc_xml_cutter *cutter, const char *tag, const char *end) {
    size_t size = 1;
    while (tag + size < end - 1 && (uint8_t)tag[size] > ' ')
        size++;
    mc_xml_progress progress = mc_xml_enter(cutter->records, cutter->ancestors[cutter->depth].progress,
                                            mc_xml_local_name((mc_text){tag + 1, size - 1}));
    bool is_record = mc_xml_is_record(cutter->records, progress);
    if (is_record ? cutter->depth == 0 : cutter->depth == MC_TREE_DEPTH_LIMIT) {
        cutter->uncuttable = true;
    } else if (is_record) {
        cutter->depth_in_record = 1;
    } else {
        const char *start = cutter->depth == 0 ? cutter->window.bytes.data : tag;
        cutter->ancestors[++cutter->depth] = (ancestor){cutter->context.size, progress};
        mc_buffer_append(&cutter->context, start, (size_t)(end - start));
    }
}

static void take_markup(mc_xml_cutter *cutter, const char *tag, const char *end) {
    bool closes = tag[1] == '/', opens = !closes && tag[1] != '!' && tag[1] != '?' && end[-2] != '/';
    if (cutter->depth_in_record > 0)
        cutter->depth_in_record += (size_t)opens - closes;
    else if (opens)
        open_outside(cutter, tag, end);
    else if (closes && cutter->depth > 1)
        cutter->context.size = cutter->ancestors[cutter->depth--].context_size;
    else if (closes)
        cutter->uncuttable = true;
    if (cutter->depth > 0 && cutter->depth_in_record == 0 && !cutter->uncuttable)
        cutter->boundary = (size_t)(end - cutter->window.bytes.data);
}

static void scan(mc_xml_cutter *cutter) {
    const char *data = cutter->window.bytes.data, *at = data + cutter->scanned;
    const char *end = data + cutter->window.bytes.size;
    while (!cutter->uncuttable) {
        const char *tag = cutter->depth_in_record > 0 ? pass_plain_tags(at, end, &cutter->depth_in_record)
                                                      : memchr(at, '<', (size_t)(end - at));
        at = tag ? markup_end(tag, end) : NULL;
        if (!at) {
            cutter->scanned = (size_t)((tag ? tag : end) - data);
            return;
        }
        take_markup(cutter, tag, at);
    }
    cutter->scanned = cutter->window.bytes.size;
}

static size_t larger(size_t left, size_t right) {
    return left > right ? left : right;
}

/* A piece is at least as large as its context, and unfinished markup doubles with each read, so that the time
   spent on reading either again stays in proportion. */
static size_t next_read_size(const mc_xml_cutter *cutter) {
    size_t unfinished = cutter->window.bytes.size - cutter->scanned;
    size_t size = larger(cutter->context.size, unfinished);
    return larger(mc_current_settings.chunk_size,
                  size < MC_TREE_RECORD_LIMIT / 8 ? size : MC_TREE_RECORD_LIMIT / 8);
}

bool mc_xml_cut(mc_xml_cutter *cutter, mc_task *task, mc_xml_piece *piece) {
    mc_tree_window *window = &cutter->window;
    if (cutter->ended)
        return false;
    piece->context.size = 0;
    mc_buffer_append(&piece->context, cutter->context.data, cutter->context.size);
    mc_tree_window_borrow(window, &piece->body);
    cutter->boundary = 0;
    while (!window->ended && !cutter->boundary &&
           window->bytes.size <= MC_TREE_RECORD_LIMIT + MC_BLOCK_SIZE) {
        mc_tree_window_read(window, task, next_read_size(cutter));
        scan(cutter);
    }
    piece->first = !cutter->begun;
    piece->last = window->ended;
    piece->too_long = !window->ended && !cutter->boundary;
    piece->place = window->place;
    cutter->begun = true;
    cutter->ended = piece->last || piece->too_long;
    cutter->scanned -= cutter->boundary;
    mc_tree_window_take(window, &piece->body, cutter->ended ? window->bytes.size : cutter->boundary);
    return true;
}
