#include "functions/text/talend_string.h"

#include "functions/random.h"
#include "functions/text/builder.h"
#include "functions/text/character.h"
#include "functions/text/string_handling.h"
#include "values/any.h"

mc_text mc_talend_escape_xml(mc_task *task, mc_text text) {
    static const char entities[256][8] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['\''] = "&apos;", ['"'] = "&quot;"};
    mc_builder out = mc_builder_start(task, text.size);
    size_t done = 0;
    for (size_t at = 0; at < text.size; at++) {
        const char *entity = entities[(uint8_t)text.data[at]];
        if (!*entity)
            continue;
        mc_build_text(&out, mc_slice(text, done, at));
        mc_build_text(&out, mc_text_of(entity));
        done = at + 1;
    }
    mc_build_text(&out, mc_slice_from(text, done));
    return mc_built(&out);
}

mc_text mc_talend_escape_xml_unless_cdata(mc_task *task, mc_text text) {
    bool is_cdata =
        mc_text_starts_with(text, MC_TEXT("<![CDATA[")) && mc_text_ends_with(text, MC_TEXT("]]>"));
    return is_cdata ? text : mc_talend_escape_xml(task, text);
}

mc_text mc_talend_trim_character(mc_task *task, mc_text text, mc_text character, int32_t align) {
    mc_char_code(task, character);
    if (align >= 0)
        text = mc_talend_ltrim(text, mc_some_text(character)).value;
    return align <= 0 ? mc_talend_rtrim(text, mc_some_text(character)).value : text;
}

mc_text mc_talend_add_escapes(mc_task *task, mc_text text, mc_text escape) {
    mc_builder out = mc_builder_start(task, text.size);
    for (size_t at = 0; at < text.size;) {
        uint32_t code = mc_next_code_point(text, &at);
        if (!mc_is_unicode_letter(code) && !mc_is_unicode_digit(code) && code != '_' &&
            !mc_is_whitespace(code))
            mc_build_text(&out, escape);
        mc_build_code_point(&out, code);
    }
    return mc_built(&out);
}

/* U+00C0 to U+00FF are the characters whose first byte is C3. None grows. */
mc_text mc_talend_remove_accents(mc_task *task, mc_text text) {
    static const char plain[64][3] = {
        "A", "A", "A", "A", "A", "A", "AE", "C", "E", "E", "E", "E", "I", "I", "I",  "I",
        "D", "N", "O", "O", "O", "O", "O",  "*", "O", "U", "U", "U", "U", "Y", "TH", "ss",
        "a", "a", "a", "a", "a", "a", "ae", "c", "e", "e", "e", "e", "i", "i", "i",  "i",
        "d", "n", "o", "o", "o", "o", "o",  "/", "o", "u", "u", "u", "u", "y", "th", "y",
    };
    size_t found = mc_find(text, MC_TEXT("\xC3"));
    if (found == MC_NOT_FOUND)
        return text;
    char *out = mc_arena_room(&task->arena, text.size);
    for (; found != MC_NOT_FOUND; found = mc_find(text, MC_TEXT("\xC3"))) {
        const char *letters = plain[text.data[found + 1] & 0x3F];
        out = memcpy(mc_text_put(out, mc_slice(text, 0, found)), letters, 2);
        out += letters[1] ? 2 : 1;
        text = mc_slice_from(text, found + 2);
    }
    return mc_text_claim(task, mc_text_put(out, text));
}

mc_text mc_talend_union(mc_task *task, mc_text separator, mc_list values) {
    mc_builder out = mc_builder_start(task, 16 * values.count);
    for (size_t i = 0; i < values.count; i++) {
        mc_opt_text text = mc_any_text(task, ((const mc_any *)values.items)[i]);
        if (i > 0)
            mc_build_text(&out, separator);
        mc_build_text(&out, text.present ? text.value : MC_TEXT("null"));
    }
    return mc_built(&out);
}

mc_text mc_talend_random_text(mc_task *task, int32_t length) {
    static const char alphabet[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    if (length <= 0 || !mc_result_fits(task, (uint64_t)length))
        return (mc_text){0};
    char *out = mc_arena_bytes(&task->arena, (size_t)length);
    for (int32_t done = 0; done < length;) {
        uint64_t bits = mc_random_bits();
        for (int draw = 0; draw < 10 && done < length; draw++, bits >>= 6)
            if ((bits & 63) < sizeof alphabet - 1)
                out[done++] = alphabet[bits & 63];
    }
    return (mc_text){out, (size_t)length};
}
