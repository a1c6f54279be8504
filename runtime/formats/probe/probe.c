#include "formats/probe/probe.h"

typedef struct item_head {
    int64_t kind;
    size_t size;
} item_head;

void mc_probe_send(int kind, mc_text text) {
    fwrite(&(item_head){kind, text.size}, sizeof(item_head), 1, stdout);
    if (text.size)
        fwrite(text.data, 1, text.size, stdout);
}

int mc_probe_end(mc_task *task) {
    int status = task->failed ? (int)task->fault.status : MC_DONE;
    if (task->failed)
        fprintf(stderr, "mapc: %s\n", mc_fault_describe(task));
    mc_task_free(task);
    return status;
}

bool mc_probe_receive(FILE *stream, int *kind, mc_buffer *text) {
    item_head head;
    if (fread(&head, sizeof head, 1, stream) != 1)
        return false;
    *kind = (int)head.kind;
    text->size = 0;
    text->size = fread(mc_buffer_room(text, head.size), 1, head.size, stream);
    mc_buffer_string(text);
    return text->size == head.size;
}
