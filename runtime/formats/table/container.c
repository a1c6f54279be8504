#include "formats/table/container.h"

#include <string.h>

static bool has_at(mc_text head, size_t offset, const char *mark) {
    return head.size >= offset + strlen(mark) && memcmp(head.data + offset, mark, strlen(mark)) == 0;
}

enum { MARK_SIZE = 4, FIRST_NAME_OFFSET = 30 };
static const char open_document[] = "mimetypeapplication/vnd.oasis.opendocument";

size_t mc_container_head_size(mc_text head) {
    return mc_container_of(head) == MC_CONTAINER_ZIP ? FIRST_NAME_OFFSET + strlen(open_document) : MARK_SIZE;
}

mc_container mc_container_of(mc_text head) {
    if (has_at(head, 0, "\xD0\xCF\x11\xE0"))
        return MC_CONTAINER_COMPOUND;
    if (!has_at(head, 0, "PK\3\4"))
        return MC_CONTAINER_NONE;
    return has_at(head, FIRST_NAME_OFFSET, open_document) ? MC_CONTAINER_OPEN_DOCUMENT : MC_CONTAINER_ZIP;
}

void mc_refuse_container(mc_task *task, mc_container container, mc_origin file) {
    static const char *const advice[] = {
        [MC_CONTAINER_ZIP] = "an Excel workbook or another ZIP archive, not text; read a workbook with "
                             "xlsx(), and unpack any other archive first",
        [MC_CONTAINER_OPEN_DOCUMENT] =
            "an OpenDocument (.ods) file; save it as .xlsx, and read that with xlsx()",
        [MC_CONTAINER_COMPOUND] = "an old .xls workbook, or a workbook that is encrypted with a password; "
                                  "save it as .xlsx without a password, and read that with xlsx()",
    };
    mc_stop(task, MC_BAD_DATA, "the file is %s", advice[container]);
    mc_fault_from(task, file);
}
