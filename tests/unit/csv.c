/* The CSV reader and writer against libcsv, and the reader against a plain state machine on text that libcsv
   cannot judge. Seeded; with tiny chunks, shards, several thread counts and each instruction set. */
#include "csv_transcript.h"

#include "base/simd.h"
#include "formats/csv/writer.h"
#include <csv.h>

#define PICK(choices) (choices)[below(sizeof(choices) / sizeof *(choices))]

static unsigned seed = 1;

static size_t below(size_t limit) {
    return (size_t)rand_r(&seed) % limit;
}

static void fail(const char *what, mc_text bytes, transcript *expected, transcript *found) {
    printf("%s, in vector build %d, on\n%.*s\n", what, mc_simd_in_use, (int)bytes.size, bytes.data);
    for (transcript *each = expected; each; each = each == expected ? found : NULL)
        printf("---%s\nrejects%s\nstopped at %ld\n", mc_buffer_string(&each->rows),
               mc_buffer_string(&each->rejects), each->stopped_at);
    exit(1);
}

static void expect_reading(const char *what, mc_text bytes, mc_csv_options options, transcript *expected) {
    static const size_t chunk_sizes[] = {1, 2, 7, 33, 64, 150, 1000, 1 << 16, 1 << 16};
    static const int thread_counts[] = {1, 1, 2, 7}, shard_counts[] = {1, 1, 3};
    size_t chunk_size = PICK(chunk_sizes) + bytes.size / 200;
    transcript found = {0};
    mc_settings *settings = &mc_current_settings;
    settings->shard_count = PICK(shard_counts);
    for (settings->shard = 0; settings->shard < settings->shard_count; settings->shard++)
        transcribe(&found, bytes, options, chunk_size, PICK(thread_counts));
    if (!same_transcript(expected, &found))
        fail(what, bytes, expected, &found);
    free_transcript(&found);
    free_transcript(expected);
}

/* libcsv */

typedef struct reference {
    transcript *out;
    long line;
    size_t fields;
} reference;

static long line_ends_in(const char *data, size_t size) {
    long count = 0;
    for (size_t i = 0; i < size; i++)
        count += data[i] == '\n' || (data[i] == '\r' && (i + 1 == size || data[i + 1] != '\n'));
    return count;
}

static void take_field(void *data, size_t size, void *context) {
    reference *self = context;
    if (self->fields++ % COLUMNS == 0)
        mc_buffer_printf(&self->out->rows, "\n%ld", ++self->line);
    note_field(&self->out->rows, data, size);
    self->line += line_ends_in(data, size);
}

static int is_never_space(unsigned char byte) {
    (void)byte;
    return 0;
}

static transcript read_with_libcsv(mc_text bytes) {
    transcript out = {0};
    reference self = {.out = &out};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_space_func(&parser, is_never_space);
    if (csv_parse(&parser, bytes.data, bytes.size, take_field, NULL, &self) != bytes.size ||
        csv_fini(&parser, take_field, NULL, &self) != 0)
        out.stopped_at = -1;
    csv_free(&parser);
    return out;
}

static void append_random_text(mc_buffer *out, size_t special_odds) {
    static const char *const ordinary[] = {
        "x", "7", " ", "word", "\xC3\xA9", "\xE5\x93\x81", "\xF0\x9F\x98\x80"};
    static const char *const special[] = {"\"", "\"\"", ",", "\n", "\r\n", "\r", "\",\"", "\"\n\""};
    for (size_t count = below(below(8) ? 6 : 90); count > 0; count--)
        mc_buffer_append_string(out, below(special_odds) ? PICK(ordinary) : PICK(special));
}

static const size_t special_odds[] = {2, 10, 300, 1000000};

