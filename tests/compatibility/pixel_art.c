/* A host that every release must compile and satisfy, unchanged. It reads an effect's pixel art,
 * and exits with 0 if the settings say what the text does. */
#include <mote.h>

#include <stdlib.h>
#include <string.h>

static mote_effect *load(const char *text, bool surfaces) {
    mote_load_options options = mote_load_defaults();
    mote_effect *effect;
    options.text = text;
    options.text_size = strlen(text);
    options.surfaces = surfaces;
    if (mote_effect_load("a.ini", &options, &effect, NULL) != MOTE_OK) exit(EXIT_FAILURE);
    return effect;
}

static bool reads_a_list(void) {
    mote_effect *effect = load("[effect]\npixels = 48x32\npalette = red, blue\ndither = yes\n"
                               "[emitter]\nrate = 1",
                               false);
    const mote_settings *settings = mote_effect_settings(effect);
    const bool holds = settings->pixels[0] == 48 && settings->pixels[1] == 32 && settings->dither &&
                       settings->palette_count == 2 && !settings->palette_image &&
                       settings->palette[0].red == 1 && settings->palette[1].blue == 1;
    mote_effect_free(effect);
    return holds;
}

/* Only a host with surfaces hears of the image. */
static bool reads_an_image(bool surfaces) {
    mote_effect *effect =
        load("[effect]\npalette = colours.png\n[emitter]\nrate = 1\ntexture = none", surfaces);
    const mote_settings *settings = mote_effect_settings(effect);
    const mote_texture *image = settings->palette_image;
    const bool holds = settings->palette_count == 0 && image == mote_effect_texture(effect, 0) &&
                       (surfaces ? image && strcmp(image->path, "colours.png") == 0 : !image);
    mote_effect_free(effect);
    return holds;
}

int main(void) {
    return reads_a_list() && reads_an_image(true) && reads_an_image(false) ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}
