#include "formats/xlsx/styles.h"

#include "base/memory.h"
#include "formats/xlsx/outline.h"
#include "values/text.h"
#include <stdlib.h>

enum { FORMAT_IDS = 1 << 16, MOST_ZEROS = 30 };

typedef struct custom_format {
    bool defined;
    mc_xlsx_style style;
} custom_format;

typedef struct survey {
    custom_format formats[FORMAT_IDS];
    mc_buffer used; /* the uint16_t id of each style's format */
} survey;

/* ECMA-376 part 1, 18.8.30. Those from 27 to 36, from 50 to 58 and from 71 to 81 are East Asian and Thai. */
static mc_xlsx_kind built_in_kind(unsigned id) {
    static const struct {
        uint8_t first, last, kind;
    } ranges[] = {
        {14, 17, MC_XLSX_DATE},     {18, 21, MC_XLSX_TIME},     {22, 22, MC_XLSX_DATETIME},
        {27, 31, MC_XLSX_DATE},     {32, 35, MC_XLSX_TIME},     {36, 36, MC_XLSX_DATE},
        {45, 45, MC_XLSX_TIME},     {46, 46, MC_XLSX_DURATION}, {47, 47, MC_XLSX_TIME},
        {50, 58, MC_XLSX_DATE},     {71, 74, MC_XLSX_DATE},     {75, 76, MC_XLSX_TIME},
        {77, 77, MC_XLSX_DATETIME}, {78, 78, MC_XLSX_TIME},     {79, 79, MC_XLSX_DURATION},
        {80, 80, MC_XLSX_TIME},     {81, 81, MC_XLSX_DATE},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].kind;
    return MC_XLSX_NUMBER;
}

static bool is_elapsed_time(const char *bracket) {
    size_t letters = strspn(bracket + 1, "hHmMsS");
    return letters > 0 && bracket[1 + letters] == ']';
}

/* Past a quoted text, a part in brackets, or a mark that takes the next character as it is. */
static const char *next_token(const char *at) {
    const char *end = *at == '"'            ? strchr(at + 1, '"')
                      : *at == '['          ? strchr(at, ']')
                      : strchr("\\_*", *at) ? at + 1
                                            : at;
    return end && *end ? end + 1 : at + strlen(at);
}

/* Only the first section counts, which is for positive numbers. An `m` alone is a month. */
static mc_xlsx_kind kind_of_code(const char *code) {
    bool has_day = false, has_time = false, has_m = false, has_digit = false;
    for (const char *at = code; *at && *at != ';'; at = next_token(at)) {
        char letter = mc_ascii_lower(*at);
        if (letter == '[' && is_elapsed_time(at))
            return MC_XLSX_DURATION;
        has_day |= letter == 'y' || letter == 'd';
        has_time |= letter == 'h' || letter == 's';
        has_m |= letter == 'm';
        has_digit |= letter == '#' || letter == '?' || (letter == '0' && !has_time);
    }
    if (has_digit)
        return MC_XLSX_NUMBER;
    if (has_time)
        return has_day ? MC_XLSX_DATETIME : MC_XLSX_TIME;
    return has_day || has_m ? MC_XLSX_DATE : MC_XLSX_NUMBER;
}

static mc_xlsx_style style_of_code(const char *code) {
    size_t zeros = strspn(code, "0");
    bool pads = zeros > 1 && zeros <= MOST_ZEROS && !code[zeros];
    return (mc_xlsx_style){(uint8_t)kind_of_code(code), (uint8_t)(pads ? zeros : 0)};
}

static void visit(void *user, const mc_xlsx_element *element) {
    survey *self = user;
    unsigned long number = strtoul(mc_xlsx_attribute(element, "numFmtId"), NULL, 10);
    uint16_t id = number < FORMAT_IDS ? (uint16_t)number : 0;
    if (mc_xlsx_element_is(element, "cellXfs", "xf"))
        mc_buffer_append(&self->used, &id, sizeof id);
    else if (mc_xlsx_element_is(element, "numFmts", "numFmt") && id == number)
        self->formats[id] = (custom_format){true, style_of_code(mc_xlsx_attribute(element, "formatCode"))};
}

void mc_xlsx_read_styles(mc_xlsx_archive *archive, mc_task *task, const char *part, mc_buffer *styles) {
    survey *self = mc_allocate(sizeof *self);
    mc_xlsx_read_outline(archive, task, part, visit, self);
    const uint16_t *ids = (const void *)self->used.data;
    for (size_t i = 0; i < self->used.size / sizeof *ids; i++) {
        custom_format custom = self->formats[ids[i]];
        mc_xlsx_style style =
            custom.defined ? custom.style : (mc_xlsx_style){(uint8_t)built_in_kind(ids[i]), 0};
        mc_buffer_append(styles, &style, sizeof style);
    }
    mc_buffer_free(&self->used);
    mc_free(self);
}