static void reader_agrees_with_libcsv(void) {
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r"};
    const char *line_end = PICK(line_ends);
    size_t odds = PICK(special_odds), rows = 1 + below(below(10) ? 12 : 400);
    bool quote_all = below(4) == 0;
    mc_buffer bytes = {0}, field = {0};
    for (size_t i = 0; i < rows * COLUMNS; i++, field.size = 0) {
        mc_buffer_append(&field, "k", i % COLUMNS == i / COLUMNS % COLUMNS); /* so that no row is empty */
        append_random_text(&field, odds);
        size_t room = 2 * field.size + 2;
        if (strpbrk(mc_buffer_string(&field), "\",\r\n") || quote_all)
            bytes.size += csv_write(mc_buffer_room(&bytes, room), room, field.data, field.size);
        else
            mc_buffer_append(&bytes, field.data, field.size);
        if (i + 1 < rows * COLUMNS || below(2))
            mc_buffer_append_string(&bytes, (i + 1) % COLUMNS ? "," : line_end);
    }
    transcript expected = read_with_libcsv(text_in(&bytes));
    expect_reading("libcsv reads otherwise", text_in(&bytes), (mc_csv_options){.header = mc_some_bool(false)},
                   &expected);
    mc_buffer_free(&bytes);
    mc_buffer_free(&field);
}

static void libcsv_reads_what_is_written(void) {
    enum { ROWS = 20, CELLS = ROWS * COLUMNS };
    mc_task task = {0};
    mc_csv_writer writer = {.table = {.column_count = COLUMNS},
                            .dialect = mc_csv_dialect_of(&task, &(mc_csv_options){.path = {0}}),
                            .newline = {'\n'},
                            .newline_size = 1,
                            .harmless = (const bool[COLUMNS]){0}};
    mc_text texts[CELLS];
    mc_cells cells = {.texts = texts, .row_count = ROWS};
    transcript expected = {0};
    reference notes = {.out = &expected};
    mc_buffer field = {0}, bytes = {0};
    for (size_t i = 0, odds = PICK(special_odds); i < CELLS; i++, field.size = 0) {
        append_random_text(&field, odds);
        texts[i] = (mc_text){mc_arena_copy(&task.arena, field.data, field.size), field.size};
        cells.size += field.size;
        take_field(field.data, field.size, &notes);
    }
    const mc_csv_joiner *joiner = MC_SIMD_CHOOSE(&mc_csv_joiner);
    char *start = mc_buffer_room(&bytes, 2 * cells.size + (size_t)4 * CELLS + MC_CSV_WRITER_SLACK);
    char *end = joiner->join_bare(&task, &writer, cells, start);
    if (!end)
        end = joiner->join(&task, &writer, &cells, start, &(bool){false});
    bytes.size = (size_t)(end - start);
    transcript found = read_with_libcsv(text_in(&bytes));
    if (!same_transcript(&expected, &found))
        fail("libcsv does not read back what was written", text_in(&bytes), &expected, &found);
    free_transcript(&expected);
    free_transcript(&found);
    mc_buffer_free(&field);
    mc_buffer_free(&bytes);
    mc_task_free(&task);
}

/* The state machine. Its text ends with a line end and a NUL. */

typedef struct machine {
    const char *at, *separator;
    bool escapes, trims;
    bool flawed, unclosed, empty; /* of the record in hand */
} machine;

static bool at_separator(const machine *self) {
    return strncmp(self->at, self->separator, strlen(self->separator)) == 0;
}

static bool at_field_end(const machine *self) {
    return *self->at == '\n' || *self->at == '\r' || at_separator(self);
}

static void take_character(machine *self, mc_buffer *field) {
    char next = self->at[1];
    self->at +=
        self->escapes && *self->at == '\\' && (next == '"' || next == '\\' || next == *self->separator);
    self->empty &= *self->at == ' ';
    mc_buffer_append(field, self->at++, 1);
}

static void skip_blanks(machine *self) {
    while (self->trims && *self->at == ' ' && !at_separator(self))
        self->at++;
}

