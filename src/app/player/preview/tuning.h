/* The tuning: what the user has changed in the window rather than in the file. Parameters and
 * emitters are known by name, so that the changes outlive a reload. */
#ifndef MOTE_APP_PLAYER_PREVIEW_TUNING_H
#define MOTE_APP_PLAYER_PREVIEW_TUNING_H

#include "mote.h"

enum { STEERING_MOST_NOTCHES = 20 };

typedef enum Arrow { ARROW_LEFT, ARROW_RIGHT, ARROW_DOWN, ARROW_UP } Arrow;

typedef struct Steering {
    int x, y; /* in notches */
} Steering;

typedef struct Slider {
    double value;
    double low, high, step;
    bool is_moved; /* away from the file's value */
} Slider;

typedef struct SavedSlider SavedSlider;

/* A zeroed tuning changes nothing. It owns its arrays and names. */
typedef struct Tuning {
    Steering launch, gravity;
    float steering_unit; /* launch speed in one notch; a notch of gravity is twice that */
    mote_vector position;
    SavedSlider *sliders;
    size_t slider_count;
    char *solo; /* or null */
    char **muted;
    size_t muted_count;
} Tuning;

/* Puts everything back to zero, but for the steering unit, and frees the memory. */
void tuning_reset(Tuning *tuning);

/* Gives the whole tuning to a new instance of `effect`. A value that no longer fits is left out. */
void tuning_apply(const Tuning *tuning, const mote_effect *effect, mote_instance *instance);

/* After a reload: forgets what the effect no longer has, and lets each value that was edited in
 * the file win over its slider. */
void tuning_follow_reload(Tuning *tuning, const mote_effect *effect);

/* Steering adds to the velocity of new particles (launch) or to gravity, a notch at a time. */
void tuning_steer(Steering *steering, Arrow arrow);
mote_vector tuning_launch(const Tuning *tuning);
mote_vector tuning_gravity(const Tuning *tuning);
mote_placement tuning_placement(const Tuning *tuning);

/* The least of 1, 2 and 5 times a power of ten that reaches `least`, which is above 0. Sliders,
 * rulers and grids take their steps from it. */
double tuning_nice_number(double least);

/* Colours, and numbers that follow from other parameters, have no slider. */
bool tuning_has_slider(const mote_parameter *parameter);

/* A slider starts out reaching from 0 to a round number at least twice the file's value. */
Slider tuning_slider(const Tuning *tuning, const mote_parameter *parameter);

/* Moves a slider to the step nearest `value`, unless the instance refuses that. The file's own
 * value is always a step. */
mote_status tuning_slide(Tuning *tuning, mote_instance *instance, const mote_parameter *parameter,
                         double value);

/* Lengthens a slider that stands at one of its ends. */
void tuning_extend(Tuning *tuning, const mote_parameter *parameter);

/* A solo or a mute is switched on or off. A solo hides every other emitter, muted or not. */
void tuning_solo(Tuning *tuning, const char *emitter);
void tuning_mute(Tuning *tuning, const char *emitter);
void tuning_show_all(Tuning *tuning);
bool tuning_shows(const Tuning *tuning, const char *emitter);
void tuning_apply_visibility(const Tuning *tuning, const mote_effect *effect,
                             mote_instance *instance);

#endif
