#include "app/player/controls/mouse.h"

#define CLICK_POINTS 2.5F /* how far the mouse may move within a click */

static const Action no_action = {ACTION_NONE, 0};

/* What the mouse is over or has hold of. Over the effect, its kind is HOTSPOT_NONE. */
static Hotspot current_hotspot(const Mouse *mouse) {
    if (mouse->gesture != GESTURE_NONE) return mouse->grabbed;
    for (size_t i = mouse->hotspot_count; mouse->is_inside && i-- > 0;) {
        if (box_contains(mouse->hotspots[i].area, mouse->position)) return mouse->hotspots[i];
    }
    return (Hotspot){.kind = HOTSPOT_NONE};
}

/* Compares the controls that two hotspots stand for, wherever each was drawn. */
static bool is_current(const Mouse *mouse, Hotspot hotspot) {
    const Hotspot current = current_hotspot(mouse);
    return current.kind == hotspot.kind && current.action.kind == hotspot.action.kind &&
           current.action.amount == hotspot.action.amount &&
           grip_equals(current.grip, hotspot.grip);
}

bool mouse_add_hotspot(Mouse *mouse, Hotspot hotspot) {
    if (mouse->hotspot_count < MOST_HOTSPOTS) mouse->hotspots[mouse->hotspot_count++] = hotspot;
    return is_current(mouse, hotspot);
}

static double fraction_along(const Mouse *mouse, Box rail) {
    return SDL_clamp((mouse->position.x - rail.x) / rail.width, 0, 1);
}

double mouse_time(const Mouse *mouse, Box rail, TimeRange page) {
    const double time = page.from + fraction_along(mouse, rail) * (page.to - page.from);
    /* The nearest tick may lie just off the page, which would turn it. */
    const double tick = 1.0 / TICKS_PER_SECOND, nearest = playhead_snap(time);
    if (nearest > page.to + tick / 100) return playhead_snap(nearest - tick);
    if (page.from > 0 && nearest < page.from + tick / 100) return playhead_snap(nearest + tick);
    return nearest;
}

/* Its parameter is null unless the hotspot is a slider that the playing effect has. */
static SliderTarget slider_target(Hotspot hotspot, const Playback *playback) {
    if (hotspot.kind != HOTSPOT_SLIDER) return (SliderTarget){0};
    const size_t number = (size_t)hotspot.action.amount;
    const SliderTarget target = {
        mote_effect_parameter(playback->effect, number / MOST_SLIDERS_PER_PARAMETER),
        number % MOST_SLIDERS_PER_PARAMETER};
    const bool exists = target.parameter && target.component < slider_count(target.parameter);
    return exists ? target : (SliderTarget){0};
}

SliderTarget mouse_slider(const Mouse *mouse, const Playback *playback) {
    return slider_target(current_hotspot(mouse), playback);
}

static void drag_slider(const Mouse *mouse, Playback *playback) {
    const SliderTarget target = slider_target(mouse->grabbed, playback);
    if (!target.parameter) return;
    const Slider slider = tuning_slider(&playback->tuning, target);
    const double fraction = fraction_along(mouse, mouse->grabbed.rail);
    playback_slide(playback, target, slider.low + fraction * (slider.high - slider.low));
}

static void drag_scroll_bar(const Mouse *mouse) {
    const Hotspot *bar = &mouse->grabbed;
    const float share = (mouse->position.y - bar->rail.y) / bar->rail.height;
    *bar->scroll = (int)lroundf(SDL_clamp(share, 0, 1) * (float)bar->action.amount);
}

static void drag_timeline(const Mouse *mouse, Playback *playback) {
    const double time = mouse_time(mouse, mouse->grabbed.rail, playback->held_page);
    const bool may_be_click = mouse->grabbed.action.kind != ACTION_NONE && !mouse->has_strayed;
    if (!playback->is_scrubbed) {
        playhead_set_loop(&playback->playhead, mouse->loop_start, time);
    } else if (!may_be_click && time != playback->playhead.time) {
        playback_seek(playback, time);
    }
}

