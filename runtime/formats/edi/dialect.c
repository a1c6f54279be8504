#include "formats/edi/dialect.h"

#include "values/cursor.h"
#include "values/text.h"

const mc_edi_dialect mc_x12_dialect = {
    .name = "X12",
    .format = "x12",
    .wrappers = {{"interchange", {"ISA"}, {"IEA"}, 13},
                 {"group", {"GS"}, {"GE"}, 6},
                 {"transaction", {"ST"}, {"SE"}, 2}},
    .type_at = 1,
    .section = {"CTT"},
    .service = "ISB ISE ISX S1E S1S S3A S3E S3S SVA TA1 TA3",
};

const mc_edi_dialect mc_edifact_dialect = {
    .edifact = true,
    .name = "EDIFACT",
    .format = "edifact",
    .wrappers = {{"interchange", {"UNB"}, {"UNZ"}, 5},
                 {"group", {"UNG"}, {"UNE"}, 5},
                 {"message", {"UNH"}, {"UNT"}, 1}},
    .type_at = 2,
    .section = {"UNS"},
    .service = "USA USC USH USR UST",
};

static const mc_edi_charset charsets[] = {
    {.name = "UNOA", .basic = true, .capitals = true},
    {.name = "UNOB", .basic = true},
    {.name = "UNOC", .encoding = "ISO-8859-1"},
    {.name = "UNOD", .encoding = "ISO-8859-2"},
    {.name = "UNOE", .encoding = "ISO-8859-5"},
    {.name = "UNOF", .encoding = "ISO-8859-7"},
    {.name = "UNOG", .encoding = "ISO-8859-3"},
    {.name = "UNOH", .encoding = "ISO-8859-4"},
    {.name = "UNOI", .encoding = "ISO-8859-6"},
    {.name = "UNOJ", .encoding = "ISO-8859-8"},
    {.name = "UNOK", .encoding = "ISO-8859-9"},
    {.name = "UNOL", .encoding = "ISO-8859-15"},
    {.name = "UNOW"},
    {.name = "UNOY"},
};

const mc_edi_charset *mc_edi_charset_named(mc_text name) {
    for (size_t i = 0; i < sizeof charsets / sizeof *charsets; i++)
        if (mc_text_equals(name, mc_text_of(charsets[i].name)))
            return &charsets[i];
    return NULL;
}

mc_edi_tag mc_edi_tag_of(mc_text name) {
    mc_edi_tag tag = {.code = 0};
    if (name.size < 2 || name.size > MC_EDI_TAG_SIZE)
        return tag;
    for (size_t i = 0; i < name.size; i++)
        if (!mc_edi_is_tag_character(name.data[i]))
            return tag;
    memcpy(tag.name, name.data, name.size);
    return tag;
}

const char *mc_edi_skip_padding(const char *at, const char *end) {
    static const char mark[] = "\xEF\xBB\xBF";
    for (;;) {
        if (at < end && (unsigned char)*at <= ' ')
            at++;
        else if (end - at >= 3 && memcmp(at, mark, 3) == 0)
            at += 3;
        else
            return at;
    }
}

const mc_edi_dialect *mc_edi_dialect_of(mc_text start) {
    const char *end = start.data + start.size, *at = mc_edi_skip_padding(start.data, end);
    if (end - at < 4 || mc_is_ascii_letter(at[3]) || mc_is_digit(at[3]) || at[3] == ' ')
        return NULL;
    if (memcmp(at, "ISA", 3) == 0)
        return &mc_x12_dialect;
    return memcmp(at, "UN", 2) == 0 && memchr("ABH", at[2], 3) ? &mc_edifact_dialect : NULL;
}

bool mc_edi_address_parse(const mc_edi_dialect *dialect, const char *spelling, mc_edi_address *address) {
    for (mc_edi_depth depth = 0; depth < MC_EDI_DEPTHS; depth++) {
        const char *tag = dialect->wrappers[depth].header.name;
        if (strncmp(spelling, tag, strlen(tag)) != 0)
            continue;
        mc_cursor cursor = mc_cursor_of(mc_text_of(spelling + strlen(tag)));
        *address = (mc_edi_address){.depth = depth};
        if (!mc_take_number(&cursor, 2, 2, &address->element) || address->element == 0)
            return false;
        if (mc_take(&cursor, '-') &&
            (!mc_take_number(&cursor, 1, 2, &address->component) || address->component == 0))
            return false;
        return !mc_cursor_peek(&cursor);
    }
    return false;
}
