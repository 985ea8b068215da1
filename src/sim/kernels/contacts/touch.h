/* All that a particle touches at a contact: it may be in a crease or a corner, or on surfaces that
 * are level with each other. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_TOUCH_H
#define MOTE_SIM_KERNELS_CONTACTS_TOUCH_H

#include "sim/kernels/contacts/escape.h"
#include "sim/kernels/contacts/search.h"

/* The shares that a contact takes, of the speed along its surfaces or of the spin. */
typedef struct Friction {
    Wide bouncing; /* the greatest of the surface that was met and those level with it */
    Wide sliding;  /* the greatest of all that it presses on */
} Friction;

/* The share that is kept. Each collision takes its toll, but sliding takes only the greatest
 * friction of a tick, however many contacts it is made of. `grip` is the greatest so far. */
WIDE_INLINE Wide friction_kept(Friction friction, Wide grip, WideMask collided) {
    const Wide sliding =
        (1.0F - wide_max(friction.sliding, grip)) / wide_max(1.0F - grip, wide_splat(1e-9F));
    return wide_select(collided, 1.0F - friction.bouncing, sliding);
}

/* The grip after the contact. */
WIDE_INLINE Wide friction_grip(Friction friction, Wide grip, WideMask collided) {
    return wide_max(grip, wide_select(collided, friction.bouncing, friction.sliding));
}

typedef struct Touch {
    Wide3 position; /* just outside every solid */
    Wide bounce;    /* the greatest of the surface that was met and those level with it */
    Friction friction, spin;
    WideMask kills;
    WideMask is_cornered; /* the surface that was met is not all; `walls` has the normals */
    WideMask is_trapped;  /* there is no room outside the solids */
    Walls walls;
} Touch;

WIDE_INLINE void touch_begin(Touch *touch, const Contact *contact, Wide3 position) {
    touch->position = position;
    touch->bounce = contact->bounce;
    touch->friction = (Friction){contact->friction, contact->friction};
    touch->spin = (Friction){contact->spin_friction, contact->spin_friction};
    touch->kills = contact->kills;
    touch->is_cornered = touch->is_trapped = mask_none();
    touch->walls.count = 0;
}

WIDE_INLINE Wide touch_raise(Wide value, WideMask lanes, float other) {
    return wide_select(lanes, wide_max(value, wide_splat(other)), value);
}

WIDE_INLINE Friction friction_raise(Friction friction, WideMask is_level, WideMask presses,
                                    float other) {
    return (Friction){touch_raise(friction.bouncing, is_level, other),
                      touch_raise(friction.sliding, is_level | presses, other)};
}

/* Adds the solids at the touch's position, and returns the lanes where that is inside one. The
 * particle presses on those that `heading` leads into. */
WIDE_CALLED WideMask touch_gather(Touch *touch, const Solids *solids, const Contact *contact,
                                  Wide3 heading) {
    const Solids here = solids_around(solids, touch->position);
    WideMask buried = mask_none(), is_on_surface = mask_none();
    for (uint32_t i = 0; i < here.used.count; i++) {
        const ColliderPlan *collider = solids_at(&here, i);
        const Surface surface = seam_surface(&here, collider, touch->position, contact->found);
        const Wide skin = solids_skin(&here, collider, surface.normal);
        const WideMask touches =
            contact->found & wide_at_most(surface.distance, TOUCHING_SKINS * skin);
        if (!mask_any(touches)) continue;
        const Wide tilt = wide3_extent(wide3_subtract(surface.normal, contact->surface.normal));
        const WideMask is_level = touches & wide_less(tilt, wide_splat(SAME_DIRECTION)),
                       presses = touches & wide_less(wide3_dot(heading, surface.normal), WIDE_ZERO);
        walls_add(&touch->walls, touches, (Wall){surface.normal, WIDE_ZERO});
        touch->bounce = touch_raise(touch->bounce, is_level, collider->bounce);
        touch->friction = friction_raise(touch->friction, is_level, presses, collider->friction);
        touch->spin = friction_raise(touch->spin, is_level, presses, collider->spin_friction);
        if (collider->keys.kill) touch->kills |= presses;
        touch->is_cornered |= touches & mask_not(is_level);
        is_on_surface |= is_level;
        buried |= touches & solids_is_buried(surface, skin);
    }
    touch->is_cornered |= contact->found & mask_not(is_on_surface);
    return buried;
}

/* Fills `touch` for a contact that the particle met at `point`. */
WIDE_INLINE void touch_find(Touch *touch, const Solids *solids, const Contact *contact, Wide3 point,
                            Wide3 heading) {
    const Surface *met = &contact->surface;
    const Wide3 above = wide3_add_scaled(point, met->normal, contact->skin - met->distance);
    touch_begin(touch, contact, above);
    if (solids->used.count == 1) return;
    const WideMask buried = touch_gather(touch, solids, contact, heading);
    if (USUALLY(!mask_any(buried))) return;

    const Escape escape = escape_find(solids, point, buried);
    touch_begin(touch, contact,
                wide3_select(escape.is_free, escape.point, wide3_select(buried, point, above)));
    touch_gather(touch, solids, contact, heading);
    touch->is_trapped = buried & mask_not(escape.is_free);
}

#endif
