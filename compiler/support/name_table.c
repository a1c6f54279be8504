#include "support/name_table.h"

#include <string.h>
#include <xxhash.h>

typedef struct NameSlot {
    const char *name;
    const void *value;
} NameSlot;

static NameSlot *slot_for(const NameTable *table, const char *name) {
    size_t index = XXH3_64bits(name, strlen(name));
    for (;; index++) {
        NameSlot *slot = &table->slots[index & (table->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0)
            return slot;
    }
}

static void grow(NameTable *table) {
    NameTable old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->slots = pool_allocate(table->capacity * sizeof(NameSlot));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *slot_for(table, old.slots[i].name) = old.slots[i];
}

void *name_table_get(const NameTable *table, const char *name) {
    return table->capacity ? (void *)slot_for(table, name)->value : NULL;
}

void name_table_put(NameTable *table, const char *name, const void *value) {
    if (table->names.count * 2 >= table->capacity)
        grow(table);
    NameSlot *slot = slot_for(table, name);
    if (!slot->name)
        PUSH(table->names, name);
    *slot = (NameSlot){name, value};
}

const char *address_key(const void *address) {
    return pool_printf("%p", address);
}

bool is_first_visit(NameTable *visited, const void *address) {
    const char *key = address_key(address);
    bool is_first = !name_table_get(visited, key);
    name_table_put(visited, key, address);
    return is_first;
}

const char *claim_name(NameTable *taken, const char *wanted) {
    const char *name = wanted;
    for (int *last_number = name_table_get(taken, wanted); name_table_get(taken, name);)
        name = pool_printf("%s_%d", wanted, ++*last_number);
    int *last_number = NEW(int);
    *last_number = 1;
    name_table_put(taken, name, last_number);
    return name;
}
