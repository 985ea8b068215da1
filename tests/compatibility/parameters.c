/* A host that every release must compile and satisfy, unchanged. It exits with 0 if it is told of a
 * vector and a range, can set the one, and is held to the other. */
#include <mote.h>

#include <stdlib.h>

static const char text[] = "[params]\naim = (0, 1, 0)\ncount = 3 in 1 .. 10 step 1\n"
                           "[emitter]\nburst = $count\ngravity = $aim";

static bool is_described(const mote_parameter *aim, const mote_parameter *count) {
    return aim->is_color && aim->is_vector && aim->component_count == 3 && !aim->has_range &&
           !count->is_vector && count->component_count == 1 && count->has_range &&
           count->low == 1 && count->high == 10 && count->step == 1;
}

int main(void) {
    const double aim[] = {3, -1, 0}, inside = 10, outside = 11;
    mote_load_options loading = mote_load_defaults();
    mote_effect *effect;
    mote_instance *instance;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    if (mote_effect_load("a.ini", &loading, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, NULL, &instance) != MOTE_OK)
        return EXIT_FAILURE;
    const bool holds =
        is_described(mote_effect_parameter(effect, 0), mote_effect_parameter(effect, 1)) &&
        mote_set_parameter(instance, "aim", aim, 3) == MOTE_OK &&
        mote_set_parameter(instance, "count", &inside, 1) == MOTE_OK &&
        mote_set_parameter(instance, "count", &outside, 1) == MOTE_ERROR_INPUT &&
        mote_count(instance, 0).live == 10;
    mote_instance_free(instance);
    mote_effect_free(effect);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
