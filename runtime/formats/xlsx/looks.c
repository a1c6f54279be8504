#include "formats/xlsx/looks.h"

#include "values/text.h"

enum { FIRST_CUSTOM_FORMAT = 164 };

static unsigned look_of(mc_xlsx_looks *looks, const char *code) {
    unsigned index = 0;
    for (const char *known = looks->codes.data; index < looks->count && strcmp(known, code) != 0; index++)
        known += strlen(known) + 1;
    if (index == looks->count) {
        mc_buffer_append(&looks->codes, code, strlen(code) + 1);
        looks->count++;
    }
    return MC_XLSX_LOOK_FIRST_FORMAT + index;
}

unsigned mc_xlsx_look_of_number(mc_xlsx_looks *looks, int decimals) {
    char code[MC_XLSX_MOST_DECIMALS + 3] = "0.";
    memset(code + 2, '0', (size_t)decimals);
    return look_of(looks, decimals ? code : "0");
}

/* Excel's spelling of a run of one letter of a Java pattern, or NULL if it has none. */
static const char *translate_letters(mc_text run, bool has_half_day) {
    static const char *const pairs[][2] = {
        {"yyyy", "yyyy"}, {"yy", "yy"}, {"M", "m"},     {"MM", "mm"},     {"MMM", "mmm"}, {"MMMM", "mmmm"},
        {"d", "d"},       {"dd", "dd"}, {"EEE", "ddd"}, {"EEEE", "dddd"}, {"H", "h"},     {"HH", "hh"},
        {"h", "h"},       {"hh", "hh"}, {"mm", "mm"},   {"ss", "ss"},     {"a", "AM/PM"},
    };
    if (*run.data == (has_half_day ? 'H' : 'h'))
        return NULL;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (mc_text_equals(run, mc_text_of(pairs[i][0])))
            return pairs[i][1];
    return NULL;
}

static bool translate_pattern(const char *pattern, mc_buffer *code) {
    for (const char *at = pattern; *at;) {
        size_t size = mc_is_ascii_letter(*at) ? strspn(at, (char[]){*at, 0}) : 1;
        const char *letters = translate_letters((mc_text){at, size}, strchr(pattern, 'a'));
        if (letters) {
            mc_buffer_append_string(code, letters);
        } else if (at > pattern && strncmp(at - 1, "s.SSS", strlen("s.SSS")) == 0) {
            mc_buffer_append_string(code, ".000");
            size = strlen(".SSS");
        } else if (strchr(" -/.,:", *at)) {
            mc_buffer_printf(code, *at == ':' ? "%c" : "\\%c", *at);
        } else {
            return false;
        }
        at += size;
    }
    return true;
}

unsigned mc_xlsx_look_of_time(mc_xlsx_looks *looks, const mc_field *field, bool with_milliseconds) {
    mc_buffer code = {0};
    if (!field->format || !translate_pattern(field->format, &code)) {
        code.size = 0;
        translate_pattern(field->type.kind == MC_KIND_DATE ? "yyyy-MM-dd"
                          : with_milliseconds              ? "yyyy-MM-dd HH:mm:ss.SSS"
                                                           : "yyyy-MM-dd HH:mm:ss",
                          &code);
    }
    unsigned look = look_of(looks, mc_buffer_string(&code));
    mc_buffer_free(&code);
    return look;
}

static void write_formats(const mc_xlsx_looks *looks, mc_buffer *out) {
    if (looks->count == 0)
        return;
    mc_buffer_printf(out, "<numFmts count=\"%u\">", looks->count);
    const char *code = looks->codes.data;
    for (unsigned i = 0; i < looks->count; i++, code += strlen(code) + 1)
        mc_buffer_printf(out, "<numFmt numFmtId=\"%u\" formatCode=\"%s\"/>", FIRST_CUSTOM_FORMAT + i, code);
    mc_buffer_append_string(out, "</numFmts>");
}

static void write_style(mc_buffer *out, unsigned format, bool bold, const char *more) {
    mc_buffer_printf(out, "<xf numFmtId=\"%u\" fontId=\"%d\" fillId=\"0\" borderId=\"0\" xfId=\"0\"%s/>",
                     format, bold, more);
}

/* Excel expects the two fills, the border and the Normal style in every workbook. */
void mc_xlsx_write_looks(const mc_xlsx_looks *looks, mc_buffer *out) {
    write_formats(looks, out);
    mc_buffer_printf(
        out,
        "<fonts count=\"2\"><font><sz val=\"11\"/><name val=\"Calibri\"/></font>"
        "<font><b/><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>"
        "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
        "<fill><patternFill patternType=\"gray125\"/></fill></fills>"
        "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
        "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" "
        "borderId=\"0\"/></cellStyleXfs>"
        "<cellXfs count=\"%u\">",
        MC_XLSX_LOOK_FIRST_FORMAT + looks->count);
    write_style(out, 0, false, "");
    write_style(out, 0, true, " quotePrefix=\"1\" applyFont=\"1\"");
    write_style(out, 0, false, " quotePrefix=\"1\"");
    for (unsigned i = 0; i < looks->count; i++)
        write_style(out, FIRST_CUSTOM_FORMAT + i, false, " applyNumberFormat=\"1\"");
    mc_buffer_append_string(out, "</cellXfs><cellStyles count=\"1\">"
                                 "<cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>");
}