static void read_field(machine *self, mc_buffer *field) {
    skip_blanks(self);
    if (*self->at == '"') {
        self->empty = false;
        for (self->at++; *self->at && (*self->at != '"' || *++self->at == '"');)
            take_character(self, field);
        self->unclosed = !*self->at;
        skip_blanks(self);
        self->flawed |= !at_field_end(self);
    }
    while (*self->at && !at_field_end(self))
        take_character(self, field);
}

static void read_record(machine *self, long line, transcript *out) {
    const char *start = self->at;
    size_t kept = out->rows.size, fields = 0;
    mc_buffer field = {0};
    mc_buffer_printf(&out->rows, "\n%ld", line);
    self->flawed = false;
    self->empty = true;
    for (bool more = true; more; fields++, field.size = 0) {
        read_field(self, &field);
        mc_text text = self->trims ? mc_text_without_blanks(text_in(&field)) : text_in(&field);
        note_field(&out->rows, text.data, text.size);
        more = at_separator(self);
        self->at += more ? strlen(self->separator) : strncmp(self->at, "\r\n", 2) == 0 ? 2 : *self->at != 0;
    }
    size_t size = (size_t)(self->at - start);
    const char *code = mc_utf8_valid_size(start, size) < size ? "encoding"
                       : self->flawed                         ? "quote"
                       : fields != COLUMNS                    ? "field_count"
                                                              : NULL;
    if (self->unclosed)
        out->stopped_at = line;
    else if (code && !self->empty)
        mc_buffer_printf(&out->rejects, "\n%ld %s", line, code);
    if (code || self->empty || self->unclosed)
        out->rows.size = kept;
    mc_buffer_free(&field);
}

static void reader_agrees_with_machine(void) {
    static const char *const separators[] = {",", ",", ",", "||", "<|>", ", ", " | ", "\xC2\xA6"};
    static const char *const odd[] = {"\"", "\"", "\"\"", "\\", "\\\"", " ",
                                      "|",  "\r", "\r\n", "\n", "\xC3", "\xC2\xA7"};
    machine self = {.separator = PICK(separators), .escapes = below(3) == 0, .trims = below(3) == 0};
    mc_buffer bytes = {0};
    size_t rarity = below(25) ? 1 : 60; /* so that some stretches of a long text are odd, and others plain */
    for (size_t i = 0, odds = (2 + below(20)) * rarity, count = COLUMNS * below(40 * rarity); i < count;
         i++) {
        bool quoted = below(3) == 0;
        mc_buffer_append(&bytes, " ", below(8 * rarity * rarity) == 0);
        mc_buffer_append(&bytes, "\"", quoted);
        for (size_t parts = below(5); parts > 0; parts--)
            mc_buffer_append_string(&bytes, below(odds) ? "text" : below(5) ? PICK(odd) : self.separator);
        mc_buffer_append(&bytes, "\"", quoted);
        mc_buffer_append_string(&bytes, (i + 1) % COLUMNS ? self.separator : "\n");
    }
    transcript expected = {0};
    self.at = mc_buffer_string(&bytes);
    while (*self.at)
        read_record(&self, 1 + line_ends_in(bytes.data, (size_t)(self.at - bytes.data)), &expected);
    mc_csv_options options = {.header = mc_some_bool(false),
                              .separator = mc_some_text(mc_text_of(self.separator)),
                              .escape = {MC_TEXT("\\"), true},
                              .trim = mc_some_bool(self.trims)};
    options.escape.value.size = self.escapes;
    expect_reading("the state machine reads otherwise", text_in(&bytes), options, &expected);
    mc_buffer_free(&bytes);
}

int main(int count, char **arguments) {
    for (int level = (int)mc_simd_in_use; level >= 0; level--) {
        mc_simd_in_use = (mc_simd_level)level;
        for (long round = count > 1 ? strtol(arguments[1], NULL, 10) : 300; round > 0; round--) {
            reader_agrees_with_libcsv();
            libcsv_reads_what_is_written();
            reader_agrees_with_machine();
            reader_agrees_with_machine();
        }
    }
    return 0;
}
