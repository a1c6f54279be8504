#include "formats/tree/names.h"

#include "values/text.h"
#include <stdio.h>
#include <string.h>

/* An object that is used as a map has no end of keys, so a scope learns only so many skipped ones. */
enum { LEARNED_NAMES = 1024, LEARNED_NAME_SIZE = 512, ADVICE_SIZE = 400, SHOWN_SIZE = 120 };

static const uint64_t hash_start = 0xCBF29CE484222325, hash_factor = 0x100000001B3; /* FNV-1a */

static uint64_t hash_of(mc_text text) {
    uint64_t hash = hash_start;
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (uint8_t)text.data[i]) * hash_factor;
    return hash ^ hash >> 32;
}

uint64_t mc_tree_likeness(mc_text name) {
    uint64_t hash = hash_start;
    size_t size = name.size - (name.size > 1 && (name.data[name.size - 1] | 0x20) == 's');
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)name.data[i];
        if (byte != '_' && byte != '-')
            hash = (hash ^ (byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte)) * hash_factor;
    }
    return hash;
}

mc_tree_scope *mc_tree_scope_new(mc_tree_names *names) {
    return mc_arena_zeroed(&names->arena, sizeof(mc_tree_scope));
}

mc_tree_route *mc_tree_route_add(mc_tree_names *names, mc_tree_scope *scope, mc_tree_route route) {
    route.likeness = mc_tree_likeness(route.name);
    route.scope = scope;
    route.next_in_scope = scope->routes;
    scope->routes = mc_arena_copy(&names->arena, &route, sizeof route);
    scope->route_count++;
    *(names->last_route ? &names->last_route->next : &names->routes) = scope->routes;
    names->last_route = scope->routes;
    names->route_count++;
    return scope->routes;
}

void mc_tree_names_free(mc_tree_names *names) {
    mc_arena_free(&names->arena);
}

typedef struct name_parts {
    mc_text namespace_uri, local;
    bool attribute;
} name_parts;

static name_parts split(const mc_tree_names *names, const mc_tree_name *name) {
    mc_text whole = name->spelling;
    size_t start = names->prefixed ? whole.size : 0;
    while (start > 0 && whole.data[start - 1] != ':' && whole.data[start - 1] != MC_TREE_NAMESPACE_MARK)
        start--;
    bool has_namespace = start > 0 && whole.data[start - 1] == MC_TREE_NAMESPACE_MARK;
    return (name_parts){{whole.data, has_namespace ? start - 1 : 0},
                        {whole.data + start, whole.size - start},
                        name->attribute};
}

static bool fits_namespace(const mc_tree_route *route, name_parts parts) {
    return !route->namespace_uri || mc_text_equals(mc_text_of(route->namespace_uri), parts.namespace_uri);
}

static bool fits(const mc_tree_route *route, name_parts parts) {
    return route->attribute == parts.attribute && mc_text_equals(route->name, parts.local) &&
           fits_namespace(route, parts);
}

static int shown_size(mc_text text) {
    return (int)(text.size <= SHOWN_SIZE ? text.size : mc_utf8_valid_size(text.data, SHOWN_SIZE));
}

static void advise(char advice[ADVICE_SIZE], const mc_tree_route *route, name_parts parts) {
    int size = shown_size(parts.local);
    const char *local = parts.local.data;
    if (route->member->field->path)
        snprintf(advice, ADVICE_SIZE, "the input has \"%s%.*s\" in its place; correct the @path",
                 parts.attribute ? "@" : "", size, local);
    else if (route->attribute != parts.attribute)
        snprintf(advice, ADVICE_SIZE, "the input has \"%.*s\" as an %s @attribute", size, local,
                 parts.attribute ? "attribute; add" : "element; remove");
    else if (!mc_text_equals(route->name, parts.local))
        snprintf(advice, ADVICE_SIZE, "the input has \"%.*s\"; rename the field or add @name(\"%.*s\")", size,
                 local, size, local);
    else
        snprintf(advice, ADVICE_SIZE, "only the namespace differs: the input has \"%.*s\" in \"%.*s\"", size,
                 local, shown_size(parts.namespace_uri), parts.namespace_uri.data);
}

