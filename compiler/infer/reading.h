/* Opening a sample as a job would, and giving up on one. */
#ifndef MAPC_INFER_READING_H
#define MAPC_INFER_READING_H

#include "formats/tree/documents.h"
#include "infer/infer.h"

/* A sample with more is refused: its names are probably data. */
enum { MAX_INFERRED_FIELDS = 10000 };

mc_opt_text optional_text(const char *text);
mc_input *open_sample(mc_task *task, const Sample *sample);

/* Opens the sample as the document in hand. `find_encoding` may be NULL. */
void open_document(mc_task *task, const Sample *sample, mc_tree_documents *documents,
                   mc_tree_encoding_finder *find_encoding);

/* For a format that must be told of UTF-16 and UTF-32. */
Sample with_wide_encoding(Sample sample);

/* These end the process, the first only if the task has failed. */
void stop_on_fault(mc_task *task);
_Noreturn void refuse_sample(const Sample *sample, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
