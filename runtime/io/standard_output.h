/* Standard output. Of several targets in a step that share it, each comes whole, in written order. */
#ifndef MC_IO_STANDARD_OUTPUT_H
#define MC_IO_STANDARD_OUTPUT_H

#include "base/task.h"

bool mc_is_standard_output(const char *path);

/* If nobody reads any more, the job ends quietly, by SIGPIPE. */
void mc_print(mc_task *task, const char *data, size_t size);

/* A place in the queue. What is written before the earlier places have ended waits, on disk if need be. */
typedef struct mc_printer mc_printer;

mc_printer *mc_printer_new(void);
void mc_printer_write(mc_printer *printer, mc_task *task, const char *data, size_t size);
void mc_printer_end(mc_printer *printer, mc_task *task); /* not while a pass runs */
void mc_printer_free(mc_printer *printer);               /* NULL is allowed */

#endif
