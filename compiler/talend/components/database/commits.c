/* When what is written to a database is committed. */
#include "talend/components/database/database.h"

#include <string.h>

void note_write(Import *im, Database *database) {
    if (database->writes == 0) {
        database->first_block = im->block;
        database->first_line = im->block->lines.count;
        database->files_written = im->files_written;
    }
    bool is_same_step = database->writes > 0 && im->stage && database->last_stage == im->stage &&
                        database->first_block == im->block && database->first_line == im->block->lines.count;
    database->writes += is_same_step ? 0 : im->loop_depth > 0 ? 2 : 1;
    database->last_stage = im->stage;
}

/* A step commits as it ends, so only several steps need a transaction around them. */
void convert_commit(Import *im, Component *c) {
    Database *database = shared_database(im, c);
    if (!database) {
        refuse(im, "it uses a connection that this job does not open");
        return;
    }
    size_t writes = database->needs_commit ? database->writes : 0, first = database->first_line;
    const Block *block = database->first_block;
    database->writes = 0;
    for (; block && block != im->block; block = block->parent)
        first = block->position;
    Strings *lines = &im->block->lines;
    if (writes < 2 || (block && first + 1 >= lines->count && block == database->first_block))
        return;
    const char *body = block && first < lines->count
                           ? join_strings((Strings){lines->items + first, lines->count - first, 0}, "")
                           : NULL;
    /* Only PostgreSQL and SQLite can take back the definition of a table. */
    if (!body || database->files_written != im->files_written ||
        (strstr(body, "execute(") && !has_word("postgres sqlite", database->vendor->driver))) {
        remark(im, "Talend commits here; mapc has committed each step as it ended");
        return;
    }
    lines->count = first;
    add_to_block(im, pool_printf("\ntransaction {\n%s}\n", body));
}

void convert_rollback(Import *im, Component *c) {
    const Database *database = shared_database(im, c);
    if (!im->in_error_handler && database && database->needs_commit && database->writes > 0)
        refuse(im, "mapc rolls back only a step that fails");
}

void remark_on_commits(Import *im) {
    FOR_EACH (key, im->databases.names) {
        const Database *database = name_table_get(&im->databases, key);
        im->component = database->settings;
        if (database->needs_commit && database->writes > 0)
            remark(im, "Talend never commits the last writes on this connection; mapc does");
    }
    im->component = im->item.options;
}
