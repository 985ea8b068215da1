/* Prints a float in its shortest form, with double arithmetic in place of big numbers. */
#include "app/cli/print/number_text.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct Decimal {
    uint32_t digits;
    int exponent;
} Decimal;

static double power_of_ten(int exponent) {
    static const double ones[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    static const double eights[] = {1, 1e8, 1e16, 1e24, 1e32, 1e40, 1e48};
    const double power = ones[abs(exponent) % 8] * eights[abs(exponent) / 8];
    return exponent < 0 ? 1 / power : power;
}

static double float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return isinf(value) ? 0x1p128 : value;
}

/* Every number between the midpoints to a float's neighbours reads back as that float. Scaled so
 * that the float lies between 1e8 and 2e9, that interval holds several whole numbers; the answer is
 * the one that ends in the most zeros. The margin is ten times the scaling's rounding error. */
static Decimal shortest_decimal(float value) {
    const double margin = 1e-5;
    const double log10_of_2 = 0.30102999566398120;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)floor(ilogbf(value) * log10_of_2) - 8;
    const double scale = power_of_ten(-exponent);
    uint32_t below = (uint32_t)((value + float_of(bits - 1)) / 2 * scale + margin);
    uint32_t highest = (uint32_t)((value + float_of(bits + 1)) / 2 * scale - margin);

    double unit = 1;
    for (; highest / 10 > below / 10; exponent++) {
        below /= 10;
        highest /= 10;
        unit *= 10;
    }
    const uint32_t nearest = (uint32_t)(value * scale / unit + 0.5);
    if (nearest <= below) return (Decimal){below + 1, exponent};
    return (Decimal){nearest < highest ? nearest : highest, exponent};
}

static char *write_bytes(char *text, const char *bytes, int count) {
    for (int i = 0; i < count; i++) *text++ = bytes[i];
    return text;
}

char *number_text_whole(char *text, uint64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    int count = 0;
    do {
        digits[NUMBER_TEXT_SIZE - ++count] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    return write_bytes(text, digits + NUMBER_TEXT_SIZE - count, count);
}

/* Puts the point after the first `whole` digits, padding with zeros on either side. */
static char *write_pointed(char *text, const char *digits, int count, int whole) {
    static const char zeros[] = "000000000";
    if (whole >= count) return write_bytes(write_bytes(text, digits, count), zeros, whole - count);
    if (whole <= 0) {
        text = write_bytes(write_bytes(text, "0.", 2), zeros, -whole);
        return write_bytes(text, digits, count);
    }
    text = write_bytes(text, digits, whole);
    *text++ = '.';
    return write_bytes(text, digits + whole, count - whole);
}

char *number_text_float(char *text, float value) {
    if (isnan(value)) return write_bytes(text, "nan", 3);
    if (signbit(value)) *text++ = '-';
    if (isinf(value)) return write_bytes(text, "inf", 3);
    if (value == 0) return number_text_whole(text, 0);

    const Decimal number = shortest_decimal(fabsf(value));
    char digits[NUMBER_TEXT_SIZE] = {0};
    const int count = (int)(number_text_whole(digits, number.digits) - digits);
    const int whole = count + number.exponent;
    if (whole > -4 && whole <= 10) return write_pointed(text, digits, count, whole);

    text = write_pointed(text, digits, count, 1);
    *text++ = 'e';
    if (whole <= 0) *text++ = '-';
    return number_text_whole(text, (uint64_t)abs(whole - 1));
}
