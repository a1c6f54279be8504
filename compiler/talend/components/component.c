/* What is done around each converter. A setting that it does not read, and that is not harmless, is a
   stub. */
#include "talend/components/converters.h"

#include <string.h>

static bool has_effective_rows(const Setting *table) {
    FOR_EACH (row, table->rows)
        FOR_EACH (name, row->names)
            if (!name_table_get(row, "SCHEMA_COLUMN") || cell_is_on(row, name))
                return true;
    return false;
}

static bool may_matter(const Setting *unread) {
    static const char editor_settings[] =
        "*:* UNIQUE_NAME LABEL *HINT CONNECTION_FORMAT INFORMATION COMMENT ACTIVATE START STARTABLE "
        "SUBTREE_START END_OF_FLOW TSTATCATCHER_STATS PARALLELIZE* PROPERTY SCHEMA SCHEMA_FLOW "
        "SCHEMA_REJECT NOTE JAVA_LIBRARY_PATH *COMPONENT_NAME VERSION FAMILY HELP DUMMY UPDATE_COMPONENTS "
        "CURRENT_OS IREPORT_PATH REPOSITORY_* PROCESS_TYPE VALIDATION_RULE_TYPE";
    if (unread->read || unread->hidden || has_word(editor_settings, unread->name) ||
        has_word("TECHNICAL LABEL IMAGE EXTERNAL COLOR SCHEMA_*", unread->field))
        return false;
    const char *value = trimmed(unread->value);
    return unread->rows.count ? has_effective_rows(unread) : *value && !has_word("false \"\"", value);
}

/* These apply only under a switch, which is judged itself. */
static bool depends_on_switch(const Setting *unread) {
    return !has_word("CHECK RADIO TABLE", unread->field) &&
           has_word("NB_RANDOM *SEPARATOR STREAMNAME SPLIT_EVERY TEXT_ENCLOSURE ESCAPE_CHAR FIRST_CELL_X "
                    "FIRST_CELL_Y FILENAMETEXT URLPATH ADVANCED_COND EXCLUDEFILEMASK DIRECTORY PATH "
                    "FILENAME INLINECONTENT SOURCE_DERECTORY DESTINATION_RENAME DECLARATION CONDITION "
                    "ITERATION FROM TO STEP DBPATH",
                    unread->name);
}

static void refuse_unread_settings(Import *im, const Component *c) {
    FOR_EACH (name, c->settings.names) {
        const Setting *unread = name_table_get(&c->settings, name);
        if (!may_matter(unread) || has_word(c->type->harmless, name) || depends_on_switch(unread))
            continue;
        Component alone = {0};
        name_table_put(&alone.settings, name, unread);
        refuse_code(im, pool_printf("mapc has no counterpart of the setting %s of %s", name, c->kind),
                    shown_settings(&alone));
    }
}

/* What follows a stub is converted all the same. */
static void complete_links(Import *im, Component *c, bool has_stub) {
    FOR_EACH (link, c->outputs) {
        if (link->rows || (c->type->flags & ACTS && has_word("FLOW MAIN", link->connector)))
            continue;
        if (!has_stub)
            refuse(im, "mapc has no counterpart of the %s link of %s", link->connector, c->kind);
        if (im->stage)
            read_from(im, link, link_columns(link), pool_printf(STUB_CALL "(\"%s\")", c->name));
    }
}

static bool has_its_links(Import *im, const Component *c) {
    unsigned flags = c->type->flags;
    if ((flags & TAKES_ROWS && c->inputs.count == 0) ||
        (flags & GIVES_ROWS && (c->inputs.count > 0 || !main_output(c))) ||
        (!(flags & JOINS) && c->inputs.count > 1) ||
        (c->inputs.count > 0 && c->inputs.items[0]->kind == LINK_LOOKUP)) {
        refuse(im, "a %s cannot have these links", c->kind);
        return false;
    }
    return true;
}

/* Java can also name the row on an earlier link, as long as the components between pass it on at once. */
static void take_input(Import *im, Link *link) {
    enum { MAX_PASSES = 50 };
    Columns declared = link_columns(link);
    bool lacks_columns = false;
    FOR_EACH (column, declared)
        lacks_columns |= link->source->type->flags & ACTS && !column_named(link->rows->columns, column.name);
    if (lacks_columns)
        say_map(im, link->rows, "", link, copied_values(link->rows, wanted_columns(im, link)));
    const char *row = link->rows->name;
    add_alias(im, link->label, row);
    for (int i = 0; i < MAX_PASSES && link->source->inputs.count == 1 &&
                    link->source->type->flags & KEEPS_ROWS && !same_text(link->source->kind, "tSortRow");
         i++) {
        link = link->source->inputs.items[0];
        add_alias(im, link->label, row);
    }
}

void convert_component(Import *im, Component *c) {
    const Alias *outer = im->aliases;
    size_t stubs = im->stub_count;
    im->component = c;
    im->named = false;
    c->converted = true;
    if (im->stage && c->inputs.count > 0)
        take_input(im, c->inputs.items[0]);
    im->parameters =
        c->type->flags & GIVES_ROWS && main_output(c) ? reload_parameters(im, main_output(c)) : NULL;
    if (has_its_links(im, c)) {
        c->type->convert(im, c);
        im->component = c;
        refuse_unread_settings(im, c);
    }
    complete_links(im, c, im->stub_count > stubs);
    if (im->notes.count > 0)
        say(im, "%s", "");
    if (im->stage)
        im->aliases = outer;
}