/* Of several near misses the lowest is kept, so that the message does not depend on who read what. */
static void note_near_miss(mc_tree_names *names, mc_tree_route *route, name_parts parts) {
    char advice[ADVICE_SIZE];
    advise(advice, route, parts);
    if (!route->near_miss)
        route->near_miss = mc_arena_copy(&names->arena, advice, sizeof advice);
    else if (strcmp(advice, route->near_miss) < 0)
        memcpy(route->near_miss, advice, sizeof advice);
}

/* Without namespace processing, declarations arrive as attributes. */
static bool declares_namespace(const mc_tree_name *name) {
    const char *spelling = name->spelling.data;
    return name->attribute && strncmp(spelling, "xmlns", 5) == 0 && (spelling[5] == ':' || !spelling[5]);
}

static void match(mc_tree_names *names, mc_tree_scope *scope, mc_tree_name *name) {
    name_parts parts = split(names, name);
    uint64_t likeness = mc_tree_likeness(parts.local);
    for (mc_tree_route *route = scope->routes; route; route = route->next_in_scope)
        if (route->likeness == likeness && fits(route, parts)) {
            route->held = scope->held = true;
            name->routes[name->route_count++] = route;
            name->member = route->member;
        }
    for (mc_tree_route *route = scope->routes; route && !name->member; route = route->next_in_scope)
        if (route->likeness == likeness) {
            note_near_miss(names, route, parts);
            name->near = route;
        }
}

static mc_tree_name **place_of(const mc_tree_scope *scope, uint64_t hash, mc_text spelling, bool attribute) {
    for (size_t i = hash;; i++) {
        mc_tree_name **place = &scope->learned[i & (scope->capacity - 1)], *name = *place;
        if (!name ||
            (name->hash == hash && name->attribute == attribute && mc_text_equals(name->spelling, spelling)))
            return place;
    }
}

static void grow(mc_tree_names *names, mc_tree_scope *scope) {
    mc_tree_name **old = scope->learned;
    size_t old_capacity = scope->capacity;
    scope->capacity = old_capacity ? 2 * old_capacity : 16;
    scope->learned = mc_arena_zeroed(&names->arena, scope->capacity * sizeof(mc_tree_name *));
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i])
            *place_of(scope, old[i]->hash, old[i]->spelling, old[i]->attribute) = old[i];
}

static mc_tree_name *learn(mc_tree_names *names, mc_tree_scope *scope, const mc_tree_name *met) {
    mc_tree_name *name = mc_arena_copy(&names->arena, met, sizeof *met);
    char *spelling = mc_arena_zeroed(&names->arena, met->spelling.size + 1);
    name->spelling.data = memcpy(spelling, met->spelling.data, met->spelling.size);
    if (met->route_count > 0)
        name->routes = mc_arena_copy(&names->arena, met->routes, met->route_count * sizeof(mc_tree_route *));
    name->passing = false;
    scope->learned_count++;
    return name;
}

mc_tree_name *mc_tree_find(mc_tree_names *names, mc_tree_scope *scope, mc_text spelling, bool attribute) {
    if (2 * scope->learned_count >= scope->capacity)
        grow(names, scope);
    uint64_t hash = hash_of(spelling);
    mc_tree_name **place = place_of(scope, hash, spelling, attribute), *met = &scope->passing;
    if (*place)
        return *place;
    if (!scope->matches)
        scope->matches = mc_arena_allocate(&names->arena, scope->route_count * sizeof(mc_tree_route *));
    *met = (mc_tree_name){.spelling = spelling,
                          .routes = scope->matches,
                          .hash = hash,
                          .attribute = attribute,
                          .passing = true};
    if (!declares_namespace(met))
        match(names, scope, met);
    size_t room = LEARNED_NAMES + (met->member ? 4 * scope->route_count : 0);
    if (scope->learned_count >= room || spelling.size > LEARNED_NAME_SIZE)
        return met;
    return *place = learn(names, scope, met);
}

const char *mc_tree_advice(const mc_tree_names *names, mc_task *task, const mc_tree_member *member) {
    for (const mc_tree_route *route = names->routes; route; route = route->next)
        if (route->member == member && route->missed_by && route->missed_in_row == names->row) {
            char *advice = mc_arena_bytes(&task->arena, 2 + ADVICE_SIZE);
            advise(stpcpy(advice, "; "), route, split(names, route->missed_by));
            return advice;
        }
    return "";
}
