#include "app/cli/commands/texture_notes.h"

#include "base/memory.h"

#include <string.h>

enum { GREY, COLORED };

static const TextureNote notes[] = {
    {"arc", "A curved sweep, as of a blade", GREY},
    {"beam", "A strip with a hot core, for ribbons such as lasers", GREY},
    {"bubble", "A soap bubble with a rainbow rim", COLORED},
    {"coin", "A pixel-art gold coin that spins, with sheet = 8x1", COLORED},
    {"dot", "A soft disc, and the default for sprites", GREY},
    {"dot_on_black", "The dot with no alpha, for additive blending", GREY},
    {"drop", "A glossy drop of water with its tail below", GREY},
    {"fireball_sheet", "A fireball that cools into smoke, in 8x8 frames", GREY},
    {"flame", "A tongue of flame", GREY},
    {"flame_sheet", "A flame that burns away, in 8x8 frames", GREY},
    {"flare", "A lens flare with a long level streak", GREY},
    {"glow", "A bright centre in a wide, faint halo", GREY},
    {"leaf", "A veined leaf", GREY},
    {"logs", "The glowing logs of a campfire", COLORED},
    {"moon", "A cratered moon, lit from the left", COLORED},
    {"plus", "A glowing plus sign", GREY},
    {"rays", "A burst of uneven rays", GREY},
    {"ribbon", "A strip with soft edges, and the default for trails", GREY},
    {"ring", "A thin, glowing ring", GREY},
    {"rocket", "A red and white rocket that points up", COLORED},
    {"runes", "A magic circle with runes and a star", GREY},
    {"shard", "A crystal with flat faces", GREY},
    {"shock", "A shock wave with a ragged rim", GREY},
    {"smoke", "A billowing puff of smoke", GREY},
    {"smoke_sheet", "A puff of smoke that thins away, in 8x8 frames", GREY},
    {"snowflake", "A snowflake with six branched arms", GREY},
    {"spark", "A small, bright point of light", GREY},
    {"spray", "A cluster of droplets", GREY},
    {"star", "A twinkle with four points", GREY},
    {"streak", "A bright head with a fading tail below", GREY},
    {"wisp", "Thin, curling strands of smoke", GREY},
};

TextureNote texture_note_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (strcmp(notes[i].name, name) == 0) return notes[i];
    }
    return (TextureNote){.name = name, .description = ""};
}
