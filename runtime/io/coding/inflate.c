#include "io/coding/inflate.h"

#include "base/memory.h"
#include "values/digits.h"
#include <string.h>

enum {
    HISTORY = 32 << 10,
    OUTPUT_SIZE = 192 << 10,
    OUTPUT_SLACK = 512,   /* one round of the loop writes less */
    LONGEST_HEADER = 768, /* of a block, in bytes */
    LOOKAHEAD = 8,        /* bytes that may be loaded and not yet used */
    LONGEST_CODE = 15,
    LITERAL_TABLE_BITS = 11,
    DISTANCE_TABLE_BITS = 9,
    MOST_LITERALS = 288,
    MOST_DISTANCES = 32,
    END_OF_BLOCK = 256,
};

_Static_assert(LONGEST_HEADER + 4 * LOOKAHEAD <= MC_LAYER_SLACK, "a cut-off header is read into the slack");

/* An entry holds, from its low end: a byte with the bits to drop, extra bits included; four bits with the
   code's length; the flags; and 16 bits with the value. A code that is too long for the table has entry 0. */
enum { IS_LITERAL = 1 << 12, IS_MATCH = 1 << 13, IS_END = 1 << 14, VALUE_SHIFT = 16 };

typedef struct code {
    uint32_t table[1 << LITERAL_TABLE_BITS];
    uint32_t entries[MOST_LITERALS]; /* in the order of their codes */
    uint16_t counts[LONGEST_CODE + 1];
} code;

typedef struct bit_reader {
    const char *next;
    uint64_t bits;
    unsigned count;
} bit_reader;

struct mc_inflater {
    mc_layer *input;
    const char *format_name;
    unsigned used_bits; /* of the input's next byte */
    enum { AT_HEADER, IN_STORED, IN_CODED, ENDED } state;
    bool is_last_block;
    size_t stored_left;
    char *out;
    code literals, distances;
    char window[HISTORY + OUTPUT_SIZE + OUTPUT_SLACK];
};

/* Leaves at least 56 bits. */
static inline void refill(bit_reader *in) {
    in->bits |= mc_load_word(in->next) << in->count;
    in->next += (63 - in->count) >> 3;
    in->count |= 56;
}

static inline void drop(bit_reader *in, unsigned count) {
    in->bits >>= count & 63;
    in->count -= count;
}

static unsigned take(bit_reader *in, unsigned count) {
    refill(in);
    unsigned value = (unsigned)in->bits & ((1U << count) - 1);
    drop(in, count);
    return value;
}

/* Drops the entry's code, and gives its value plus the extra bits. */
static inline size_t take_value(bit_reader *in, uint32_t entry) {
    uint64_t own = in->bits & (((uint64_t)1 << (entry & 63)) - 1);
    drop(in, entry & 0xff);
    return (entry >> VALUE_SHIFT) + (own >> (entry >> 8 & 15));
}

static uint32_t plain_meaning(unsigned symbol) {
    return symbol << VALUE_SHIFT | IS_LITERAL;
}

static uint32_t literal_meaning(unsigned symbol) {
    if (symbol <= END_OF_BLOCK)
        return symbol < END_OF_BLOCK ? plain_meaning(symbol) : IS_END;
    unsigned rank = symbol - END_OF_BLOCK - 1;
    if (rank >= 28)
        return rank == 28 ? 258 << VALUE_SHIFT | IS_MATCH : 0;
    unsigned extra = rank < 8 ? 0 : rank / 4 - 1;
    return (3 + (rank < 4 ? rank : (4 + rank % 4) << extra)) << VALUE_SHIFT | IS_MATCH | extra;
}

static uint32_t distance_meaning(unsigned symbol) {
    if (symbol >= 30)
        return 0;
    unsigned extra = symbol < 4 ? 0 : symbol / 2 - 1;
    return (1 + (symbol < 2 ? symbol : (2 + symbol % 2) << extra)) << VALUE_SHIFT | IS_MATCH | extra;
}

/* Codes are stored from their high bit on, so the table's index counts with its bits reversed. */
static unsigned next_reversed(unsigned index, unsigned length) {
    unsigned bit = 1U << (length - 1);
    for (; index & bit; bit >>= 1)
        index ^= bit;
    return index | bit;
}

static void fill_table(code *self, unsigned table_bits) {
    const uint32_t *entry = self->entries;
    unsigned index = 0;
    self->table[0] = 0;
    for (unsigned length = 1; length <= table_bits; length++) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(self->table + half, self->table, half * sizeof *self->table);
        for (unsigned i = 0; i < self->counts[length]; i++, index = next_reversed(index, length))
            self->table[index] = *entry++;
    }
}

