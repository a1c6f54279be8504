#include <stdbool.h>
#include <string.h>

/* Whether the last digit is the Luhn check digit of the others. */
bool luhn(const char *digits) {
    size_t count = strlen(digits);
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned digit = (unsigned)(digits[count - 1 - i] - '0');
        if (digit > 9)
            return false;
        sum += i % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
    }
    return count > 0 && sum % 10 == 0;
}
