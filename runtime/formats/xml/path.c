#include "formats/xml/path.h"

#include "values/text.h"
#include <string.h>

typedef struct code_range {
    uint32_t first, last;
} code_range;

/* NameStartChar and the rest of NameChar in XML 1.0, without the colon. */
static const code_range name_starts[] = {
    {'A', 'Z'},       {'_', '_'},       {'a', 'z'},         {0xC0, 0xD6},
    {0xD8, 0xF6},     {0xF8, 0x2FF},    {0x370, 0x37D},     {0x37F, 0x1FFF},
    {0x200C, 0x200D}, {0x2070, 0x218F}, {0x2C00, 0x2FEF},   {0x3001, 0xD7FF},
    {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF}, {0, 0}};
static const code_range name_continuations[] = {{'-', '.'},     {'0', '9'},       {0xB7, 0xB7},
                                                {0x300, 0x36F}, {0x203F, 0x2040}, {0, 0}};

static bool is_among(uint32_t code, const code_range *ranges) {
    for (; ranges->first; ranges++)
        if (code >= ranges->first && code <= ranges->last)
            return true;
    return false;
}

bool mc_xml_is_name(mc_text text) {
    for (size_t i = 0; i < text.size;) {
        bool first = i == 0;
        uint32_t code = (uint8_t)text.data[i++];
        int more = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
        for (code &= more ? 0x3F >> more : 0xFF; more > 0 && i < text.size; more--)
            code = code << 6 | (text.data[i++] & 0x3F);
        if (!is_among(code, name_starts) && (first || !is_among(code, name_continuations)))
            return false;
    }
    return text.size > 0;
}

mc_text mc_xml_local_name(mc_text name) {
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != ':')
        start--;
    return (mc_text){name.data + start, name.size - start};
}

/* Takes the text before the next slash off `rest`, and that slash. */
static mc_text take_step(mc_text *rest) {
    const char *slash = memchr(rest->data, '/', rest->size);
    mc_text step = {rest->data, slash ? (size_t)(slash - rest->data) : rest->size};
    size_t taken = step.size + (slash != NULL);
    *rest = (mc_text){rest->data + taken, rest->size - taken};
    return step;
}

static bool take_mark(mc_text *rest, char mark) {
    if (rest->size == 0 || *rest->data != mark)
        return false;
    *rest = (mc_text){rest->data + 1, rest->size - 1};
    return true;
}

static bool is_wildcard(mc_text step) {
    return step.size == 1 && *step.data == '*';
}

mc_xml_record_path mc_xml_record_path_parse(mc_task *task, mc_opt_text option) {
    mc_text text = option.present ? option.value : MC_TEXT("/*");
    mc_xml_record_path path = {.text = text};
    mc_text rest = text;
    bool valid = take_mark(&rest, '/') && rest.size > 0;
    while (valid && rest.size > 0) {
        path.any_depth |= (uint64_t)take_mark(&rest, '/') << path.count;
        mc_text step = mc_xml_local_name(take_step(&rest));
        valid = path.count < MC_XML_STEP_LIMIT && (is_wildcard(step) || mc_xml_is_name(step));
        if (valid)
            path.steps[path.count++] = step;
    }
    if (!valid)
        mc_stop(task, MC_BAD_DATA,
                "record: %s is not a path such as \"/orders/order\", \"/*/order\" or \"//order\"",
                mc_show(task, text.data, text.size));
    return path;
}

mc_xml_progress mc_xml_enter(const mc_xml_record_path *path, mc_xml_progress parent, mc_text local_name) {
    mc_xml_progress progress = parent & path->any_depth;
    for (size_t i = 0; i < path->count; i++)
        if (parent >> i & 1 && (is_wildcard(path->steps[i]) || mc_text_equals(path->steps[i], local_name)))
            progress |= UINT64_C(2) << i;
    return progress;
}

bool mc_xml_field_path_parse(const char *text, mc_xml_field_path *path) {
    mc_text rest = mc_text_of(text);
    *path = (mc_xml_field_path){.absolute = take_mark(&rest, '/')};
    while (rest.size > 0) {
        mc_text step = take_step(&rest);
        if (mc_text_equals(step, MC_TEXT("..")) && path->count == 0 && !path->absolute) {
            path->up++;
        } else if (!mc_text_equals(step, MC_TEXT("."))) {
            if (path->attribute || path->count == MC_XML_STEP_LIMIT)
                return false;
            path->attribute = take_mark(&step, '@');
            path->steps[path->count] = mc_xml_local_name(step);
            if (!mc_xml_is_name(path->steps[path->count++]))
                return false;
        }
    }
    return path->count > 0;
}