/* False if the lengths ask for more codes than there are. Codes that are left over fail when they are met. */
static bool build_code(code *self, const uint8_t *lengths, unsigned count, unsigned table_bits,
                       uint32_t (*meaning)(unsigned symbol)) {
    memset(self->counts, 0, sizeof self->counts);
    for (unsigned i = 0; i < count; i++)
        self->counts[lengths[i]]++;
    unsigned starts[LONGEST_CODE + 2] = {0};
    int free_codes = 1;
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        starts[length + 1] = starts[length] + self->counts[length];
        if ((free_codes = 2 * free_codes - self->counts[length]) < 0)
            return false;
    }
    for (unsigned i = 0; i < count; i++)
        if (lengths[i] > 0)
            self->entries[starts[lengths[i]]++] = meaning(i) + lengths[i] + ((uint32_t)lengths[i] << 8);
    fill_table(self, table_bits);
    return true;
}

/* For the rare codes that the table lacks. An entry without flags means that there is no such code. */
__attribute__((cold)) static uint32_t search_code(const code *self, uint64_t bits) {
    const uint32_t *entries = self->entries;
    size_t rank = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (bits & 1);
        if (rank < self->counts[length])
            return entries[rank];
        rank -= self->counts[length];
        entries += self->counts[length];
    }
    return 0;
}

static bool build_codes(mc_inflater *self, const uint8_t *lengths, unsigned literals, unsigned distances) {
    return build_code(&self->literals, lengths, literals, LITERAL_TABLE_BITS, literal_meaning) &&
           build_code(&self->distances, lengths + literals, distances, DISTANCE_TABLE_BITS, distance_meaning);
}

static bool use_fixed_codes(mc_inflater *self) {
    uint8_t lengths[MOST_LITERALS + MOST_DISTANCES];
    for (unsigned i = 0; i < sizeof lengths; i++)
        lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : i < MOST_LITERALS ? 8 : 5;
    return build_codes(self, lengths, MOST_LITERALS, MOST_DISTANCES);
}

/* The lengths are coded themselves: 16 repeats the last one, and 17 and 18 are runs of zeros. */
static bool read_lengths(bit_reader *in, const code *length_code, uint8_t *lengths, unsigned total) {
    for (unsigned at = 0; at < total;) {
        refill(in);
        uint32_t entry = length_code->table[in->bits & 127];
        size_t symbol = take_value(in, entry);
        unsigned run = symbol < 16    ? 1
                       : symbol == 16 ? 3 + take(in, 2)
                       : symbol == 17 ? 3 + take(in, 3)
                                      : 11 + take(in, 7);
        if (entry == 0 || run > total - at || (symbol == 16 && at == 0))
            return false;
        memset(lengths + at, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[at - 1] : 0, run);
        at += run;
    }
    return true;
}

static bool read_codes(mc_inflater *self, bit_reader *in) {
    static const uint8_t order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    unsigned literals = 257 + take(in, 5);
    unsigned distances = 1 + take(in, 5);
    unsigned listed = 4 + take(in, 4);
    uint8_t lengths[MOST_LITERALS + MOST_DISTANCES] = {0};
    for (unsigned i = 0; i < listed; i++)
        lengths[order[i]] = (uint8_t)take(in, 3);
    return build_code(&self->distances, lengths, sizeof order, 7, plain_meaning) &&
           read_lengths(in, &self->distances, lengths, literals + distances) &&
           build_codes(self, lengths, literals, distances);
}

static bool read_header(mc_inflater *self, bit_reader *in) {
    enum { STORED, FIXED, DYNAMIC };
    self->is_last_block = take(in, 1);
    unsigned kind = take(in, 2);
    self->state = kind == STORED ? IN_STORED : IN_CODED;
    if (kind != STORED)
        return kind == FIXED ? use_fixed_codes(self) : kind == DYNAMIC && read_codes(self, in);
    drop(in, in->count % 8);
    self->stored_left = take(in, 16);
    return (self->stored_left ^ take(in, 16)) == 0xffff;
}

static void end_block(mc_inflater *self) {
    self->state = self->is_last_block ? ENDED : AT_HEADER;
}

/* It may write up to 32 bytes more. */
static inline void copy_match(char *out, size_t distance, size_t length) {
    const char *from = out - distance;
    if (__builtin_expect(distance >= 16, 1)) {
        memcpy(out, from, 16);
        memcpy(out + 16, from + 16, 16);
        for (size_t at = 32; at < length; at += 16)
            memcpy(out + at, from + at, 16);
    } else {
        for (size_t at = 0; at < length; at++)
            out[at] = from[at];
    }
}

