#include "syntax/source.h"

#include "support/pool.h"
#include "support/text.h"
#include <errno.h>
#include <string.h>

struct LineIndex {
    VECTOR(unsigned) starts;
};

const Source *source_of_stream(const char *path, FILE *stream) {
    char *text = NULL;
    size_t size = 0;
    /* Past the limit the scanner refuses the text, so an endless device need not be read on. */
    for (size_t capacity = 1 << 14; size <= MAX_SOURCE_SIZE && !feof(stream); capacity *= 2) {
        char *larger = pool_allocate(capacity + 1);
        text = size ? memcpy(larger, text, size) : larger;
        size += fread(text + size, 1, capacity + 1 - size, stream);
        if (ferror(stream))
            return NULL;
    }
    return source_of_text(path, text, size);
}

const Source *(*unsaved_source)(const char *path);

const Source *source_read(const char *path) {
    const Source *unsaved = unsaved_source ? unsaved_source(path) : NULL;
    if (unsaved)
        return unsaved;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    const Source *source = source_of_stream(path, file);
    int cause = errno;
    fclose(file);
    errno = cause;
    return source;
}

const Source *source_of_text(const char *path, const char *text, size_t size) {
    Source *source = NEW(Source);
    *source = (Source){copy_text(path), pool_copy(text, size), size, NEW(struct LineIndex)};
    PUSH(source->lines->starts, source_start(source));
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n' || (text[i] == '\r' && source->text[i + 1] != '\n'))
            PUSH(source->lines->starts, (unsigned)i + 1);
    return source;
}

unsigned source_start(const Source *source) {
    return has_prefix(source->text, "\xef\xbb\xbf") ? 3 : 0;
}

static size_t line_index(Span span) {
    const struct LineIndex *lines = span.source->lines;
    size_t low = 0, high = lines->starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (lines->starts.items[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    return low;
}

int span_line_number(Span span) {
    return (int)line_index(span) + 1;
}

Position span_position(Span span) {
    size_t line = line_index(span);
    Position position = {(int)line + 1, 1};
    for (unsigned i = span.source->lines->starts.items[line]; i < span.start; i++)
        position.column += (span.source->text[i] & 0xc0) != 0x80;
    return position;
}

const char *span_text(Span span) {
    return pool_copy(span.source->text + span.start, span.end - span.start);
}

Span source_line(const Source *source, size_t index) {
    const struct LineIndex *lines = source->lines;
    unsigned start = index < lines->starts.count ? lines->starts.items[index] : (unsigned)source->size;
    return (Span){source, start, start + (unsigned)strcspn(source->text + start, "\r\n")};
}

Span span_line(Span span) {
    return source_line(span.source, line_index(span));
}

Span span_over(Span first, Span last) {
    return (Span){first.source, first.start, last.end};
}

const char *source_name(const Source *source, const Source *root) {
    const char *slash = strrchr(root->path, '/');
    size_t folder = slash ? (size_t)(slash - root->path) + 1 : 0;
    return strncmp(source->path, root->path, folder) == 0 ? source->path + folder : source->path;
}

bool span_holds(Span outer, Span inner) {
    return outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
}
