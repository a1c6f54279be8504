/* tFileList: a loop over files, or the path of an input that reads them all. */
#include "talend/components/converters.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DISTANCE = 200 };

/* A tFileList that only hands its files to a reader, whose rows are then merged, is a pattern for a path. */
Component *listed_by(const Component *reader) {
    Component *list = reader->causes.count == 1 && reader->causes.items[0]->kind == LINK_ITERATE
                          ? reader->causes.items[0]->source
                          : NULL;
    const Setting *path = name_table_get(&reader->settings, "FILENAME");
    if (!list || !same_text(list->kind, "tFileList"))
        return NULL;
    FOR_EACH (link, list->effects)
        if (link->kind == LINK_ITERATE && link->target != reader)
            return NULL;
    if (same_text(reader->kind, "tIterateToFlow"))
        return list;
    const Setting *limit = name_table_get(&reader->settings, "LIMIT");
    if ((limit && fits_pattern(limit->value, "^ *[^- ]")) || !path ||
        !has_word("tFileInput*", reader->kind) || strchr(path->value, '+') ||
        !strstr(path->value, pool_printf("\"%s_CURRENT_FILEPATH\"", list->name)))
        return NULL;
    const Component *c = reader;
    for (size_t i = 0; i < MAX_DISTANCE && c->outputs.count == 1 && !(c->type->flags & MERGES); i++) {
        c = c->outputs.items[0]->target;
        if (c->type->written ? !same_text(c->kind, "tLogRow")
                             : has_word("tAggregate* tSortRow tUniqRow tSampleRow tDenormalize*", c->kind))
            return NULL;
    }
    return c->type->flags & MERGES ? list : NULL;
}

Component *reader_of_list(const Component *list) {
    FOR_EACH (link, list->effects)
        if (link->kind == LINK_ITERATE && listed_by(link->target))
            return link->target;
    return NULL;
}

static bool minds_case(Component *list) {
    return !has_word("NO false", setting_or(list, "CASE_SENSITIVE", "YES"));
}

static const char *folder_of_list(Import *im, Component *list) {
    if (!same_text(setting_or(list, "LIST_MODE", "FILES"), "FILES"))
        refuse(im, "mapc lists files, and not folders");
    remark(im, "names that start with a dot are not listed, and paths are not made absolute");
    return path_as_java(im, setting(list, "DIRECTORY"), pool_printf("%s_folder", list->name));
}

static const char *pattern_with(Import *im, Component *list, const char *mask) {
    const char *depth = is_on(list, "INCLUDSUBDIR") ? "\"/**/\"" : "\"/\"";
    return java_concatenation(im, TEXTS(folder_of_list(im, list), depth, mask), false);
}

static bool is_one_pattern(Component *list) {
    TableRows masks = table_setting(list, "FILES");
    return masks.count <= 1 && switch_or(list, "GLOBEXPRESSIONS", true) && !is_on(list, "IFEXCLUDE") &&
           (minds_case(list) || masks.count == 0 || java_text(cell(masks.items[0], "FILEMASK")));
}

static const char *in_either_case(const char *mask) {
    Strings parts = {0};
    for (; *mask; mask++)
        PUSH(parts, isalpha((unsigned char)*mask) ? pool_printf("[%c%c]", tolower(*mask), toupper(*mask))
                                                  : pool_copy(mask, 1));
    return as_literal(join_strings(parts, ""));
}

static const char *pattern_of(Import *im, Component *list) {
    TableRows masks = table_setting(list, "FILES");
    const char *mask = masks.count ? cell(masks.items[0], "FILEMASK") : "\"*\"";
    if (!minds_case(list) && java_text(mask))
        mask = in_either_case(java_text(mask));
    return pattern_with(im, list, mask);
}

static const char *order_of(Component *list, const char *file) {
    const char *key = is_on(list, "ORDER_BY_FILESIZE")       ? "size"
                      : is_on(list, "ORDER_BY_MODIFIEDDATE") ? "modified"
                                                             : NULL;
    bool by_name = is_on(list, "ORDER_BY_FILENAME"), descends = is_on(list, "ORDER_ACTION_DESC");
    return key || (by_name && (descends || is_on(list, "INCLUDSUBDIR")))
               ? pool_printf(" order by %s.%s%s", file, key ? key : "name", descends ? " desc" : "")
               : "";
}

