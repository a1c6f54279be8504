#include "formats/table/header.h"

#include "values/text.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unicase.h>
#include <unistr.h>

/* A column under its key. Sorted, so that wide tables are matched quickly. */
typedef struct mc_header_key {
    mc_text key;
    size_t column;
} column_key;

static const uint32_t no_field = UINT32_MAX;

static bool is_ignored(ucs4_t character) {
    return character <= ' ' || character == '_' || character == '-' || character == 0xA0 ||
           character == 0x200B || character == 0x202F || character == 0x3000 || character == 0xFEFF;
}

mc_text mc_header_key(mc_task *task, mc_text name) {
    enum { GROWTH = 3 }; /* a broken byte becomes U+FFFD */
    char *key = mc_arena_room(&task->arena, GROWTH * name.size + 4), *out = key;
    for (size_t at = 0; at < name.size;) {
        ucs4_t character;
        at += (size_t)u8_mbtouc(&character, (const uint8_t *)name.data + at, name.size - at);
        if (character == 0xDF) /* the capitals of ß are SS */
            out = mc_text_copy(out, MC_TEXT("ss"));
        else if (!is_ignored(character))
            out += u8_uctomb((uint8_t *)out, uc_tolower(uc_toupper(character)), 4);
    }
    return mc_text_claim(task, out);
}

static mc_text name_of(const mc_tabular *table, size_t column) {
    return mc_text_of(mc_field_external_name(table->columns[column].field));
}

static int compare_keys(const void *left, const void *right) {
    return mc_text_compare(((const column_key *)left)->key, ((const column_key *)right)->key);
}

static column_key *sorted_keys(mc_task *task, const mc_tabular *table) {
    column_key *keys = mc_arena_allocate(&task->arena, table->column_count * sizeof *keys);
    for (size_t i = 0; i < table->column_count; i++)
        keys[i] = (column_key){mc_header_key(task, name_of(table, i)), i};
    qsort(keys, table->column_count, sizeof *keys, compare_keys);
    return keys;
}

static void bind(mc_header *header, size_t column, uint32_t field) {
    if (header->fields[column] == no_field) {
        header->fields[column] = field;
        header->found++;
    } else if (!header->ambiguous) {
        header->ambiguous = column + 1;
        header->rival = field;
    }
}

/* Where the schema itself has names that differ only in what keys ignore, the exact spelling decides. */
static void match(mc_task *task, const mc_header_search *search, mc_header *header, uint32_t field) {
    const mc_tabular *table = search->table;
    column_key wanted = {.key = mc_header_key(task, header->names[field])};
    const column_key *first =
        bsearch(&wanted, search->keys, table->column_count, sizeof wanted, compare_keys);
    if (!first)
        return;
    const column_key *end = first + 1;
    while (first > search->keys && compare_keys(first - 1, &wanted) == 0)
        first--;
    while (end < search->keys + table->column_count && compare_keys(end, &wanted) == 0)
        end++;
    bool exact = false;
    for (const column_key *each = first + 1; each < end; each++)
        exact |= !mc_text_equals(name_of(table, each->column), name_of(table, first->column));
    for (const column_key *each = first; each < end; each++)
        if (!exact ||
            mc_text_equals(name_of(table, each->column), mc_text_without_blanks(header->names[field])))
            bind(header, each->column, field);
}

const mc_header *mc_header_try(mc_task *task, mc_header_search *search, const mc_text *names,
                               size_t name_count, mc_origin origin, int way) {
    size_t column_count = search->table->column_count;
    if (!search->keys)
        search->keys = sorted_keys(task, search->table);
    mc_header *header = mc_arena_allocate(&task->arena, sizeof *header);
    *header = (mc_header){.origin = origin,
                          .names = names,
                          .name_count = name_count,
                          .way = way,
                          .fields = mc_arena_allocate(&task->arena, column_count * sizeof(uint32_t)),
                          .earlier = search->tried};
    search->tried = header;
    memset(header->fields, 0xFF, column_count * sizeof(uint32_t));
    mc_arena_mark mark = mc_arena_here(&task->arena);
    for (uint32_t field = 0; field < name_count; field++)
        match(task, search, header, field);
    mc_arena_release(&task->arena, mark);
    while (header->lacking < column_count && header->fields[header->lacking] != no_field)
        header->lacking++;
    return header->found == column_count ? header : NULL;
}

