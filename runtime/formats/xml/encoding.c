#include "formats/xml/encoding.h"

#include <string.h>
#include <strings.h>

/* Empty for UTF-8. Text that declares UTF-16 in single bytes was saved as UTF-8 from a UTF-16 string. */
static mc_text declared_encoding(const char *head) {
    const char *end = strncmp(head, "<?xml", 5) == 0 ? strstr(head, "?>") : NULL;
    const char *key = end ? memmem(head, (size_t)(end - head), "encoding", strlen("encoding")) : NULL;
    const char *quote = key ? strpbrk(key, "\"'") : NULL;
    if (!quote || quote > end || strncasecmp(quote + 1, "UTF-16", strlen("UTF-16")) == 0)
        return (mc_text){0};
    return (mc_text){quote + 1, strcspn(quote + 1, "\"'?")};
}

mc_text mc_xml_encoding(const mc_tree_documents *documents) {
    mc_text wide = mc_tree_wide_encoding(documents);
    return wide.size > 0 ? wide : declared_encoding(documents->head);
}
