#include "support/files.h"

#include "base/buffer.h"
#include "support/failure.h"
#include "support/text.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

Bytes read_whole_file(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        fail_on_file("read", path);
    mc_buffer buffer = {0};
    while (!feof(file) && !ferror(file)) {
        char *room = mc_buffer_room(&buffer, READ_SIZE);
        buffer.size += fread(room, 1, READ_SIZE, file);
    }
    Bytes bytes = {pool_copy(buffer.data, buffer.size), buffer.size};
    mc_buffer_free(&buffer);
    if (ferror(file))
        fail_on_file("read", path);
    fclose(file);
    return bytes;
}

static bool write_and_close(int descriptor, Bytes bytes) {
    FILE *file = fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return fclose(file) == 0 && written;
}

static void replace_file(const char *path, Bytes bytes, mode_t mode) {
    char *temporary = pool_printf("%s/.mapc-XXXXXX", folder_of(path));
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        fail_on_file("write", path);
    if (fchmod(descriptor, mode) != 0 || !write_and_close(descriptor, bytes) ||
        rename(temporary, path) != 0) {
        int cause = errno;
        unlink(temporary);
        errno = cause;
        fail_on_file("write", path);
    }
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0777 & ~mask;
}

static void write_whole_file(const char *path, Bytes bytes, bool executable) {
    mode_t run_bits = executable ? default_mode() & 0111 : 0;
    bool is_stdout = strcmp(path, "-") == 0;
    struct stat old;
    char resolved[PATH_MAX];
    if (!is_stdout && stat(path, &old) != 0) {
        make_folders(folder_of(path), 0777);
        replace_file(path, bytes, (default_mode() & 0666) | run_bits);
    } else if (!is_stdout && S_ISREG(old.st_mode) && realpath(path, resolved)) {
        replace_file(resolved, bytes, (old.st_mode & 0777) | run_bits);
    } else {
        int descriptor = is_stdout ? dup(STDOUT_FILENO) : open(path, O_WRONLY);
        if (descriptor < 0 || !write_and_close(descriptor, bytes))
            fail_on_file("write", path);
    }
}

void write_text_file(const char *path, const char *text) {
    write_whole_file(path, (Bytes){text, strlen(text)}, false);
}

void copy_file(const char *from, const char *to) {
    write_whole_file(to, read_whole_file(from), access(from, X_OK) == 0);
}

bool has_content(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0;
}

/* Data files may be named by params or patterns, so only its content can tell that a file is not one. */
void refuse_foreign_file(const char *path, const char *mark, const char *kind) {
    enum { SEARCHED_SIZE = 1024 };
    if (!has_content(path))
        return;
    char start[SEARCHED_SIZE + 1] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, start, SEARCHED_SIZE) < 0)
        fail_on_file("read", path);
    close(file);
    if (!strstr(start, mark))
        fail(EXIT_USAGE, "%s exists and is not %s: choose another output, or delete it", path, kind);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_same_file(const char *left, const char *right) {
    struct stat one, other;
    return stat(left, &one) == 0 && stat(right, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, extension) == 0;
}

const char *folder_of(const char *path) {
    return dirname(copy_text(path));
}

void make_folders(const char *path, unsigned mode) {
    if (file_exists(path))
        return;
    if (errno == ENOENT)
        make_folders(folder_of(path), mode);
    if (mkdir(path, mode) != 0 && errno != EEXIST)
        fail_on_file("create the folder", path);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static void add_files_under(Strings *files, const char *root, const char *prefix) {
    struct dirent **entries;
    int count = scandir(pool_printf("%s/%s", root, prefix), &entries, is_visible, alphasort);
    if (count < 0)
        fail_on_file("read the folder", root);
    for (int i = 0; i < count; i++) {
        const char *name = pool_printf("%s%s", prefix, entries[i]->d_name);
        struct stat status;
        if (stat(pool_printf("%s/%s", root, name), &status) == 0 && S_ISDIR(status.st_mode))
            add_files_under(files, root, pool_printf("%s/", name));
        else
            PUSH(*files, name);
        free(entries[i]);
    }
    free(entries);
}

Strings files_under(const char *folder) {
    Strings files = {0};
    add_files_under(&files, folder, "");
    return files;
}
