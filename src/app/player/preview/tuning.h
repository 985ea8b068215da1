/* What the author has changed in the window rather than in the file. Parameters and emitters go by
 * name, so that it all outlives a reload. */
#ifndef MOTE_APP_PLAYER_PREVIEW_TUNING_H
#define MOTE_APP_PLAYER_PREVIEW_TUNING_H

#include "app/player/controls/bindings.h"
#include "mote.h"

enum { STEERING_MOST_NOTCHES = 20 };

typedef struct Steering {
    int x, y; /* in notches */
} Steering;

typedef struct Slider {
    double value;
    double low, high, step;
    bool is_moved; /* away from the file's value */
} Slider;

typedef struct Tweak Tweak;

/* Zeroed, it changes nothing. */
typedef struct Tuning {
    Steering launch, gravity;
    float steering_unit; /* launch speed in one notch; a notch of gravity is twice that */
    mote_vector position;
    Tweak *tweaks;
    size_t tweak_count;
    char *solo; /* or null */
    char **muted;
    size_t muted_count;
} Tuning;

/* Puts everything back to zero, but for the steering unit, and frees the memory. */
void tuning_reset(Tuning *live);

/* Gives all of it to a new instance of `effect`. A value that no longer fits is left out. */
void tuning_apply(const Tuning *live, const mote_effect *effect, mote_instance *instance);

/* After a reload: forgets what the effect no longer has, and lets each value that was edited in
 * the file win over its slider. */
void tuning_follow(Tuning *live, const mote_effect *effect);

void steering_turn(Steering *notches, Heading toward);
mote_vector tuning_launch(const Tuning *live);
mote_vector tuning_gravity(const Tuning *live);
mote_placement tuning_placement(const Tuning *live);

/* Colours, and numbers that follow from other parameters, have no slider. */
bool parameter_has_slider(const mote_parameter *parameter);

/* A slider starts out reaching from 0 to a round number at least twice the file's value. */
Slider tuning_slider(const Tuning *live, const mote_parameter *parameter);

/* Moves a slider to the step nearest `value`, unless the instance refuses that. The file's own
 * value is always a step. */
mote_status tuning_slide(Tuning *live, mote_instance *instance, const mote_parameter *parameter,
                         double value);

/* Lengthens a slider that stands at one of its ends. */
void tuning_extend(Tuning *live, const mote_parameter *parameter);

/* Each switches on or off. A solo hides every other emitter, muted or not. */
void tuning_solo(Tuning *live, const char *emitter);
void tuning_mute(Tuning *live, const char *emitter);
void tuning_show_all(Tuning *live);
bool tuning_shows(const Tuning *live, const char *emitter);
void tuning_apply_visibility(const Tuning *live, const mote_effect *effect,
                             mote_instance *instance);

#endif
