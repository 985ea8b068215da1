#include "app/player/controls/mouse.h"

#include <math.h>

#include "app/player/preview/playback.h"
#include "app/player/preview/viewpoint.h"

Hotspot pointer_hotspot(const Pointer *mouse) {
    if (mouse->doing != GESTURE_NONE) return mouse->grabbed;
    for (size_t i = mouse->hotspot_count; mouse->is_inside && i-- > 0;) {
        if (box_holds(mouse->hotspots[i].area, mouse->at)) return mouse->hotspots[i];
    }
    return (Hotspot){.kind = HOTSPOT_NONE};
}

bool hotspot_equal(Hotspot one, Hotspot other) {
    return one.kind == other.kind && one.does.kind == other.does.kind &&
           one.does.amount == other.does.amount;
}

static double share_along(const Pointer *mouse, Box track) {
    return SDL_clamp((mouse->at.x - track.x) / track.width, 0, 1);
}

double pointer_time(const Pointer *mouse, Box track, TimeRange page) {
    const double time = page.from + share_along(mouse, track) * (page.to - page.from);
    /* The nearest tick may lie just off the page, which would turn it. */
    const double tick = 1.0 / TICKS_PER_SECOND, nearest = nearest_tick_time(time);
    if (nearest > page.to + tick / 100) return nearest_tick_time(nearest - tick);
    if (page.from > 0 && nearest < page.from + tick / 100) return nearest_tick_time(nearest + tick);
    return nearest;
}

static const mote_parameter *parameter_of(const Player *self, Hotspot spot) {
    const mote_parameter *parameter =
        mote_effect_parameter(self->playing.loaded.effect, (size_t)spot.does.amount);
    return parameter && parameter_has_slider(parameter) ? parameter : NULL;
}

static void slide(Player *self, const mote_parameter *parameter, double value) {
    const double before = tuning_slider(&self->live, parameter).value;
    if (tuning_slide(&self->live, self->instance, parameter, value) != MOTE_OK) {
        player_notify(self, MOOD_PLAIN, "%s stops here: a key that uses it would be out of range",
                      parameter->name);
        return;
    }
    if (tuning_slider(&self->live, parameter).value == before) return;
    /* A replay changes the particles that are already alive, but a slow one would stall play. */
    if (!playback_is_running(self) || !self->seeking.was_slow) playback_seek(self, self->head.time);
}

static void drag_slider(Player *self) {
    const mote_parameter *parameter = parameter_of(self, self->mouse.grabbed);
    if (!parameter) return;
    const Slider state = tuning_slider(&self->live, parameter);
    const double share = share_along(&self->mouse, self->mouse.grabbed.track);
    slide(self, parameter, state.low + share * (state.high - state.low));
}

static void move_effect(Player *self, mote_vector way) {
    mote_vector *at = &self->live.position;
    *at = (mote_vector){at->x + way.x, at->y + way.y, at->z + way.z};
    const mote_placement placement = tuning_placement(&self->live);
    if (playback_is_running(self)) {
        mote_move(self->instance, &placement);
    } else {
        playback_seek(self, self->head.time);
    }
}

/* The distances are in picture heights. */
static void drag(Player *self, float right, float down) {
    const Pointer *mouse = &self->mouse;
    switch (mouse->doing) {
    case GESTURE_NONE: return;
    case GESTURE_ORBIT: viewpoint_orbit(&self->eye, right, down); break;
    case GESTURE_PAN: viewpoint_pan(&self->eye, right, down); break;
    case GESTURE_MOVE: move_effect(self, viewpoint_drag(&self->eye, right, down)); break;
    case GESTURE_SLIDE: drag_slider(self); break;
    case GESTURE_LOOP:
        playhead_set_loop(&self->head, mouse->loop_anchor,
                          pointer_time(mouse, mouse->grabbed.track, mouse->page));
        break;
    case GESTURE_SCRUB: {
        const double time = pointer_time(mouse, mouse->grabbed.track, mouse->page);
        if (time != self->head.time) playback_seek(self, time);
        break;
    }
    }
    self->needs_drawing = true;
}