const char *list_pattern(Import *im, Component *list) {
    if (!is_one_pattern(list) || *order_of(list, ""))
        return refuse(im, "files whose rows are merged must have one glob, and come in name order");
    if (!is_on(list, "ERROR"))
        remark(im, "it is an error in mapc if no file matches");
    return pattern_of(im, list);
}

static const char *name_test(Import *im, Component *list, const char *file, const char *mask) {
    const char *text = java_text(mask), *regex = mask;
    if (switch_or(list, "GLOBEXPRESSIONS", true) && !glob_as_regex(text))
        return refuse_code(im, "among several masks, each must be a plain glob", mask);
    if (switch_or(list, "GLOBEXPRESSIONS", true))
        regex = as_literal(glob_as_regex(text));
    return pool_printf("%s.name.matches(%s)", file,
                       java_concatenation(im, TEXTS(minds_case(list) ? "\"\"" : "\"(?i)\"", regex), false));
}

static const char *files_of(Import *im, Component *list, const char *file) {
    const char *order = order_of(list, file);
    if (is_one_pattern(list))
        return *order ? pool_printf("[%s for %s in files(%s)%s]", file, file, pattern_of(im, list), order)
                      : pool_printf("files(%s)", pattern_of(im, list));
    TableRows masks = table_setting(list, "FILES");
    Strings tests = {0};
    FOR_EACH (mask, masks)
        PUSH(tests, name_test(im, list, file, cell(mask, "FILEMASK")));
    const char *test = tests.count ? join_strings(tests, " || ") : "true",
               *excluded = java_text(setting(list, "EXCLUDEFILEMASK"));
    Strings exclusions = excluded ? split_text(excluded, ",") : TEXTS(NULL);
    FOR_EACH (mask, exclusions)
        if (is_on(list, "IFEXCLUDE"))
            test = pool_printf(
                "(%s) && !%s", test,
                name_test(im, list, file, mask ? as_literal(mask) : setting(list, "EXCLUDEFILEMASK")));
    return pool_printf("[%s for %s in files(%s) where %s%s]", file, file, pattern_with(im, list, "\"*\""),
                       test, order);
}

static void alias_file_variables(Import *im, const Component *list, const char *file,
                                 void (*add)(Import *im, const char *key, const char *value)) {
    static const char *const fields[][2] = {
        {"", "name"}, {"PATH", "path"}, {"DIRECTORY", "folder"}, {"EXTENSION", "extension"}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        add(im, pool_printf("%s_CURRENT_FILE%s", list->name, fields[i][0]),
            pool_printf("%s.%s", file, fields[i][1]));
}

void convert_file_list(Import *im, Component *c) {
    if (reader_of_list(c))
        return;
    const char *file = fresh_name(im, "file"), *list = files_of(im, c, file), *index = NULL;
    if (is_on(c, "ERROR") || is_wanted(im, "NB_FILE")) {
        const char *name = fresh_name(im, "listed");
        say(im, "var %s = %s;", name, list);
        list = name;
    }
    if (is_on(c, "ERROR"))
        say(im, "if (%s.isEmpty()) {\nfail(\"%s found no file\");\n}", list, c->name);
    enter_block(im);
    alias_file_variables(im, c, file, publish);
    if (is_wanted(im, "NB_FILE"))
        publish_own(im, "NB_FILE", pool_printf("(%s + 1)", index = fresh_name(im, "index")));
    say_loop(im, c, pool_printf("for (%s%s%s in %s)", file, index ? ", " : "", index ? index : "", list), "");
    if (index)
        publish_own(im, "NB_FILE", pool_printf("%s.length", list));
}

/* The files of a tFileList, as rows. */
void convert_iteration_rows(Import *im, Component *c) {
    Component *list = listed_by(c);
    Link *link = main_output(c);
    if (!list) {
        refuse(im, "mapc makes rows only from the iterations of a tFileList");
        return;
    }
    const char *file = fresh_name(im, "file"), *files = files_of(im, list, file);
    alias_file_variables(im, list, file, alias_key);
    Values values = blank_values(wanted_columns(im, link));
    FOR_EACH (value, values) {
        const char *java = cell(row_for_column(table_setting(c, "MAPPING"), value.column.name), "VALUE");
        values.items[value_index].text = is_blank_java(java) ? NULL : java_value(im, java);
    }
    if (is_on(list, "ERROR"))
        say_before(im, "if (%s.isEmpty()) {\nfail(\"%s found no file\");\n}", files, list->name);
    read_from(im, link, wanted_columns(im, link),
              pool_printf("rows([%s for %s in %s])", record_text(values), file, files));
}
