#include "infer/reading.h"

#include "support/failure.h"
#include "support/pool.h"
#include "values/text.h"

mc_opt_text optional_text(const char *text) {
    return text ? mc_some_text(mc_text_of(text)) : (mc_opt_text){0};
}

void stop_on_fault(mc_task *task) {
    if (!task->failed)
        return;
    const char *message = mc_fault_describe(task);
    fail((ExitStatus)task->fault.status, "%s%s", message,
         strstr(task->fault.message, "encoding") ? "\nTo name the sample's encoding, use --encoding." : "");
}

void refuse_sample(const Sample *sample, const char *format, ...) {
    static mc_task task;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = pool_vprintf(format, arguments);
    va_end(arguments);
    fail(EXIT_FAULT, "%s", mc_printable(&task, pool_printf("%s: %s", sample->path, cause)));
}

mc_input *open_sample(mc_task *task, const Sample *sample) {
    mc_input *input = mc_input_open(task, &(mc_binding){.flow = ""}, mc_text_of(sample->path),
                                    optional_text(sample->encoding));
    stop_on_fault(task);
    return input;
}

void open_document(mc_task *task, const Sample *sample, mc_tree_documents *documents,
                   mc_tree_encoding_finder *find_encoding) {
    *documents = (mc_tree_documents){.input = open_sample(task, sample),
                                     .find_encoding = sample->encoding ? NULL : find_encoding};
    mc_tree_next_document(documents, task);
    stop_on_fault(task);
    if (documents->file->count > 1)
        fail(EXIT_USAGE, "%s matches %zu files; name one of them", sample->path, documents->file->count);
}

Sample with_wide_encoding(Sample sample) {
    mc_task task = {0};
    mc_tree_documents documents;
    open_document(&task, &sample, &documents, NULL);
    sample.encoding = sample.encoding ? sample.encoding : mc_tree_wide_encoding(&documents).data;
    mc_tree_documents_close(&documents);
    mc_task_free(&task);
    return sample;
}
