/* What a child's births take from a parent particle at one moment. */
#ifndef MOTE_SIM_BIRTHS_PARENT_H
#define MOTE_SIM_BIRTHS_PARENT_H

#include "sim/motion/spaces.h"
#include "sim/motion/stance.h"

/* Where the particle is shown and how that place moves, in scope space. */
Motion parent_locate(const Sighting *seen);

/* Its turn, in the particle space of a child that does not ride, and its size and alpha. */
Inheritance parent_inheritance(const Sighting *seen, const Emitter *child);

/* What stands in for that where there is no parent, and the file's axes are turned by `pose`. */
Inheritance parent_absent(const Pose *pose);

#endif
