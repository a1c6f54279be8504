#include "formats/xlsx/originals.h"

#include "base/memory.h"
#include "formats/xlsx/spelling.h"
#include "io/path.h"
#include "io/path_index.h"
#include "values/text.h"

static mc_path_index by_key; /* of mc_buffer: the names of its sheets, each with a NUL */

void mc_xlsx_note_original(const char *path, const mc_xlsx_book *book) {
    char *key = mc_path_resolve(path);
    if (!key)
        return;
    mc_buffer *names = mc_path_index_find(&by_key, mc_text_of(key));
    if (names)
        mc_free(key);
    else
        mc_path_index_put(&by_key, mc_text_of(key), names = mc_allocate(sizeof *names));
    names->size = 0;
    for (size_t i = 0; i < book->sheet_count; i++)
        mc_buffer_append(names, book->sheets[i].name, strlen(book->sheets[i].name) + 1);
}

static bool holds(const mc_xlsx_draft *sheets, const char *name) {
    while (sheets && !mc_xlsx_same_name(mc_text_of(sheets->name), mc_text_of(name)))
        sheets = sheets->next;
    return sheets != NULL;
}

void mc_xlsx_protect_original(mc_task *task, const char *key, const mc_output *output,
                              const mc_xlsx_draft *sheets) {
    const mc_buffer *names = output ? mc_path_index_find(&by_key, mc_text_of(key)) : NULL;
    if (!names || !mc_output_predecessor(task, output))
        return;
    for (const char *name = names->data; name < names->data + names->size; name += strlen(name) + 1)
        if (!holds(sheets, name))
            mc_stop(task, MC_BAD_DATA,
                    "%s is an input, and writing it would drop its sheet %s; write to another path, or write "
                    "that `sheet` too",
                    key, mc_show(task, name, strlen(name)));
}
