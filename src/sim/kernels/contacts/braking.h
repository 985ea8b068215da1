/* What contacts take from a particle's spin and tumble, by the rules of `friction`. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_BRAKING_H
#define MOTE_SIM_KERNELS_CONTACTS_BRAKING_H

#include "sim/kernels/contacts.h"
#include "sim/kernels/contacts/rebound.h"

/* Adds a contact, in the `found` lanes, to a step's log. */
WIDE_INLINE void braking_note(ContactLog *log, const Touch *touch, WideMask found,
                              WideMask collided, Wide elapsed) {
    Braking *braking = &log->braking;
    const Wide kept = friction_kept(touch->spin, braking->grip, collided);
    const WideMask brakes = found & wide_less(kept, WIDE_ONE);
    braking->kept *= wide_select(brakes, kept, WIDE_ONE);
    braking->grip =
        wide_select(brakes, friction_grip(touch->spin, braking->grip, collided), braking->grip);
    braking->seconds = wide_select(
        brakes, wide_min(braking->seconds, log->earlier_seconds + elapsed), braking->seconds);
}

#endif
