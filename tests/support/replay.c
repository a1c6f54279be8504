/* Stands in for libFuzzer in an ordinary build: gives a fuzz target each file that the patterns match. */
#include "base/memory.h"
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The bytes get a block of their own size, so that a sanitizer sees a read past them. */
static void replay(const char *path) {
    fprintf(stderr, "%s\n", path);
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0)
        abort();
    size_t size = (size_t)status.st_size;
    uint8_t *data = mc_allocate(size ? size : 1);
    if (fread(data, 1, size, file) != size)
        abort();
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    mc_free(data);
}

int main(int argc, char **argv) {
    glob_t found = {0};
    for (int i = 1; i < argc; i++)
        glob(argv[i], i > 1 ? GLOB_APPEND : 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        replay(found.gl_pathv[i]);
    globfree(&found);
    printf("%zu inputs\n", count);
    return count == 0;
}