static inline uint32_t peek(const code *self, const bit_reader *in, unsigned table_bits) {
    return self->table[in->bits & ((1U << table_bits) - 1)];
}

/* Each round finds the next entry before it copies, so that the two overlap. */
static bool decode_block(mc_inflater *self, bit_reader *reader, const char *in_limit) {
    bit_reader in = *reader;
    char *out = self->out;
    bool valid = true;
    refill(&in);
    uint32_t entry = peek(&self->literals, &in, LITERAL_TABLE_BITS);
    while (in.next <= in_limit && out < self->window + HISTORY + OUTPUT_SIZE) {
        if (entry & IS_LITERAL) {
            *out++ = (char)(entry >> VALUE_SHIFT);
            drop(&in, entry & 0xff);
            entry = peek(&self->literals, &in, LITERAL_TABLE_BITS);
            refill(&in);
            continue;
        }
        if (__builtin_expect(!(entry & IS_MATCH), 0)) {
            if (entry == 0 && (entry = search_code(&self->literals, in.bits)))
                continue;
            valid = entry & IS_END;
            drop(&in, entry & 0xff);
            end_block(self);
            break;
        }
        size_t length = take_value(&in, entry);
        entry = peek(&self->distances, &in, DISTANCE_TABLE_BITS);
        if (__builtin_expect(entry == 0, 0))
            entry = search_code(&self->distances, in.bits);
        size_t distance = take_value(&in, entry);
        /* An invalid code has the distance 0. */
        if (__builtin_expect(distance - 1 >= (size_t)(out - self->window), 0)) {
            valid = false;
            break;
        }
        refill(&in);
        entry = peek(&self->literals, &in, LITERAL_TABLE_BITS);
        copy_match(out, distance, length);
        out += length;
    }
    self->out = out;
    *reader = in;
    return valid;
}

static void copy_stored(mc_inflater *self, mc_task *task) {
    mc_layer *input = self->input;
    size_t count = input->end - input->start,
           room = (size_t)(self->window + HISTORY + OUTPUT_SIZE - self->out);
    if (count == 0 && self->stored_left > 0)
        mc_layer_stop(input, task, self->format_name, NULL);
    count = count < room ? count : room;
    count = count < self->stored_left ? count : self->stored_left;
    memcpy(self->out, input->data + input->start, count);
    self->out += count;
    input->start += count;
    if ((self->stored_left -= count) == 0)
        end_block(self);
}

/* Near the end of the input, decoding runs on into the zeros behind it, and is judged afterwards. */
static void decode_bits(mc_inflater *self, mc_task *task) {
    mc_layer *input = self->input;
    const char *end = input->data + input->end;
    bit_reader in = {.next = input->data + input->start};
    take(&in, self->used_bits);
    bool valid = self->state == AT_HEADER
                     ? read_header(self, &in)
                     : decode_block(self, &in, input->drained ? end + LOOKAHEAD : end - LOOKAHEAD);
    size_t position = 8 * (size_t)(in.next - input->data) - in.count;
    if (position > 8 * input->end || !valid) {
        mc_layer_stop(input, task, self->format_name,
                      position > 8 * input->end ? NULL : "a block is not valid");
        return;
    }
    input->start = position / 8 + (self->state == ENDED && position % 8 > 0);
    self->used_bits = position % 8;
}

mc_text mc_inflate(mc_inflater *self, mc_task *task) {
    if (self->out > self->window + HISTORY) {
        memmove(self->window, self->out - HISTORY, HISTORY);
        self->out = self->window + HISTORY;
    }
    const char *start = self->out;
    while (self->state != ENDED && self->out < self->window + HISTORY + OUTPUT_SIZE && !task->failed) {
        if (self->input->end - self->input->start < LONGEST_HEADER)
            mc_layer_refill(self->input, task);
        if (self->state == IN_STORED)
            copy_stored(self, task);
        else
            decode_bits(self, task);
    }
    return (mc_text){start, task->failed ? 0 : (size_t)(self->out - start)};
}

void mc_inflater_begin(mc_inflater *self) {
    self->state = AT_HEADER;
    self->used_bits = 0;
    self->out = self->window;
}

mc_inflater *mc_inflater_new(mc_layer *input, const char *format_name) {
    mc_inflater *self = mc_allocate(sizeof *self);
    self->input = input;
    self->format_name = format_name;
    return self;
}