static Gesture camera_gesture(const Player *self, bool is_left) {
    if (!is_left) return GESTURE_PAN;
    if (self->mouse.modifiers & KMOD_CTRL) return GESTURE_MOVE;
    const bool is_flat = mote_instance_settings(self->instance)->dimensions == 2;
    return is_flat || self->mouse.modifiers & KMOD_SHIFT ? GESTURE_PAN : GESTURE_ORBIT;
}

static void press(Player *self, Uint8 button) {
    Pointer *mouse = &self->mouse;
    if (mouse->doing != GESTURE_NONE) return;
    const Hotspot spot = pointer_hotspot(mouse);
    const bool is_left = button == SDL_BUTTON_LEFT;
    if (spot.kind == HOTSPOT_BUTTON && is_left) action_run(self, spot.does);
    if (spot.kind == HOTSPOT_BUTTON || spot.kind == HOTSPOT_PANEL || !self->instance) return;

    mouse->grabbed = spot;
    mouse->button = button;
    if (spot.kind == HOTSPOT_NONE) {
        mouse->doing = camera_gesture(self, is_left);
        return;
    }
    if (spot.kind == HOTSPOT_TIMELINE) {
        mouse->page = playback_page(self);
        mouse->loop_anchor = pointer_time(mouse, spot.track, mouse->page);
        mouse->doing = is_left && !(mouse->modifiers & KMOD_SHIFT) ? GESTURE_SCRUB : GESTURE_LOOP;
    } else if (is_left) {
        mouse->doing = GESTURE_SLIDE;
    } else if (parameter_of(self, spot)) {
        slide(self, parameter_of(self, spot), parameter_of(self, spot)->value[0]);
    }
    drag(self, 0, 0);
}

static void release(Player *self, Uint8 button) {
    Pointer *mouse = &self->mouse;
    if (button != mouse->button) return;
    if (mouse->doing == GESTURE_SLIDE && parameter_of(self, mouse->grabbed)) {
        tuning_extend(&self->live, parameter_of(self, mouse->grabbed));
    }
    mouse->doing = GESTURE_NONE;
}

static void turn_wheel(Player *self, const SDL_MouseWheelEvent *wheel) {
    const Hotspot spot = pointer_hotspot(&self->mouse);
    if (spot.scroll) {
        *spot.scroll -= wheel->y;
    } else if (!self->instance) {
        return;
    } else if (spot.kind == HOTSPOT_NONE) {
        viewpoint_zoom(&self->eye, wheel->preciseY);
    } else if (spot.kind == HOTSPOT_TIMELINE && wheel->y != 0) {
        action_run(self, (Action){ACTION_STEP, wheel->y});
    } else if (spot.kind == HOTSPOT_SLIDER && parameter_of(self, spot)) {
        const Slider state = tuning_slider(&self->live, parameter_of(self, spot));
        slide(self, parameter_of(self, spot), state.value + wheel->y * state.step);
    }
}

static void travel_to(Player *self, int x, int y) {
    Pointer *mouse = &self->mouse;
    const float scale = window_overlay_scale(&self->window);
    const float ratio = window_pixel_ratio(&self->window) / scale;
    const float height = (float)window_target(&self->window).height / scale;
    const Point from = mouse->at;
    const Hotspot before = pointer_hotspot(mouse);
    mouse->at = (Point){(float)x * ratio, (float)y * ratio};
    mouse->is_inside = true;
    mouse->moved_at = self->now;
    SDL_ShowCursor(SDL_ENABLE);
    if (before.kind == HOTSPOT_TIMELINE || !hotspot_equal(before, pointer_hotspot(mouse))) {
        self->needs_drawing = true;
    }
    if (mouse->at.x == from.x && mouse->at.y == from.y) return;
    drag(self, (mouse->at.x - from.x) / height, (mouse->at.y - from.y) / height);
}

void pointer_handle(Player *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: travel_to(self, event->motion.x, event->motion.y); return;
    case SDL_MOUSEBUTTONDOWN:
        travel_to(self, event->button.x, event->button.y);
        press(self, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP: release(self, event->button.button); break;
    case SDL_MOUSEWHEEL: turn_wheel(self, &event->wheel); break;
    default: return;
    }
    self->needs_drawing = true;
}
