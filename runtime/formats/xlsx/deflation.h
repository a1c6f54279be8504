/* Deflates a sheet's XML on all threads, where libzip would use one. */
#ifndef MC_FORMATS_XLSX_DEFLATION_H
#define MC_FORMATS_XLSX_DEFLATION_H

#include "base/buffer.h"
#include "base/task.h"

typedef struct mc_xlsx_extent {
    uint64_t offset, size;
} mc_xlsx_extent;

/* Moves bytes to the spill file, and appends their extent to the list. */
void mc_xlsx_add_extent(mc_task *task, mc_buffer *extents, const mc_buffer *bytes);

/* Gives their room in the spill file back, and frees the list. */
void mc_xlsx_free_extents(mc_buffer *extents);

enum { MC_XLSX_DEFLATED_BLOCK = 256 << 10 };

/* Fills the buffer unless the content ends or fails first. */
typedef size_t mc_xlsx_content_reader(void *content, mc_task *task, char *buffer, size_t size);

/* Adds one deflate stream to `extents`, and gives the content's CRC-32. The bytes do not depend on the
   threads. */
uint32_t mc_xlsx_deflate(mc_task *task, mc_xlsx_content_reader *read, void *content, mc_buffer *extents);

#endif
