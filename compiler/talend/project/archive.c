#include "talend/project/archive.h"

#include "configuration.h"
#include "support/failure.h"
#include "talend/text.h"

#ifdef WITHOUT_ZIP

struct zip *open_archive(const char *path) {
    fail(EXIT_ENVIRONMENT,
         "reading %s needs zip, which mapc was built without: unpack it, or install libzip-dev and build "
         "mapc again",
         path);
}

Strings archive_names(struct zip *zip) {
    (void)zip;
    return (Strings){0};
}

Bytes read_archive_entry(struct zip *zip, const char *path, size_t limit) {
    (void)zip;
    (void)path;
    (void)limit;
    return (Bytes){"", 0};
}

void close_archive(struct zip *zip) {
    (void)zip;
}

#else

#include <zip.h>

enum { MAX_ENTRY_SIZE = 256 << 20 };

struct zip *open_archive(const char *path) {
    int code;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    if (!zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        fail(EXIT_FAULT, "cannot read the zip %s: %s", path, zip_error_strerror(&error));
    }
    return zip;
}

Strings archive_names(struct zip *zip) {
    Strings names = {0};
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        if (name)
            PUSH(names, copy_text(name));
    }
    return names;
}

Bytes read_archive_entry(struct zip *zip, const char *path, size_t limit) {
    zip_stat_t status;
    if (zip_stat(zip, path, 0, &status) != 0)
        return (Bytes){"", 0};
    if (status.size > MAX_ENTRY_SIZE)
        fail(EXIT_FAULT, "%s in the zip is larger than %d MiB", on_one_line(path), MAX_ENTRY_SIZE >> 20);
    size_t size = status.size < limit ? status.size : limit;
    char *data = pool_allocate(size + 1), more;
    zip_file_t *entry = zip_fopen(zip, path, 0);
    /* The checksum is tested by the read that finds the end. */
    if (!entry || zip_fread(entry, data, size) != (zip_int64_t)size ||
        (size == status.size && zip_fread(entry, &more, 1) != 0))
        fail(EXIT_FAULT, "cannot read %s in the zip: %s", on_one_line(path),
             entry ? zip_file_strerror(entry) : zip_strerror(zip));
    zip_fclose(entry);
    return (Bytes){data, size};
}

void close_archive(struct zip *zip) {
    zip_discard(zip);
}

#endif
