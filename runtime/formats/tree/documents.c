#include "formats/tree/documents.h"

#include "base/memory.h"
#include "io/coding/decoding.h"
#include "io/coding/encoding.h"
#include <string.h>

static size_t read_file(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    mc_tree_documents *documents = (mc_tree_documents *)reader;
    size_t left = documents->head_size - documents->head_used, count = size < left ? size : left;
    memcpy(buffer, documents->head + documents->head_used, count);
    documents->head_used += count;
    if (count == size || documents->head_size < MC_TREE_HEAD_SIZE)
        return count;
    return count + mc_input_read(documents->file, task, buffer + count, size - count);
}

static void close_file(mc_reader *reader) {
    mc_input_close_file(((mc_tree_documents *)reader)->file);
}

static void end_document(mc_tree_documents *documents) {
    if (documents->reader)
        documents->reader->destroy(documents->reader);
    mc_free(documents->encoding);
    *documents = (mc_tree_documents){.file_reader = {read_file, close_file},
                                     .input = documents->input,
                                     .find_encoding = documents->find_encoding};
}

mc_tree_documents mc_tree_documents_open(mc_task *task, const mc_binding *binding, mc_text path,
                                         mc_opt_text encoding, mc_tree_encoding_finder *find_encoding) {
    return (mc_tree_documents){.input = mc_input_open(task, binding, path, encoding),
                               .find_encoding = encoding.present ? NULL : find_encoding};
}

static void decode(mc_tree_documents *documents, mc_task *task, mc_text encoding) {
    documents->encoding = mc_encoding_name(task, mc_some_text(encoding));
    if (task->failed)
        mc_fault_from(task, documents->file->origin + 1);
    else if (documents->encoding)
        documents->reader =
            mc_decoding_reader(documents->reader, documents->file->origin, documents->encoding);
}

bool mc_tree_next_document(mc_tree_documents *documents, mc_task *task) {
    end_document(documents);
    documents->file = mc_input_next_file(documents->input, task);
    if (!documents->file)
        return false;
    documents->reader = &documents->file_reader;
    documents->head_size = mc_input_read(documents->file, task, documents->head, MC_TREE_HEAD_SIZE);
    mc_text encoding = documents->find_encoding ? documents->find_encoding(documents) : (mc_text){0};
    if (encoding.size > 0 && !task->failed)
        decode(documents, task, encoding);
    return !task->failed;
}

mc_text mc_tree_wide_encoding(const mc_tree_documents *documents) {
    const char *head = documents->head;
    if (documents->head_size < 4)
        return (mc_text){0};
    if (memcmp(head, "\xFF\xFE\0\0", 4) == 0 || memcmp(head, "\0\0\xFE\xFF", 4) == 0)
        return MC_TEXT("UTF-32");
    if (memcmp(head, "\xFF\xFE", 2) == 0 || memcmp(head, "\xFE\xFF", 2) == 0)
        return MC_TEXT("UTF-16");
    if (!head[0] == !head[1])
        return (mc_text){0};
    return head[0] ? MC_TEXT("UTF-16LE") : MC_TEXT("UTF-16BE");
}

void mc_tree_documents_close(mc_tree_documents *documents) {
    end_document(documents);
    mc_input_close(documents->input);
    documents->input = NULL;
}
