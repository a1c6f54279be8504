/* A radix sort on words that hold 32 bits of a key above an entry's index. They are the first bits in which
   the keys differ, so common prefixes and the idle bits of digits and small numbers cost nothing. Entries
   that tie are sorted again on their next bits. */
#include "flows/sort/order.h"

#include "flows/batch.h"
#include <stdlib.h>

enum {
    WINDOW_WORDS = 4,
    WINDOW = 8 * WINDOW_WORDS,
    PREFIX_BITS = 32,
    FEW_ENTRIES = 8,
    FEW_WORDS = 48,
    WIDE_DIGIT = 11,
    DEEPEST = 48,
};

/* Entries whose keys agree before byte `depth`. */
typedef struct range {
    const char **entries;
    uint64_t *words, *spare;
    size_t count, depth;
} range;

typedef struct field {
    uint64_t mask;
    int word, shift, width;
} field;

/* Which bits of a window make the prefix. */
typedef struct prefix_plan {
    field fields[PREFIX_BITS];
    int field_count, word_count, bits;
    size_t covered; /* bytes in which entries with the same prefix agree */
} prefix_plan;

static inline mc_key key_of(const range *part, uint64_t word) {
    return mc_entry_at(part->entries[(uint32_t)word]).key;
}

/* Two words in a vector register. */
typedef uint64_t pair __attribute__((vector_size(16)));

static inline pair load_pair(const void *from) {
    pair words;
    memcpy(&words, from, sizeof words);
    return words;
}

/* The bytes of a key from some depth on, with zeros past its end. */
typedef struct window {
    pair halves[2];
} window;

static inline window window_of(mc_key key, size_t depth) {
    static const uint64_t masks[2 * WINDOW_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const char *mask = (const char *)masks + WINDOW - mc_smaller(key.size - depth, WINDOW),
               *bytes = key.data + depth;
    return (window){{load_pair(bytes) & load_pair(mask), load_pair(bytes + 16) & load_pair(mask + 16)}};
}

/* The bits in which windows differ from a first one. */
typedef struct survey {
    window first, varying;
} survey;

static inline void survey_key(survey *keys, mc_key key, size_t depth) {
    window bytes = window_of(key, depth);
    keys->varying.halves[0] |= bytes.halves[0] ^ keys->first.halves[0];
    keys->varying.halves[1] |= bytes.halves[1] ^ keys->first.halves[1];
}

static window survey_range(const range *part) {
    survey keys = {.first = window_of(key_of(part, part->words[0]), part->depth)};
    for (size_t i = 1; i < part->count; i++)
        survey_key(&keys, key_of(part, part->words[i]), part->depth);
    return keys.varying;
}

static void plan_prefix(window varying, prefix_plan *plan) {
    plan->field_count = plan->word_count = plan->bits = 0;
    plan->covered = WINDOW;
    for (int word = 0; word < WINDOW_WORDS; word++) {
        for (uint64_t left = __builtin_bswap64(varying.halves[word / 2][word % 2]); left != 0;) {
            int skipped = __builtin_clzll(left), width = __builtin_clzll(~(left << skipped) | 1);
            if (plan->bits == PREFIX_BITS) {
                plan->covered = 8 * (size_t)word + (size_t)skipped / 8;
                return;
            }
            width = width < PREFIX_BITS - plan->bits ? width : PREFIX_BITS - plan->bits;
            field bits = {((uint64_t)1 << width) - 1, word, 64 - skipped - width, width};
            plan->fields[plan->field_count++] = bits;
            plan->word_count = word + 1;
            plan->bits += width;
            left &= ~(bits.mask << bits.shift);
        }
    }
}

/* A block at a time and a field at a time, so that the shifts work on vectors. */
static void take_prefixes(range part, const prefix_plan *plan) {
    enum { BLOCK = 32 };
    uint64_t windows[WINDOW_WORDS][BLOCK] = {0};
    for (size_t first = 0; first < part.count; first += BLOCK) {
        uint64_t *words = part.words + first;
        size_t count = mc_smaller(part.count - first, BLOCK);
        for (size_t i = 0; i < count; i++) {
            window bytes = window_of(key_of(&part, words[i]), part.depth);
            for (int j = 0; j < WINDOW_WORDS; j++)
                if (j < plan->word_count)
                    windows[j][i] = __builtin_bswap64(bytes.halves[j / 2][j % 2]);
        }
        pair prefixes[BLOCK / 2] = {0};
        for (int f = 0; f < plan->field_count; f++) {
            field bits = plan->fields[f];
            for (size_t i = 0; i < BLOCK / 2; i++)
                prefixes[i] = prefixes[i] << bits.width |
                              (load_pair(&windows[bits.word][2 * i]) >> bits.shift & bits.mask);
        }
        for (size_t i = 0; i < count; i++)
            words[i] = mc_load_word((const char *)prefixes + 8 * i) << 32 | (uint32_t)words[i];
    }
}

static void insert_words(uint64_t *words, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t at = i;
        for (; at > 0 && words[at - 1] > word; at--)
            words[at] = words[at - 1];
        words[at] = word;
    }
}

