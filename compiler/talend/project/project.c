#include "talend/project/project.h"

#include "support/failure.h"
#include "talend/project/archive.h"
#include "talend/text.h"
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = 1024 };

static const char *home_of(const char *path) {
    const char *rooted = pool_printf("/%s", path), *last = NULL;
    for (const char *at = rooted; *at; at++)
        if (has_prefix(at, "/process/") || has_prefix(at, "/code/routines/"))
            last = at;
    return last ? pool_copy(path, (size_t)(last - rooted)) : pool_printf("%s/", folder_of(path));
}

ItemFile *item_file(const char *path) {
    const char *slash = strrchr(path, '/');
    char *name = copy_text(slash ? slash + 1 : path), *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    ItemFile *file = NEW(ItemFile);
    *file = (ItemFile){.path = path, .name = name, .home = home_of(path)};
    if (fits_pattern(name, "._[0-9]{1,9}\\.[0-9]{1,9}$")) {
        char *version = strrchr(name, '_'), *minor;
        *version = '\0';
        file->major = strtol(version + 1, &minor, 10);
        file->minor = strtol(minor + 1, NULL, 10);
    }
    return file;
}

bool is_zip_file(const char *path) {
    char magic[4] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_on_file("read", path);
    bool is_zip = fread(magic, 1, sizeof magic, file) == sizeof magic &&
                  (memcmp(magic, "PK\3\4", 4) == 0 || memcmp(magic, "PK\5\6", 4) == 0);
    fclose(file);
    return is_zip;
}

Project open_project(const char *path) {
    if (!is_zip_file(path))
        return (Project){.folder = has_suffix(path, "/") ? path : pool_printf("%s/", path)};
    Project project = {.zip = open_archive(path)};
    Strings names = archive_names(project.zip);
    FOR_EACH (name, names)
        if (has_suffix(name, ".item") && !strstr(name, "__MACOSX/"))
            PUSH(project.items, item_file(name));
    return project;
}

Project project_around(const char *item_path) {
    const char *home = home_of(item_path), *above = folder_of(item_path);
    Project project = {0};
    if (!same_text(home, pool_printf("%s/", above)))
        return (Project){.folder = home};
    for (; strlen(above) > 1; above = folder_of(above))
        if (file_exists(pool_printf("%s/code/routines", above)))
            return (Project){.folder = pool_printf("%s/", above)};
    DIR *folder = opendir(home);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (has_suffix(entry->d_name, ".item"))
            PUSH(project.items, item_file(pool_printf("%s%s", home, entry->d_name)));
    if (folder)
        closedir(folder);
    return project;
}

void close_project(Project *project) {
    if (project->zip)
        close_archive(project->zip);
    *project = (Project){0};
}

static ItemFiles items_of(Project *project) {
    Strings files = project->folder ? files_under(project->folder) : (Strings){0};
    FOR_EACH (file, files)
        if (has_suffix(file, ".item"))
            PUSH(project->items, item_file(pool_printf("%s%s", project->folder, file)));
    project->folder = NULL;
    return project->items;
}

Bytes read_project_file(Project *project, const char *path) {
    if (project->zip)
        return read_archive_entry(project->zip, path, SIZE_MAX);
    return file_exists(path) ? read_whole_file(path) : (Bytes){"", 0};
}

/* A damaged file under process/ counts as a job, so that it is reported. */
static bool is_job(Project *project, const ItemFile *file) {
    if (strstr(pool_printf("/%s", file->path), "/process/"))
        return true;
    Bytes head =
        project->zip ? read_archive_entry(project->zip, file->path, HEAD_SIZE) : read_whole_file(file->path);
    return memmem(head.data, head.size < HEAD_SIZE ? head.size : HEAD_SIZE, "ProcessType", 11) != NULL;
}

static ItemFile *newer(ItemFile *known, ItemFile *other) {
    bool keeps =
        known && (known->major != other->major ? known->major > other->major : known->minor >= other->minor);
    return keeps ? known : other;
}

ItemFiles newest_jobs(Project *project) {
    ItemFiles items = items_of(project), jobs = {0};
    NameTable newest = {0};
    FOR_EACH (file, items) {
        const char *key = pool_printf("%s/%s", folder_of(file->path), file->name);
        if (is_job(project, file))
            name_table_put(&newest, key, newer(name_table_get(&newest, key), file));
    }
    FOR_EACH (key, newest.names)
        PUSH(jobs, name_table_get(&newest, key));
    return jobs;
}

/* A job may have been moved out of process/, to another folder of its project. */
static bool shares_project(const ItemFile *file, const ItemFile *user) {
    return has_prefix(user->home, file->home);
}

static const char *name_of(Project *project, const ItemFile *file) {
    (void)project;
    return file->name;
}

static const char *id_of(Project *project, const ItemFile *file) {
    int stem = (int)(strlen(file->path) - strlen(".item"));
    Bytes properties = read_project_file(project, pool_printf("%.*s.properties", stem, file->path));
    const char *start = strstr(properties.data, " id=\""), *id = start ? strchr(start, '"') + 1 : "";
    return pool_copy(id, strcspn(id, "\""));
}

static ItemFiles files_with(Project *project, NameTable *index,
                            const char *(*key_of)(Project *, const ItemFile *), const char *wanted) {
    struct mc_arena *outer = pool_divert(NULL); /* the index outlasts the job that asks for it */
    ItemFiles unlisted = index->names.count ? (ItemFiles){0} : items_of(project);
    FOR_EACH (file, unlisted) {
        const char *key = key_of(project, file);
        if (!name_table_get(index, key))
            name_table_put(index, key, NEW(ItemFiles));
        PUSH(*(ItemFiles *)name_table_get(index, key), file);
    }
    pool_divert(outer);
    const ItemFiles *found = *wanted ? name_table_get(index, wanted) : NULL;
    return found ? *found : (ItemFiles){0};
}

static ItemFile *job_among(Project *project, ItemFiles files, const ItemFile *user, const char *version) {
    ItemFile *found = NULL;
    FOR_EACH (file, files)
        if (shares_project(file, user) && is_job(project, file) &&
            has_word(pool_printf("Latest %ld.%ld", file->major, file->minor), version))
            found = newer(found, file);
    return found;
}

ItemFile *find_job(Project *project, const ItemFile *user, const char *name, const char *id,
                   const char *version) {
    ItemFile *by_id = job_among(project, files_with(project, &project->by_id, id_of, id), user, version);
    return by_id ? by_id
                 : job_among(project, files_with(project, &project->by_name, name_of, name), user, version);
}

ItemFile *find_routine(Project *project, const ItemFile *user, const char *name) {
    ItemFiles files = files_with(project, &project->by_name, name_of, name);
    ItemFile *found = NULL;
    FOR_EACH (file, files)
        if (shares_project(file, user) && !is_job(project, file))
            found = newer(found, file);
    return found;
}
