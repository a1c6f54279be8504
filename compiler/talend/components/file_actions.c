/* The components that test, count, copy or remove a file. */
#include "talend/components/converters.h"

static const char *own_path(Import *im, Component *c, const char *name) {
    return path_param(im, setting(c, name), pool_printf("%s_path", c->name));
}

void convert_file_test(Import *im, Component *c) {
    const char *path = own_path(im, c, "FILE_NAME"), *name = fresh_name(im, "exists");
    say(im, "var %s = fileExists(%s);", name, path);
    publish_own(im, "EXISTS", name);
    publish_own(im, "FILENAME", path);
}

void convert_file_deletion(Import *im, Component *c) {
    bool may_be_folder = is_on(c, "FOLDER_FILE");
    if (is_on(c, "FOLDER") && !may_be_folder) {
        refuse_code(im, "mapc deletes files, and not folders", setting(c, "DIRECTORY"));
        return;
    }
    const char *path = own_path(im, c, may_be_folder ? "PATH" : "FILENAME");
    if (is_on(c, "FAILON"))
        say(im, "if (!fileExists(%s)) {\nfail(\"there is no file \" + %s);\n}", path, path);
    say(im, "delete(%s);", path);
    im->files_written++;
}

void convert_file_copy(Import *im, Component *c) {
    const char *from = own_path(im, c, "FILENAME"),
               *folder = path_param(im, setting(c, "DESTINATION"), pool_printf("%s_folder", c->name));
    const char *name = is_on(c, "RENAME") ? setting(c, "DESTINATION_RENAME") : "\"\"";
    bool replaces = is_on(c, "REPLACE_FILE");
    if (!replaces)
        remark(im, "if the target exists Talend leaves it; mapc stops");
    say(im, "%s(%s, %s + %s%s);", is_on(c, "REMOVE_FILE") ? "move" : "copy", from, folder,
        java_concatenation(im, TEXTS("\"/\"", name), false), replaces ? ", overwrite: true" : "");
    im->files_written++;
}

static void say_empty_file(Import *im, const char *path) {
    const char *none = fresh_name(im, "no_lines");
    say(im,
        "if (!fileExists(%s)) {\nstep {\ninput %s: { line: string; } from rows([]);\nwrite %s to "
        "lines(%s);\n}\n}",
        path, none, none, path);
    im->files_written++;
}

void convert_file_touch(Import *im, Component *c) {
    remark(im, "a file that exists keeps its time");
    say_empty_file(im, own_path(im, c, "FILENAME"));
}

void convert_temporary_file(Import *im, Component *c) {
    const char *folder = !switch_or(c, "USE_DEFAULT_DIR", true) ? own_path(im, c, "DIRECTORY")
                         : is_on(c, "REMOVE")                   ? "temporaryFolder()"
                                                                : "(System.getenv(\"TMPDIR\") ?? \"/tmp\")";
    const char *path = fresh_name(im, "temporary");
    if (is_on(c, "REMOVE") && !switch_or(c, "USE_DEFAULT_DIR", true))
        remark(im, "the file is not removed when the job ends");
    say(im, "var %s = %s + \"/talend_\" + UUID.randomUUID() + %s;", path, folder,
        java_concatenation(im, TEXTS("\".\"", setting_or(c, "SUFFIX", "\"tmp\"")), false));
    say_empty_file(im, path);
    publish_own(im, "FILEPATH", path);
}

void convert_line_count(Import *im, Component *c) {
    Strings options = {0};
    PUSH(options, own_path(im, c, "FILENAME"));
    add_encoding(im, c, &options);
    PUSH(options, is_on(c, "IGNORE_EMPTY_ROW") ? "empty_rows: \"skip_bare\"" : "empty_rows: \"keep\"");
    if (!has_word("\"\\n\" \"\\r\\n\"", setting_or(c, "ROWSEPARATOR", "\"\\n\"")))
        refuse(im, "the row separator is not a line end");
    const char *lines = fresh_name(im, "lines"), *total = fresh_name(im, "line_count");
    say(im, "step {\ninput %s: { line: string; } from %s;\n}\nvar %s: int = count(r for r in %s);", lines,
        call_of("lines", options), total, lines);
    publish_own(im, "COUNT", total);
}

void convert_archive(Import *im, Component *c) {
    if (!same_text(setting_or(c, "ARCHIVE_FORMAT", "zip"), "zip") ||
        !(switch_or(c, "ALL_FILES", true) && switch_or(c, "SUB_DIRECTROY", true)))
        refuse(im, "mapc archives a whole folder, and only as a zip");
    const char *from = own_path(im, c, "SOURCE"),
               *to = path_param(im, setting(c, "TARGET"), pool_printf("%s_zip", c->name));
    say(im, "zip(%s, %s%s);", from, to, switch_or(c, "OVERWRITE", true) ? ", overwrite: true" : "");
    im->files_written++;
}

void convert_unarchive(Import *im, Component *c) {
    const char *from = own_path(im, c, "ZIPFILE"),
               *to = path_param(im, setting(c, "DIRECTORY"), pool_printf("%s_folder", c->name));
    if (is_on(c, "ROOTNAME"))
        to = pool_printf("%s + \"/\" + fileName(%s).replaceFirst(\"\\\\.[^.]*$\", \"\")", to, from);
    if (!switch_or(c, "DIE_ON_ERROR", true))
        remark(im, "Talend goes on if the archive cannot be read; mapc stops");
    FOR_EACH (link, c->effects)
        if (link->kind == LINK_ITERATE)
            refuse(im, "mapc cannot iterate over the entries of an archive");
    say(im, "unzip(%s, %s, overwrite: true%s);", from, to,
        switch_or(c, "EXTRACTPATH", true) ? "" : ", flat: true");
    im->files_written++;
}

/* A missing file gives a row of nulls. */
void convert_file_properties(Import *im, Component *c) {
    static const char *const fields[][2] = {{"abs_path", "path"},
                                            {"dirname", "folder"},
                                            {"basename", "name"},
                                            {"size", "size"},
                                            {"mtime", "modified.getTime()"},
                                            {"mtime_string", "modified.format(" JAVA_DATE_PATTERN ")"}};
    const char *path = own_path(im, c, "FILENAME"), *file = fresh_name(im, "file");
    say_before(im, "var %s = first(f for f in files(%s) where f.name == fileName(%s));", file, path, path);
    Columns columns = wanted_columns(im, main_output(c));
    Values values = blank_values(columns);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        set_value(&values, fields[i][0], pool_printf("%s.%s", file, fields[i][1]));
    remark(im, "mode_string is null, as is all for a folder, and the path is not made absolute");
    read_from(im, main_output(c), columns, pool_printf("rows([%s])", record_text(values)));
}
