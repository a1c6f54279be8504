#include "formats/json/gaps.h"

enum { LEAST_CAPACITY = 8192, MOST_PROBES = 16, MOST_IN_SKIPPED_PLACE = 256 };

mc_json_gaps mc_json_gaps_new(mc_tree_names *names, mc_json_scanner *scanner) {
    size_t capacity = LEAST_CAPACITY;
    while (capacity < 16 * names->route_count)
        capacity *= 2;
    return (mc_json_gaps){.names = names,
                          .scanner = scanner,
                          .table = mc_arena_zeroed(&names->arena, capacity * sizeof(mc_json_gap *)),
                          .capacity = capacity};
}

mc_json_place *mc_json_place_new(mc_json_gaps *gaps, mc_tree_scope *scope) {
    mc_json_place *place = mc_arena_allocate(&gaps->names->arena, sizeof *place);
    mc_json_gap none = {.mask = UINT64_C(1) << 63, .next = &place->passing};
    *place = (mc_json_place){.start = none, .passing = none, .scope = scope};
    return place;
}

mc_json_place *mc_json_inner_place(mc_json_gaps *gaps, mc_json_gap *gap) {
    if (!gap->inner && gap->place)
        gap->inner = mc_json_place_new(gaps, NULL);
    return gap->inner && !gap->inner->is_irregular ? gap->inner : NULL;
}

/* Of the bytes before a closing brace, or before a colon that may end a key. Each gap holds one of them. */
static size_t hash_of(const mc_json_place *place, const char *at) {
    enum { STRETCH = MC_JSON_GAP_SIZE / 2 };
    static const uint64_t kept[2 * STRETCH / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    static const uint64_t factors[] = {0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93,
                                       0xFF51AFD7ED558CCD};
    uint64_t hash = (uintptr_t)place, marks = 0;
    for (const char *end = at + MC_JSON_GAP_SIZE; !marks && at < end; at += STRETCH) {
        for (size_t i = 0; i < STRETCH; i += MC_VECTOR_SIZE) {
            mc_vector bytes = mc_vector_load(at + i),
                      colons = mc_vector_equals(mc_vector_load(at + i + 1), ':');
            marks |= mc_vector_mask(mc_vector_equals(bytes, '}') | ((mc_vector)(bytes <= '"') & colons)) << i;
        }
        const char *keep = (const char *)kept + STRETCH - __builtin_ctzll(marks | UINT64_C(1) << STRETCH);
        hash *= factors[0];
        for (size_t i = 0; i < STRETCH; i += 8)
            hash += (mc_load_word(at + i) & mc_load_word(keep + i)) * factors[i / 8];
    }
    return hash >> 48 ^ hash >> 24;
}

/* The slot that holds the gap at `at`, or that is free for it; or NULL. */
static mc_json_gap **slot_for(const mc_json_gaps *gaps, const mc_json_place *place, const char *at) {
    for (size_t first = hash_of(place, at), i = first; i < first + MOST_PROBES; i++) {
        mc_json_gap **slot = &gaps->table[i & (gaps->capacity - 1)];
        if (!*slot || ((*slot)->place == place && mc_json_is_gap(*slot, at)))
            return slot;
    }
    return NULL;
}

static void describe_key(mc_json_gaps *gaps, mc_tree_scope *scope, const char *quote, mc_json_gap *gap) {
    mc_text key;
    mc_arena_reset(&gaps->keys);
    mc_json_unquote(&gaps->keys, NULL, quote, &key);
    gap->name = mc_tree_find(gaps->names, scope, key, false);
    const mc_tree_member *member = gap->member = gap->name->member;
    gap->way = member ? member->value.way : MC_JSON_NOTED;
    if (!member)
        return;
    gap->bit = UINT64_C(1) << member->index % 64;
    gap->offset = member->offset;
    gap->flag_offset = member->offset + member->value.present_at;
}

/* Describes the gap in the place's `passing`, and gives its end. */
static const char *scan(mc_json_gaps *gaps, mc_json_place *place, bool first, const char *at) {
    mc_json_scanner *scanner = gaps->scanner;
    mc_json_gap *gap = &place->passing;
    gap->name = NULL;
    gap->member = NULL;
    gap->way = MC_JSON_CLOSES;
    at = mc_json_skip_blanks(scanner, at + first);
    if (*at == '}')
        return at + 1;
    if (!first && *at != ',')
        return mc_json_break_item(scanner, at, '}');
    const char *quote = mc_json_skip_blanks(scanner, at + !first), *end = mc_json_skip_key(scanner, quote);
    if (end && place->scope)
        describe_key(gaps, place->scope, quote, gap);
    else if (end)
        gap->way = MC_JSON_SKIPPED;
    return end;
}

/* Skipped keys have no end, so they leave room for those of the schema. */
static bool has_room(const mc_json_gaps *gaps, const mc_json_place *place) {
    const mc_json_gap *gap = &place->passing;
    if (!place->scope && place->count == MOST_IN_SKIPPED_PLACE)
        return false;
    bool is_skipped = !place->scope || (gap->name && !gap->member);
    return gaps->count < gaps->capacity / (is_skipped ? 4 : 2) && !(gap->name && gap->name->passing);
}

static mc_json_gap *remember(mc_json_gaps *gaps, mc_json_place *place, const char *at, size_t size) {
    mc_json_gap *gap = mc_arena_copy(&gaps->names->arena, &place->passing, sizeof *gap);
    memcpy(gap->bytes, at, size);
    gap->size = size;
    gap->mask = (UINT64_C(1) << size) - 1;
    gap->place = place;
    gaps->count++;
    place->count++;
    return gap;
}

mc_json_step mc_json_find_gap(mc_json_gaps *gaps, mc_json_place *place, mc_json_gap *before, const char *at) {
    bool first = before == &place->start;
    /* After a value, a brace must not pass for an object's first gap. */
    mc_json_gap **slot = first || *at != '{' ? slot_for(gaps, place, at) : NULL;
    if (!slot || !*slot) {
        const char *end = scan(gaps, place, first, at);
        if (!end || !slot || end - at >= MC_JSON_GAP_SIZE || !has_room(gaps, place)) {
            place->is_irregular = true;
            return (mc_json_step){&place->passing, end};
        }
        *slot = remember(gaps, place, at, (size_t)(end - at));
    }
    before->next = *slot;
    return (mc_json_step){*slot, at + (*slot)->size};
}
