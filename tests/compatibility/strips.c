/* A host that every release must compile and satisfy, unchanged. It allows strips, and exits with 0
 * if a straight trail comes as one, from its head to its tail. */
#include <mote.h>

#include <stdlib.h>

static const char text[] =
    "[emitter]\nburst = 1\nlife = 9\nvelocity = 4, 0, 0\ntrail = 0.5\ntrail_width = 2";

static int is_near(float found, float expected) {
    return found > expected - 1e-3f && found < expected + 1e-3f;
}

static int is_the_trail(const mote_batch *batch) {
    if (!batch || !batch->along || batch->corners) return 0;
    const size_t last = batch->count - 1;
    const float across = batch->right[1][0];
    return is_near(batch->x[0], 4) && is_near(batch->along[0], 0) && is_near(batch->x[last], 2) &&
           is_near(batch->along[last], -1) && is_near(across * across, 4) && batch->alpha[0] == 1;
}

int main(void) {
    mote_load_options loading = mote_load_defaults();
    mote_effect *effect;
    mote_instance *instance;
    const mote_batch *batch;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    if (mote_effect_load("a.ini", &loading, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, NULL, &instance) != MOTE_OK)
        return EXIT_FAILURE;
    const int holds = mote_allow_strips(instance, true) == MOTE_OK &&
                      mote_advance(instance, 1) == MOTE_OK &&
                      mote_draw(instance, NULL, &batch) == MOTE_OK && is_the_trail(batch);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
