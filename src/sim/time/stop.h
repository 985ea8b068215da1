/* Ending an effect. A stop ends the births and gives each emitter a Fade. That changes only how its
 * particles are shown, until it is over: then the emitter is emptied, and stays so. */
#ifndef MOTE_SIM_TIME_STOP_H
#define MOTE_SIM_TIME_STOP_H

#include "sim/time/simulation.h"

/* Ends the births of the emitters that have no parent, from the next tick on. */
void stop_emitting(Simulation *simulation);

/* Stops for good. What could last beyond `longest` seconds from now fades over `fade_seconds`,
 * which is at most that. */
void stop_begin(Simulation *simulation, double fade_seconds, double longest);

/* Stops a simulation with the fades of another that is stopped, emitter by emitter of the same
 * name. An emitter that the other lacks is over at once. */
void stop_like(Simulation *simulation, const Simulation *other);

/* Empties the emitters of a stopped simulation whose fades are over. */
void stop_clear_faded(Simulation *simulation);

/* How much of an emitter shows at the present time, from 0 to 1. */
static inline float stop_strength(const Simulation *simulation, const Emitter *emitter) {
    return simulation->host.is_stopped ? (float)fade_strength(&emitter->fade, simulation->time) : 1;
}

#endif
