/* A host that every release must compile and satisfy, unchanged. It draws no surfaces, but decodes
 * the images that births depend on. It exits with 0 if all holds. */
#include <mote.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static const char text[] = "[emitter]\nburst = 100\nshape = image\nimage = flag.png\n"
                           "image_color = yes";

/* Its left half is red, and its right half transparent. */
static const char *decode_image(void *user, const char *path, mote_image *image) {
    static const unsigned char pixels[] = {255, 0, 0, 255, 0, 255, 0, 0};
    (void)user;
    image->pixels = pixels;
    image->width = 2;
    image->height = 1;
    return strcmp(path, "flag.png") == 0 ? NULL : "no such file";
}

static void count_red_on_left(void *count, const mote_particle *particle) {
    *(int *)count +=
        particle->position.x <= 0 && particle->color.red == 1 && particle->color.green == 0;
}

int main(void) {
    mote_load_options options = mote_load_defaults();
    mote_decoder decoder = {0};
    mote_effect *effect;
    mote_instance *instance;
    int count = 0;
    options.text = text;
    options.text_size = sizeof text - 1;
    EXPECT(mote_effect_load("flag.ini", &options, NULL, NULL) == MOTE_ERROR_INPUT);
    decoder.image = decode_image;
    options.decoder = &decoder;
    EXPECT(mote_effect_load("flag.ini", &options, &effect, NULL) == MOTE_OK);
    EXPECT(mote_instance_create(effect, NULL, &instance) == MOTE_OK);
    EXPECT(mote_each_particle(instance, count_red_on_left, &count) == MOTE_OK);
    EXPECT(count == 100);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return 0;
}
