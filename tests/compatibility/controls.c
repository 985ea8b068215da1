/* A host that every release must compile and satisfy, unchanged. It aims, restarts, thins, resizes
 * and stops an effect, reads it into arrays, and exits with 0 if each did what it should. */
#include <mote.h>

#include <stdlib.h>

static const char text[] = "[emitter]\nburst = 100\nlife = forever\nspeed = 1";

static bool is_near(float value, float expected) {
    return value > expected - 1e-3F && value < expected + 1e-3F;
}

static bool launches(mote_instance *instance) {
    const mote_vector from = {10, 0, 0}, to = {20, 0, 0};
    mote_placement placement = mote_placement_defaults();
    mote_particle first, oldest;
    mote_outline_segment segment;
    if (mote_placement_aim(&placement, &from, &to, NULL, NULL) != MOTE_OK ||
        mote_set_density(instance, 0.25F) != MOTE_OK ||
        mote_set_scaling(instance, MOTE_SCALING_IN_PLACE) != MOTE_OK ||
        mote_restart(instance, 7, &placement) != MOTE_OK || mote_advance(instance, 2) != MOTE_OK)
        return false;
    placement.scale = 2;
    return mote_move(instance, &placement) == MOTE_OK &&
           mote_list_particles(instance, MOTE_ALL_EMITTERS, &first, 1) == 25 &&
           is_near(first.position.x, 12) && mote_first_particle(instance, 0, &oldest) &&
           oldest.id == first.id && mote_list_outline(instance, 0, 1, &segment, 1) > 1 &&
           segment.kind == MOTE_OUTLINE_SHAPE;
}

static bool stops(mote_instance *instance) {
    return mote_stop(instance, MOTE_STOP_SECONDS) == MOTE_OK &&
           mote_advance(instance, 1) == MOTE_OK && !mote_finished(instance) &&
           mote_stop_within(instance, 0.5) == MOTE_OK && mote_advance(instance, 0.5) == MOTE_OK &&
           mote_finished(instance);
}

int main(void) {
    mote_load_options loading = mote_load_defaults();
    mote_effect *effect;
    mote_instance *instance;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    if (mote_effect_load("a.ini", &loading, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, NULL, &instance) != MOTE_OK)
        return EXIT_FAILURE;
    const bool is_right = mote_instance_effect(instance) == effect &&
                          mote_effect_instances(effect) == 1 && launches(instance) &&
                          stops(instance);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
