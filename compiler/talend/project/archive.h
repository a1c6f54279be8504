/* An exported zip, read in place. Any failure ends mapc with a message. */
#ifndef MAPC_TALEND_PROJECT_ARCHIVE_H
#define MAPC_TALEND_PROJECT_ARCHIVE_H

#include "talend/project/document.h"

struct zip *open_archive(const char *path);
Strings archive_names(struct zip *zip);

/* Its first `limit` bytes; no data if there is no such entry. */
Bytes read_archive_entry(struct zip *zip, const char *path, size_t limit);
void close_archive(struct zip *zip);

#endif
