/* Writes a colour in any of the notations that the parser reads. */
#include "effect/syntax/parser.h"

#include <math.h>

static unsigned byte_of(double channel) {
    return (unsigned)lround(fmin(fmax(channel, 0), 1) * 255);
}

/* Three decimals tell any two bytes apart. */
static Phrase decimal_of(double channel) {
    return phrase_number(round(channel * 1000) / 1000);
}

Phrase color_spell(ColorNotation notation, const double color[4]) {
    const unsigned red = byte_of(color[0]), green = byte_of(color[1]), blue = byte_of(color[2]);
    const bool is_opaque = byte_of(color[3]) == 255;
    if (notation == NOTATION_NAME || notation == NOTATION_HEX) {
        const Phrase hex = phrase_format("#%02x%02x%02x", red, green, blue);
        return is_opaque ? hex : phrase_format("%s%02x", hex.text, byte_of(color[3]));
    }
    const Phrase alpha =
        is_opaque ? (Phrase){{0}} : phrase_format(", %s", decimal_of(color[3]).text);
    if (notation == NOTATION_RGB)
        return phrase_format("rgb(%u, %u, %u%s)", red, green, blue, alpha.text);
    const Phrase bare =
        phrase_format("%s, %s, %s%s", decimal_of(color[0]).text, decimal_of(color[1]).text,
                      decimal_of(color[2]).text, alpha.text);
    return notation == NOTATION_TUPLE ? phrase_format("(%s)", bare.text) : bare;
}
