#include "values/cursor.h"

#include "values/text.h"

bool mc_take_word(mc_cursor *cursor, const char *word) {
    const char *next = cursor->next;
    for (; *word; word++, next++)
        if (next == cursor->end || mc_ascii_lower(*next) != mc_ascii_lower(*word))
            return false;
    cursor->next = next;
    return true;
}

bool mc_take_fraction(mc_cursor *cursor, int least, int most, int *nanoseconds) {
    const char *start = cursor->next;
    if (!mc_take_number(cursor, least, most, nanoseconds))
        return false;
    *nanoseconds *= (int)mc_powers_of_ten[9 - (cursor->next - start)];
    return true;
}

static bool take_signed_offset(mc_cursor *cursor, int least_digits, int *seconds) {
    mc_cursor rest = *cursor;
    int sign = mc_take(&rest, '-') ? -1 : mc_take(&rest, '+'), hours, minutes = 0;
    if (!sign || !mc_take_number(&rest, least_digits, 2, &hours))
        return false;
    mc_cursor after = rest;
    mc_take(&after, ':');
    if (mc_take_number(&after, 2, 2, &minutes))
        rest = after;
    if (hours > 18 || minutes > 59)
        return false;
    *cursor = rest;
    *seconds = sign * (hours * 60 + minutes) * 60;
    return true;
}

bool mc_take_offset(mc_cursor *cursor, int *seconds) {
    *seconds = 0;
    if (!mc_take_word(cursor, "UTC") && !mc_take_word(cursor, "GMT"))
        return mc_take_word(cursor, "Z") || take_signed_offset(cursor, 2, seconds);
    take_signed_offset(cursor, 1, seconds);
    return true;
}
