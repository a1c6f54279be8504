#include "formats/json/plain.h"

#include "formats/table/strips/lanes.h"

enum {
    REACH = 32,       /* bytes in which a number must end */
    EXACT_DIGITS = 15 /* so many always make an exact double */
};

typedef struct numeral {
    uint64_t units;
    size_t size, scale; /* so many digits, and so many of them after the point */
    bool negative;
} numeral;

/* A bit for each byte that is no digit, and only ones beyond the reach. */
static inline uint64_t other_than_digits(const char *at) {
    uint64_t digits = 0;
    for (size_t i = 0; i < REACH; i += MC_VECTOR_SIZE)
        digits |= mc_vector_mask((mc_vector)(mc_vector_load(at + i) - '0' <= 9)) << i;
    return ~digits;
}

/* For a vector that starts `distance` bytes before an end: all ones in the last `count` before that end. */
static inline mc_vector last_bytes(size_t count, size_t distance) {
    static const uint64_t ramp[2 * REACH / 8] = {0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return mc_vector_load((const char *)ramp + REACH - distance + count);
}

/* Two numbers of eight digits, from `distance` digits before the end of `count`. The last `after` of them
   follow a point, which the others close up. */
static inline mc_words digits_before(const char *end, size_t distance, size_t count, size_t after) {
    mc_vector late = last_bytes(after, distance);
    mc_vector bytes = (mc_vector_load(end - distance) & late) | (mc_vector_load(end - distance - 1) & ~late);
    return mc_words_values((mc_words)(bytes & 0x0F & last_bytes(count, distance)));
}

/* It reads up to REACH + 1 bytes before the number's end. */
static inline const char *read_numeral(const char *at, numeral *number) {
    bool negative = *at == '-';
    uint64_t others = other_than_digits(at) ^ negative;
    const char *first = at + negative, *end = at + (unsigned)__builtin_ctzll(others);
    size_t whole = (size_t)(end - first), count = whole, after = whole, has_zero = *first == '0';
    if (MC_UNLIKELY(!mc_is_digit(*first) || (has_zero & (whole > 1))))
        return NULL;
    if (*end == '.') {
        end = at + (unsigned)__builtin_ctzll(others & (others - 1));
        count = (size_t)(end - first) - 1;
        after = count - whole;
    }
    if (MC_UNLIKELY(after == 0 || count - has_zero > MC_LONG_DIGITS + 1 || mc_json_continues_number(*end)))
        return NULL;
    mc_words low = digits_before(end, 16, count, after);
    *number = (numeral){low[0] * 100000000 + low[1], count - has_zero, count - whole, negative};
    if (number->size > EXACT_DIGITS)
        number->units += digits_before(end, 32, count, after)[1] * mc_powers_of_ten[16];
    return end;
}

/* The quotient of two exact doubles is correctly rounded. */
static inline bool store_double(numeral number, double *slot) {
    if (number.size <= EXACT_DIGITS)
        *slot = (double)(int64_t)number.units / (double)(int64_t)mc_powers_of_ten[number.scale];
    else if (!mc_double_of_units(number.units, (int)number.scale, slot))
        return false;
    mc_store_word((char *)slot, mc_load_word((char *)slot) | (uint64_t)number.negative << 63);
    return true;
}

static inline bool store_exact(const mc_type *type, numeral number, void *slot) {
    if (MC_UNLIKELY(number.units > INT64_MAX))
        return false;
    if (type->kind == MC_KIND_DECIMAL)
        return mc_fit_decimal(number.units, (int)number.scale, number.negative, type->precision, type->scale,
                              slot);
    int64_t units = mc_with_sign(number.units, number.negative);
    if (type->kind == MC_KIND_LONG)
        *(int64_t *)slot = units;
    else
        *(int32_t *)slot = (int32_t)units;
    return number.scale == 0 && (type->kind == MC_KIND_LONG || units == (int32_t)units);
}

const char *mc_json_plain_number(const mc_json_stops *stops, const mc_tree_value *value, const char *at,
                                 void *slot) {
    numeral number;
    /* Null is turned away first, since a branch that is mispredicted late costs most. */
    if (*at == 'n' || MC_UNLIKELY(at - stops->text < REACH))
        return NULL;
    const char *end = read_numeral(at, &number);
    return end && (value->kind == MC_KIND_DOUBLE ? store_double(number, slot)
                                                 : store_exact(value->column.type, number, slot))
               ? end
               : NULL;
}

const char *mc_json_plain_time(const mc_json_stops *stops, mc_kind kind, const char *at, void *slot) {
    mc_text text;
    const char *end = mc_json_plain_text(stops, at, &text);
    return end && (kind == MC_KIND_DATE ? mc_scan_date(text.data, text.size, slot)
                                        : mc_scan_datetime(text.data, text.size, slot))
               ? end
               : NULL;
}