bool mouse_move(Mouse *mouse, Point to, float height, Playback *playback, Camera *camera) {
    const Point from = mouse->position;
    const Hotspot before = current_hotspot(mouse);
    mouse->position = to;
    mouse->is_inside = true;
    mouse->has_strayed |=
        hypotf(to.x - mouse->pressed_at.x, to.y - mouse->pressed_at.y) > CLICK_POINTS;
    const bool changes_highlight = before.kind == HOTSPOT_TIMELINE ||
                                   before.grip.kind == GRIP_PLOT || !is_current(mouse, before);
    if (to.x == from.x && to.y == from.y) return changes_highlight;
    const float right = (to.x - from.x) / height, down = (to.y - from.y) / height;
    switch (mouse->gesture) {
    case GESTURE_NONE: return changes_highlight;
    case GESTURE_ORBIT: viewpoint_orbit(camera, right, down); break;
    case GESTURE_PAN: viewpoint_shift(camera, viewpoint_drag(camera, -right, -down)); break;
    case GESTURE_MOVE: playback_move_effect(playback, viewpoint_drag(camera, right, down)); break;
    case GESTURE_SLIDE: drag_slider(mouse, playback); break;
    case GESTURE_TIMELINE: drag_timeline(mouse, playback); break;
    case GESTURE_SCROLL: drag_scroll_bar(mouse); break;
    case GESTURE_EDIT: break;
    }
    return true;
}

static Gesture camera_gesture(const Mouse *mouse, const mote_instance *instance) {
    if (mouse->button != SDL_BUTTON_LEFT) return GESTURE_PAN;
    if (mouse->modifiers & KMOD_CTRL) return GESTURE_MOVE;
    const bool is_2d = mote_instance_settings(instance)->dimensions == 2;
    return is_2d || mouse->modifiers & KMOD_SHIFT ? GESTURE_PAN : GESTURE_ORBIT;
}

Action mouse_press(Mouse *mouse, Uint8 button, Playback *playback) {
    if (mouse->gesture != GESTURE_NONE) return no_action;
    const Hotspot hotspot = current_hotspot(mouse);
    const bool is_left = button == SDL_BUTTON_LEFT;
    if (hotspot.kind == HOTSPOT_BUTTON) return is_left ? hotspot.action : no_action;
    if (hotspot.kind == HOTSPOT_PANEL || !playback->instance) return no_action;

    const SliderTarget target = slider_target(hotspot, playback);
    mouse->grabbed = hotspot;
    mouse->button = button;
    mouse->pressed_at = mouse->position;
    mouse->has_strayed = false;
    if (hotspot.kind == HOTSPOT_GRIP) {
        mouse->gesture = GESTURE_EDIT;
    } else if (hotspot.kind == HOTSPOT_SCROLL) {
        mouse->gesture = GESTURE_SCROLL;
        drag_scroll_bar(mouse);
    } else if (hotspot.kind == HOTSPOT_NONE) {
        mouse->gesture = camera_gesture(mouse, playback->instance);
    } else if (hotspot.kind == HOTSPOT_TIMELINE) {
        playback->held_page = playback_page(playback);
        playback->is_scrubbed = is_left && !(mouse->modifiers & KMOD_SHIFT);
        mouse->loop_start = mouse_time(mouse, hotspot.rail, playback->held_page);
        mouse->gesture = GESTURE_TIMELINE;
        drag_timeline(mouse, playback);
    } else if (is_left) {
        mouse->gesture = GESTURE_SLIDE;
        drag_slider(mouse, playback);
    } else if (target.parameter) {
        playback_slide(playback, target, target.parameter->value[target.component]);
    }
    return no_action;
}

void mouse_release(Mouse *mouse, Playback *playback) {
    const SliderTarget target = slider_target(mouse->grabbed, playback);
    if (target.parameter) tuning_extend(&playback->tuning, target);
    mouse->gesture = GESTURE_NONE;
    playback->is_scrubbed = false;
    playback->held_page = (TimeRange){0, 0};
}

void mouse_turn_wheel(const Mouse *mouse, const SDL_MouseWheelEvent *wheel, Playback *playback,
                      Camera *camera) {
    const Hotspot hotspot = current_hotspot(mouse);
    if (hotspot.scroll) *hotspot.scroll -= wheel->y;
    if (hotspot.scroll || !playback->instance) return;
    if (hotspot.kind == HOTSPOT_TIMELINE && wheel->y != 0) playback_step(playback, wheel->y);
    if (hotspot.kind == HOTSPOT_NONE) viewpoint_zoom(camera, sdl_wheel_turn(wheel));
    const SliderTarget target = slider_target(hotspot, playback);
    if (target.parameter) {
        const Slider slider = tuning_slider(&playback->tuning, target);
        playback_slide(playback, target, slider.value + wheel->y * slider.step);
    }
}