static const char *show(mc_task *task, mc_text text) {
    return mc_show(task, text.data, text.size);
}

bool mc_header_accept(mc_task *task, const mc_header_search *search, const mc_header *header) {
    const mc_tabular *table = search->table;
    if (header->ambiguous) {
        uint32_t field = header->fields[header->ambiguous - 1];
        mc_stop(task, MC_BAD_DATA,
                "two columns of the header fit the name %s: %s (column %u) and %s (column %u)",
                show(task, name_of(table, header->ambiguous - 1)), show(task, header->names[field]),
                field + 1, show(task, header->names[header->rival]), header->rival + 1);
        mc_fault_from(task, header->origin);
        return false;
    }
    for (const mc_header *above = search->tried; above; above = above->earlier)
        if (above->origin < header->origin && above->way == header->way &&
            above->name_count == header->name_count && 2 * above->found >= table->column_count) {
            mc_stop(
                task, MC_BAD_DATA,
                "this line looks like a misspelt header, as it lacks %s; the full header is on line %" PRId64
                ", and if nothing above it is data, add skip: %" PRId64,
                show(task, name_of(table, above->lacking)), mc_origin_line(header->origin),
                mc_origin_line(header->origin) - 1);
            mc_fault_from(task, above->origin);
            return false;
        }
    return true;
}

/* The most names found, then the most fields, then the first. */
static const mc_header *nearest(const mc_header_search *search) {
    const mc_header *best = search->tried;
    for (const mc_header *each = best; each; each = each->earlier)
        if (each->found > best->found || (each->found == best->found && each->name_count >= best->name_count))
            best = each;
    return best;
}

static void append_item(mc_task *task, mc_buffer *list, mc_text item) {
    enum { LIST_LIMIT = 300 };
    if (list->size >= LIST_LIMIT)
        return;
    mc_buffer_printf(list, "%s%s", list->size ? ", " : "", show(task, item));
    if (list->size >= LIST_LIMIT)
        mc_buffer_append_string(list, ", ...");
}

const char *mc_unsplit_advice(mc_text row) {
    for (const char *separator = ",;\t|"; *separator && row.size; separator++)
        if (memchr(row.data, *separator, row.size))
            return "; it was read as one field, so either `separator` is wrong or the whole line is in "
                   "quotes";
    return "";
}

static const char *advice(const mc_header *header) {
    for (size_t i = 0; i < header->name_count; i++) {
        mc_text name = header->names[i];
        if (mc_utf8_valid_size(name.data, name.size) < name.size ||
            (name.size && memchr(name.data, 0, name.size)))
            return "; the line is not UTF-8 text, so name the file's `encoding`";
    }
    const char *unsplit = header->name_count == 1 ? mc_unsplit_advice(header->names[0]) : "";
    return *unsplit || header->found ? unsplit : "; if the file has no header, add header: false";
}

void mc_header_give_up(mc_task *task, const mc_header_search *search, mc_origin file) {
    const mc_header *header = nearest(search);
    if (!header) {
        mc_stop(task, MC_BAD_DATA, "the file is empty, so it has no header");
        mc_fault_from(task, file - (mc_origin)mc_origin_line(file));
        return;
    }
    mc_buffer lacking = {0}, present = {0};
    for (size_t i = 0; i < search->table->column_count; i++)
        if (header->fields[i] == no_field)
            append_item(task, &lacking, name_of(search->table, i));
    for (size_t i = 0; i < header->name_count; i++)
        append_item(task, &present, header->names[i]);
    mc_stop(task, MC_BAD_DATA, "missing column%s %s: the line most like a header has %s%s",
            search->table->column_count - header->found > 1 ? "s" : "", mc_buffer_string(&lacking),
            mc_buffer_string(&present), advice(header));
    mc_fault_from(task, header->origin);
    mc_buffer_free(&lacking);
    mc_buffer_free(&present);
}
