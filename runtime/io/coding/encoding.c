#include "io/coding/encoding.h"

#include "base/memory.h"
#include <errno.h>
#include <string.h>
#include <strings.h>

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter != -1)
        return converter;
    if (errno != EINVAL)
        mc_die("cannot load an encoding: out of memory or descriptors");
    return NULL;
}

iconv_t mc_open_converter(const char *to, const char *from) {
    iconv_t converter = open_converter(to, from);
    if (!converter)
        mc_die("cannot load an encoding");
    return converter;
}

/* An empty name would follow the locale, and //TRANSLIT or //IGNORE would change text in silence. */
static bool is_known(const char *name, size_t size) {
    iconv_t converter = size > 0 && strcspn(name, "/") == size ? open_converter("UTF-8", name) : NULL;
    if (converter)
        iconv_close(converter);
    return converter != NULL;
}

char *mc_encoding_name(mc_task *task, mc_opt_text option) {
    if (!option.present)
        return NULL;
    char *name = mc_duplicate(option.value.data, option.value.size);
    bool is_utf8 = strcasecmp(name, "UTF-8") == 0 || strcasecmp(name, "UTF8") == 0;
    if (!is_utf8 && is_known(name, option.value.size))
        return name;
    if (!is_utf8)
        mc_stop(task, MC_BAD_DATA,
                "unknown encoding %s; some names are \"windows-1252\", \"ISO-8859-15\" and \"UTF-16\", and "
                "`iconv -l` lists all",
                mc_show(task, option.value.data, option.value.size));
    mc_free(name);
    return NULL;
}

size_t mc_utf8_mark_size(const char *data, size_t size) {
    static const char mark[] = {'\xEF', '\xBB', '\xBF'};
    return size >= sizeof mark && memcmp(data, mark, sizeof mark) == 0 ? sizeof mark : 0;
}