static void distribute(const uint64_t *from, uint64_t *to, size_t count, int shift, int width) {
    uint32_t starts[1 << WIDE_DIGIT], mask = (1U << width) - 1, total = 0;
    memset(starts, 0, sizeof *starts << width);
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & mask]++;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & mask]++] = from[i];
}

static void sort_words(const range *part, int bits) {
    if (part->count <= FEW_WORDS) {
        insert_words(part->words, part->count);
        return;
    }
    int widest = part->count >> WIDE_DIGIT ? WIDE_DIGIT : 8;
    int passes = (bits + widest - 1) / widest, width = (bits + passes - 1) / passes;
    uint64_t *sides[] = {part->words, part->spare};
    for (int pass = 0; pass < passes; pass++)
        distribute(sides[pass & 1], sides[~pass & 1], part->count, 32 + pass * width, width);
    if (passes & 1)
        memcpy(part->words, part->spare, part->count * sizeof(uint64_t));
}

static void insert_entries(const range *part) {
    for (size_t i = 1; i < part->count; i++) {
        uint64_t word = part->words[i];
        mc_key key = key_of(part, word);
        size_t at = i;
        for (; at > 0 && mc_key_compare(key_of(part, part->words[at - 1]), key, part->depth) > 0; at--)
            part->words[at] = part->words[at - 1];
        part->words[at] = word;
    }
}

static int compare_words(const void *left, const void *right, void *context) {
    const range *part = context;
    uint32_t first = (uint32_t) * (const uint64_t *)left, second = (uint32_t) * (const uint64_t *)right;
    int order = mc_key_compare(key_of(part, first), key_of(part, second), part->depth);
    return order != 0 ? order : (first > second) - (first < second);
}

/* Sorts by the next prefix and moves `depth` past it. False if the keys end first, and so are equal. */
static bool sort_by_prefix(range *part, window varying) {
    prefix_plan plan;
    for (plan_prefix(varying, &plan); plan.bits == 0; plan_prefix(survey_range(part), &plan)) {
        part->depth += WINDOW;
        if (key_of(part, part->words[0]).size <= part->depth)
            return false;
    }
    take_prefixes(*part, &plan);
    sort_words(part, plan.bits);
    part->depth += plan.covered;
    return true;
}

static void sort_surveyed(range part, window varying, int level);

static void sort_ties(range part, int level) {
    if (part.count <= FEW_ENTRIES)
        insert_entries(&part);
    else if (level == DEEPEST)
        qsort_r(part.words, part.count, sizeof(uint64_t), compare_words, &part);
    else if (key_of(&part, part.words[0]).size > part.depth)
        sort_surveyed(part, survey_range(&part), level);
}

static void sort_surveyed(range part, window varying, int level) {
    if (!sort_by_prefix(&part, varying))
        return;
    for (size_t first = 0, end = 1; end < part.count; first = end++) {
        while (end < part.count && (part.words[end] ^ part.words[first]) >> 32 == 0)
            end++;
        if (end - first > 1)
            sort_ties((range){part.entries, part.words + first, part.spare, end - first, part.depth},
                      level + 1);
    }
}

const char **mc_order_entries(mc_region *scratch, const mc_span *spans, size_t span_count, size_t count) {
    uint64_t *words = mc_region_fit(scratch, count * MC_ORDER_OVERHEAD), *spare = words + count;
    const char **entries = (const char **)(spare + count), **sorted = (const char **)spare;
    size_t index = 0;
    survey keys = {.first = window_of(mc_entry_at(spans[0].start).key, 0)};
    for (size_t i = 0; i < span_count; i++) {
        for (const char *next = spans[i].start, *end = spans[i].end; next != end; index++) {
            mc_entry entry = mc_entry_at(next);
            __builtin_prefetch(next + 512);
            survey_key(&keys, entry.key, 0);
            words[index] = index;
            entries[index] = next;
            next = entry.end;
        }
    }
    sort_surveyed((range){entries, words, spare, count, 0}, keys.varying, 0);
    for (size_t i = 0; i < count; i++)
        sorted[i] = entries[(uint32_t)words[i]];
    return sorted;
}
