/* The tuning: what the user has changed in the window rather than in the file. The changes outlive
 * a reload, as they follow parameters and emitters by name. */
#ifndef MOTE_APP_PLAYER_PLAYBACK_TUNING_H
#define MOTE_APP_PLAYER_PLAYBACK_TUNING_H

#include "app/player/playback/slider.h"
#include "base/limits.h"
#include "base/memory.h"

enum { STEERING_MOST_NOTCHES = 20 };

typedef enum Arrow { ARROW_LEFT, ARROW_RIGHT, ARROW_DOWN, ARROW_UP } Arrow;

typedef struct Steering {
    int x, y; /* in notches */
} Steering;

/* Emitters go by their index in the playing effect. A solo hides every other, muted or not. */
typedef struct Visibility {
    bool has_solo;
    size_t solo;
    bool is_muted[LIMIT_EMITTERS];
} Visibility;

/* A zeroed tuning changes nothing. It owns its sliders. */
typedef struct Tuning {
    Steering launch, gravity;
    float steering_unit; /* launch speed in one notch; a notch of gravity is twice that */
    mote_vector position;
    Array sliders; /* of those that have been touched */
    Visibility visibility;
} Tuning;

/* Puts everything back to zero, but for the steering unit, and frees the memory. */
void tuning_reset(Tuning *tuning);

/* Gives a new instance of `effect` all of the tuning but the visibility. A value that no longer
 * fits is left out. */
void tuning_apply(const Tuning *tuning, const mote_effect *effect, mote_instance *instance);

/* After a reload: forgets what the effect no longer has, and lets each value that was edited in
 * the file win over its slider. `old` is null at the first load. */
void tuning_follow_reload(Tuning *tuning, const mote_effect *old, const mote_effect *effect);

/* Steering adds to the velocity of new particles (launch) or to gravity, a notch at a time. */
void tuning_steer(Steering *steering, Arrow arrow);
mote_vector tuning_launch(const Tuning *tuning);
mote_vector tuning_gravity(const Tuning *tuning);
mote_placement tuning_placement(const Tuning *tuning);

/* A slider as it now stands. */
Slider tuning_slider(const Tuning *tuning, SliderTarget target);

/* Gives what a parameter's sliders stand at, and returns whether any of them is moved. */
bool tuning_values(const Tuning *tuning, const mote_parameter *parameter,
                   double values[MOST_SLIDERS_PER_PARAMETER]);

/* Moves a slider to the step nearest `value`, unless the instance refuses that. */
mote_status tuning_slide(Tuning *tuning, mote_instance *instance, SliderTarget target,
                         double value);

/* The same, to that very value. */
mote_status tuning_put(Tuning *tuning, mote_instance *instance, SliderTarget target, double value);

/* As slider_extend. */
void tuning_extend(Tuning *tuning, SliderTarget target);

bool tuning_shows(const Tuning *tuning, size_t emitter);
bool tuning_is_solo(const Tuning *tuning, size_t emitter);

#endif
