/* All that a particle touches at a contact: it may be in a crease or a corner, or on surfaces that
 * are level with each other. */
#ifndef MOTE_SIM_KERNELS_CONTACTS_TOUCH_H
#define MOTE_SIM_KERNELS_CONTACTS_TOUCH_H

#include "sim/kernels/contacts/escape.h"
#include "sim/kernels/contacts/search.h"

typedef struct Touch {
    Wide3 position;        /* just outside every solid */
    Wide bounce, friction; /* the greatest of the surface that was met and those level with it */
    Wide grip;             /* the greatest friction of all that it presses on */
    WideMask kills;
    WideMask is_cornered; /* the surface that was met is not all; `walls` has the normals */
    WideMask is_trapped;  /* there is no room outside the solids */
    Walls walls;
} Touch;

WIDE_INLINE void touch_begin(Touch *touch, const Contact *contact, Wide3 position) {
    touch->position = position;
    touch->bounce = contact->bounce;
    touch->friction = touch->grip = contact->friction;
    touch->kills = contact->kills;
    touch->is_cornered = touch->is_trapped = mask_none();
    touch->walls.count = 0;
}

WIDE_INLINE Wide touch_raise(Wide value, WideMask lanes, float other) {
    return wide_select(lanes, wide_max(value, wide_splat(other)), value);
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
        touch->friction = touch_raise(touch->friction, is_level, collider->friction);
        touch->grip = touch_raise(touch->grip, is_level | presses, collider->friction);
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
