/* A host that every release must compile and satisfy, unchanged. It thins a burst of a million with
 * `thinned_to`, and exits with 0 if what is left stands for them all. */
#include <mote.h>

#include <stdlib.h>

static const char text[] = "[emitter]\nburst = 1e6";

int main(void) {
    mote_load_options loading = mote_load_defaults();
    mote_instance_options options = mote_instance_defaults();
    mote_effect *effect;
    mote_instance *instance;
    loading.text = text;
    loading.text_size = sizeof text - 1;
    options.thinned_to = 1000;
    if (mote_effect_load("a.ini", &loading, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, &options, &instance) != MOTE_OK)
        return EXIT_FAILURE;
    const double live = (double)mote_count(instance, 0).live;
    const double whole = live * mote_thinning(instance, 0);
    mote_instance_free(instance);
    mote_effect_free(effect);
    return live > 500 && live < 2000 && whole > 0.99e6 && whole < 1.01e6 ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
