/* The files of an input, one after the other, each as a stream. */
#ifndef MC_FORMATS_TREE_DOCUMENTS_H
#define MC_FORMATS_TREE_DOCUMENTS_H

#include "io/coding/reader.h"
#include "io/input.h"

enum { MC_TREE_HEAD_SIZE = 256 };

typedef struct mc_tree_documents mc_tree_documents;

/* The encoding that the head of the document in hand shows, or empty text. */
typedef mc_text mc_tree_encoding_finder(const mc_tree_documents *documents);

struct mc_tree_documents {
    mc_reader file_reader;
    mc_reader *reader; /* of the document in hand */
    mc_input *input;
    mc_tree_encoding_finder *find_encoding; /* NULL if `input` gives UTF-8 */
    mc_input_file *file;
    char head[MC_TREE_HEAD_SIZE + 1]; /* its first bytes, then zeros; `reader` gives them too */
    size_t head_size, head_used;
    char *encoding;
};

/* `find_encoding` serves unless the job names one. */
mc_tree_documents mc_tree_documents_open(mc_task *task, const mc_binding *binding, mc_text path,
                                         mc_opt_text encoding, mc_tree_encoding_finder *find_encoding);

/* False after the last file, or on a fault. */
bool mc_tree_next_document(mc_tree_documents *documents, mc_task *task);

/* By a byte order mark, or the zero bytes of an ASCII first character. The text ends with a NUL. */
mc_tree_encoding_finder mc_tree_wide_encoding;

void mc_tree_documents_close(mc_tree_documents *documents);

#endif
