/* A C99 host that uses mote_set_profiler. */
#include <mote.h>

#include <stdio.h>
#include <string.h>

typedef struct Turns {
    size_t counts[2], latest;
} Turns;

static void note_turn(void *user, size_t emitter) {
    Turns *turns = user;
    if (emitter < 2) turns->counts[emitter]++;
    turns->latest = emitter;
}

static bool heard_of_both(Turns *turns) {
    const bool heard =
        turns->counts[0] > 0 && turns->counts[1] > 0 && turns->latest == MOTE_ALL_EMITTERS;
    memset(turns, 0, sizeof *turns);
    return heard;
}

int main(void) {
    static const char text[] = "[emitter a]\nrate = 100\n[emitter b]\nrate = 100\n";
    mote_load_options options = mote_load_defaults();
    mote_effect *effect = NULL;
    mote_instance *instance = NULL;
    const mote_batch *batch = NULL;
    Turns turns = {{0, 0}, 0};
    options.text = text;
    options.text_size = sizeof text - 1;
    const bool holds = mote_effect_load("a.ini", &options, &effect, NULL) == MOTE_OK &&
                       mote_instance_create(effect, NULL, &instance) == MOTE_OK &&
                       mote_set_profiler(instance, note_turn, &turns) == MOTE_OK &&
                       mote_advance(instance, 0.1) == MOTE_OK && heard_of_both(&turns) &&
                       mote_swap(instance, effect) == MOTE_OK && heard_of_both(&turns) &&
                       mote_draw(instance, NULL, &batch) == MOTE_OK && heard_of_both(&turns) &&
                       mote_set_profiler(instance, NULL, NULL) == MOTE_OK &&
                       mote_advance(instance, 0.1) == MOTE_OK && turns.counts[0] == 0 &&
                       mote_set_profiler(NULL, note_turn, NULL) == MOTE_ERROR_ARGUMENT;
    mote_instance_free(instance);
    mote_effect_free(effect);
    if (!holds) fputs("mote_set_profiler has changed\n", stderr);
    return !holds;
}
