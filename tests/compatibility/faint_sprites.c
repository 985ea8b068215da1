/* A host that every release must compile and satisfy, unchanged. It adds up faint, dim sprites from
 * a batch's `alpha` and `rgb`, and exits with 0 if they give 1000 * 0.0005 * 0.001. */
#include <mote.h>

#include <stdlib.h>

static const char text[] = "[emitter]\nburst = 1000\nalpha = 0.0005\ncolor = rgb(0, 0.255, 0)";

int main(void) {
    mote_load_options options = mote_load_defaults();
    mote_effect *effect;
    mote_instance *instance;
    const mote_batch *batch;
    double green = 0;
    options.text = text;
    options.text_size = sizeof text - 1;
    if (mote_effect_load("a.ini", &options, &effect, NULL) != MOTE_OK ||
        mote_instance_create(effect, NULL, &instance) != MOTE_OK ||
        mote_draw(instance, NULL, &batch) != MOTE_OK)
        return EXIT_FAILURE;
    for (; batch && batch->alpha && batch->rgb[1]; batch = batch->next) {
        for (size_t i = 0; i < batch->count; i++) green += batch->rgb[1][i] * batch->alpha[i];
    }
    mote_instance_free(instance);
    mote_effect_free(effect);
    return green > 0.000499 && green < 0.000501 ? EXIT_SUCCESS : EXIT_FAILURE;
}
