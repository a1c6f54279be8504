/* The files of an input, one after the other, each as a stream. */
#ifndef MC_FORMATS_TREE_DOCUMENTS_H
#define MC_FORMATS_TREE_DOCUMENTS_H

#include "io/coding/reader.h"
#include "io/input.h"

enum { MC_TREE_HEAD_SIZE = 256 };

typedef struct mc_tree_documents {
    mc_reader file_reader;
    mc_reader *reader; /* of the document in hand */
    mc_input *input;
    mc_input_file *file;
    char head[MC_TREE_HEAD_SIZE + 1]; /* its first bytes, then zeros; `reader` gives them too */
    size_t head_size, head_used;
    char *encoding;
} mc_tree_documents;

/* The caller has set `input`. False after the last file, or on a fault. */
bool mc_tree_next_document(mc_tree_documents *documents, mc_task *task);

/* Before the first read: has `reader` turn this document into UTF-8. */
void mc_tree_decode_document(mc_tree_documents *documents, mc_task *task, mc_text encoding);

/* The encoding that a byte order mark, or the zero bytes of an ASCII first character, show. Else NULL. */
const char *mc_tree_wide_encoding(const mc_tree_documents *documents);

void mc_tree_documents_close(mc_tree_documents *documents);

#endif
