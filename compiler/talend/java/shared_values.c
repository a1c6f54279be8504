/* Which components read and change the values that a whole job shares. */
#include "talend/java/translation.h"

#include <ctype.h>
#include <string.h>

static bool is_other(const Import *im, const NameTable *users, const char *name) {
    const Component *user = name_table_get(users, name);
    return user && user != im->component;
}

/* Talend takes each row through all components before the next, and mapc takes batches. */
void use_shared(Import *im, const char *name, bool changes) {
    Stage *stage = im->stage;
    if (!stage && changes)
        PUSH(im->changed, name);
    if (!stage || im->component->feeds_lookup)
        return;
    bool is_stale = false;
    FOR_EACH (stale, im->stale)
        is_stale |= same_text(stale, name) || (same_text(stale, "key") && has_prefix(name, "key"));
    if (is_stale || is_other(im, &stage->writers, name) || (changes && is_other(im, &stage->readers, name)) ||
        (has_prefix(name, "key") && is_other(im, &stage->writers, "key")))
        refuse_code(im, "two components of a subjob share a value that changes from row to row", name);
    name_table_put(changes ? &stage->writers : &stage->readers, name, im->component);
}

const char *java_global(Import *im, const Node *node) {
    bool reads_key =
        node->kind == NODE_CALL && same_text(callee_of(node), "globalMap.get") && first_text(node);
    const Alias *alias = reads_key ? find_key(im, first_text(node)) : NULL;
    return alias ? alias->text : NULL;
}

static bool is_component_variable(const Import *im, const char *key) {
    FOR_EACH (c, im->item.components)
        if (has_prefix(key, c->name) && key[strlen(c->name)] == '_' &&
            isupper((unsigned char)key[strlen(c->name) + 1]))
            return true;
    return false;
}

static void use_global(Import *im, const Node *call) {
    const char *key = first_text(call);
    bool changes = has_word("put remove", call->name.text);
    use_shared(im, key ? pool_printf("key %s", key) : "key", changes);
    if (!key || changes)
        return;
    name_table_put(&im->escaped, key, key);
    if (im->first_pass && is_component_variable(im, key) && !name_table_get(&im->first_pass->published, key))
        refuse_code(im, "mapc does not have this variable of a component", key);
}

void use_shared_in_call(Import *im, const Node *call) {
    const char *name = callee_of(call);
    if (has_prefix(name, "globalMap."))
        use_global(im, call);
    else if (has_word("Numeric.sequence Numeric.resetSequence Numeric.removeSequence", name))
        use_shared(im, pool_printf("sequence %s", first_text(call) ? first_text(call) : ""), true);
}
