#include "io/target.h"

#include "base/memory.h"
#include "base/settings.h"
#include "io/coding/encoding.h"
#include "io/path.h"
#include "io/standard_output.h"
#include "io/targets/writer.h"
#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* The format's extension, with that of the compression after it. */
static const char *extensions_of(const char *path) {
    const char *name = mc_path_name(path), *start = name + strlen(name);
    for (int count = mc_compression_of_path(name) == MC_UNCOMPRESSED ? 1 : 2; count > 0; count--) {
        const char *dot = memrchr(name, '.', (size_t)(start - name));
        start = dot && dot > name ? dot : start;
    }
    return start;
}

const char *mc_shard_path(mc_task *task, const char *path) {
    const mc_settings *settings = &mc_current_settings;
    struct stat status;
    if (settings->shard_count == 1 || mc_is_standard_output(path) ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return path;
    const char *extensions = extensions_of(path);
    mc_buffer part = {0};
    mc_buffer_printf(&part, "%.*s.part-%d-of-%d%s", (int)(extensions - path), path, settings->shard + 1,
                     settings->shard_count, extensions);
    const char *copy = mc_arena_copy(&task->arena, part.data, part.size + 1);
    mc_buffer_free(&part);
    return copy;
}

/* Passes the word and the number after it. 0 if they are not there. */
static long take_number_after(const char **text, const char *word) {
    size_t size = strlen(word);
    char *end;
    if (strncmp(*text, word, size) != 0 || !isdigit((unsigned char)(*text)[size]))
        return 0;
    long number = strtol(*text + size, &end, 10);
    *text = end;
    return number;
}

/* The N of a name that mc_shard_path makes of `path`, or 0 for any other name. */
static long shard_count_in(const char *name, const char *path) {
    const char *stem = mc_path_name(path), *extensions = extensions_of(path);
    size_t stem_size = (size_t)(extensions - stem);
    if (strncmp(name, stem, stem_size) != 0)
        return 0;
    name += stem_size;
    long count = take_number_after(&name, ".part-") ? take_number_after(&name, "-of-") : 0;
    return strcmp(name, extensions) == 0 ? count : 0;
}

/* Whoever reads all the parts would get the rows of both runs. */
static void refuse_other_parts(mc_task *task, const char *path) {
    char *folder = mc_path_folder(path);
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        long count = shard_count_in(entry->d_name, path);
        if (count != 0 && count != mc_current_settings.shard_count)
            mc_stop(task, MC_BAD_ENVIRONMENT,
                    "%s/%s is left from a run with %ld shards; remove its parts first", folder, entry->d_name,
                    count);
    }
    if (listing)
        closedir(listing);
    mc_free(folder);
}

static const char *chosen_output(const mc_binding *binding) {
    return mc_path_overridden(mc_current_settings.outputs, mc_current_settings.output_count, binding->flow);
}

const char *mc_target_path(mc_task *task, const mc_binding *binding, mc_text path) {
    const char *chosen = chosen_output(binding);
    if (chosen)
        return chosen;
    const char *written = mc_path_of_text(task, path);
    const char *part = written ? mc_shard_path(task, written) : NULL;
    if (part != written)
        refuse_other_parts(task, written);
    return part;
}

mc_writer mc_writer_new(mc_task *task, const mc_binding *binding, mc_file_options options,
                        mc_encoder *encoder) {
    mc_writer writer = {
        .binding = *binding, .encoder = encoder, .append = options.append, .bom = options.bom};
    if (chosen_output(binding))
        writer.binding.path_of_row = NULL;
    const char *path = writer.binding.path_of_row ? NULL : mc_target_path(task, binding, options.path);
    writer.path =
        path ? mc_duplicate(path, strlen(path)) : mc_duplicate(options.path.data, options.path.size);
    writer.encoding = mc_encoding_name(task, options.encoding);
    if (writer.bom && writer.encoding && strncasecmp(writer.encoding, "UTF", 3) != 0)
        mc_stop(task, MC_BAD_DATA, "the encoding %s has no byte order mark; leave out `bom`",
                writer.encoding);
    return writer;
}

mc_operator *mc_file_target(mc_task *task, const mc_binding *binding, mc_file_options options,
                            mc_encoder *encoder) {
    mc_writer writer = mc_writer_new(task, binding, options, encoder);
    bool per_value = writer.binding.path_of_row != NULL;
    if (!task->failed && per_value && encoder->ordered)
        mc_stop(task, MC_BAD_DATA,
                "%s cannot go to a file for each value, since its format counts across rows", binding->flow);
    if (!task->failed)
        return per_value ? mc_file_per_value_target(writer) : mc_single_file_target(writer);
    mc_writer_free(&writer);
    return NULL;
}
