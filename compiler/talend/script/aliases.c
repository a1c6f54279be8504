#include "talend/script/aliases.h"

#include "talend/script/script.h"
#include <string.h>

Alias *add_alias(Import *im, const char *name, const char *text) {
    Alias *alias = NEW(Alias);
    *alias = (Alias){.name = name, .text = text, .next = im->aliases};
    im->aliases = alias;
    return alias;
}

static const Alias *find_among(const Alias *alias, const char *name, bool is_key) {
    while (alias && ((alias->kind == ALIAS_KEY) != is_key || !same_text(alias->name, name)))
        alias = alias->next;
    return alias;
}

const Alias *find_alias(const Import *im, const char *name) {
    return find_among(im->aliases, name, false);
}

const Alias *find_key(const Import *im, const char *key) {
    return find_among(im->aliases, key, true);
}

void alias_key(Import *im, const char *key, const char *value) {
    add_alias(im, key, value)->kind = ALIAS_KEY;
}

void publish(Import *im, const char *key, const char *value) {
    alias_key(im, key, value);
    name_table_put(&im->published, key, value);
    if (im->first_pass && name_table_get(&im->first_pass->escaped, key))
        add_to_block(im, pool_printf("globalMap.put(%s, %s);\n", as_literal(key), value));
}

void publish_own(Import *im, const char *variable, const char *value) {
    publish(im, pool_printf("%s_%s", im->component->name, variable), value);
}

bool is_wanted(const Import *im, const char *variable) {
    return strstr(im->global_reads, pool_printf("%s_%s", im->component->name, variable)) != NULL;
}
