#include "app/player/inspector/inspector.h"

#include <stdlib.h>

#include "app/player/inspector/splices.h"

#define FINE_SHARE 0.1F

/* A key keeps its position until it has been dragged this many points across. */
#define STICKY_POINTS 5.0F

static void drop_drag(Drag *drag) {
    snapshot_release(drag->start);
    snapshot_release(drag->before);
    *drag = (Drag){0};
}

void inspector_reset(Inspector *inspector) {
    drop_drag(&inspector->drag);
    history_clear(&inspector->history);
    free(inspector->emitter);
    *inspector = (Inspector){0};
}

void inspector_select(Inspector *inspector, Preview *preview, size_t emitter) {
    const char *name = mote_effect_emitter(preview->playback.effect, emitter);
    if (name && preview->reloader.playing.scene.converted) {
        notice_show(&preview->notice, NOTICE_PLAIN,
                    "To inspect another tool's file, convert it with 'mote import'");
        return;
    }
    if (name && inspector->emitter && strcmp(name, inspector->emitter) == 0) return;
    free(inspector->emitter);
    inspector->emitter = name ? strdup(name) : NULL;
    inspector->scroll = 0;
    inspector->picker.id = 0;
}

const IndexSection *inspector_section(const Inspector *inspector, const Preview *preview) {
    const Snapshot *shown = preview->reloader.shown;
    for (size_t i = 0; inspector->emitter && shown && i < shown->index->emitter_count; i++) {
        const IndexEmitter *emitter = &shown->index->emitters[i];
        if (strcmp(emitter->name, inspector->emitter) == 0) return emitter->section;
    }
    return NULL;
}

size_t inspector_emitter(const Inspector *inspector, const Playback *playback) {
    const char *name;
    for (size_t i = 0; inspector->emitter && (name = mote_effect_emitter(playback->effect, i));
         i++) {
        if (strcmp(name, inspector->emitter) == 0) return i;
    }
    return NO_EMITTER;
}

const char *inspector_obstacle(const Preview *preview, NamedValue named) {
    const Reloader *reloader = &preview->reloader;
    const IndexValue *value = named.value;
    if (value->text.source->is_override) return "It is given by --set, which wins over the file.";
    if (!snapshot_file(reloader->shown, value->text.source->path).data)
        return "It is in an included built-in. Copy that with 'mote new' to change it.";
    if (value->has_expression && !literal_positions(named))
        return "An expression is left to your editor.";
    return value->key_count > SPLICES_MOST_KEYS ? "It has too many keys to change here." : NULL;
}

/* ---- What each kind of grip does to the text ---- */

static double share_across(Box rail, Point point) {
    return SDL_clamp((point.x - rail.x) / rail.width, 0, 1);
}

static void move_key(Splices *splices, const Drag *drag, NamedValue named, Point travel) {
    const IndexValue *curve = named.value;
    const size_t index = drag->grip.part;
    CurveKey to = curve->keys[index].key;
    if (drag->goes_across && travel.x != 0) {
        to.at =
            scale_key_position(curve, index, to.at + travel.x / drag->rail.width, drag->is_fine);
    }
    if (named.row->kind == KIND_CURVE && travel.y != 0) {
        const PlotRange range = scale_plot_range(curve);
        const double fall = travel.y / drag->rail.height * (range.high - range.low);
        to.value[0] = scale_key_value(named, to.value[0] - fall, drag->is_fine);
    }
    splices_move_key(splices, curve, index, to);
}

static void pick_color(Splices *splices, const Drag *drag, Picker *picker, const ColorPart *part) {
    const double across = share_across(drag->rail, drag->last);
    Hsva *hsva = &picker->last;
    if (drag->grip.kind == GRIP_HUE) hsva->hue = across;
    if (drag->grip.kind == GRIP_ALPHA) hsva->alpha = across;
    if (drag->grip.kind == GRIP_SHADE) {
        hsva->saturation = across;
        hsva->brightness =
            SDL_clamp((box_bottom(drag->rail) - drag->last.y) / drag->rail.height, 0, 1);
    }
    double color[4];
    hsva_to_color(*hsva, color);
    splices_color(splices, part, color);
}

static bool is_of_picker(GripKind kind) {
    return kind == GRIP_SHADE || kind == GRIP_HUE || kind == GRIP_ALPHA;
}

static bool try_splices(Preview *preview, const Drag *drag, NamedValue named,
                        const Splices *splices) {
    Arena memory = {0};
    const Bytes text =
        snapshot_splice(drag->start, named.value->text, splices->list, splices->count, &memory);
    const bool is_good = bytes_equal(text, snapshot_bytes(preview->reloader.shown, named.id)) ||
                         preview_try_edit(preview, named, text);
    arena_release(&memory);
    return is_good;
}

/* Returns whether the effect loads with the change. A change can make a comma with no space after
 * it look like a decimal point, so such commas get spaces if that helps. */
static bool apply(Preview *preview, const Drag *drag, NamedValue named, Splices *splices) {
    const Notice before = preview->notice;
    if (try_splices(preview, drag, named, splices)) return true;
    if (!splices_space_commas(splices, named.value->text) ||
        !try_splices(preview, drag, named, splices))
        return false;
    preview->notice = before;
    return true;
}

static bool try_travel(Inspector *inspector, Preview *preview, Point travel) {
    Drag *drag = &inspector->drag;
    const NamedValue named = *snapshot_find(drag->start, drag->grip.id);
    const size_t part = drag->grip.part;
    Splices splices = {0};
    if (drag->grip.kind == GRIP_NUMBER) {
        splices_number(&splices, &named.value->numbers[part],
                       scale_drag_number(named, part, travel.x, drag->is_fine));
    } else if (drag->grip.kind == GRIP_KEY) {
        move_key(&splices, drag, named, travel);
    } else if (is_of_picker(drag->grip.kind)) {
        pick_color(&splices, drag, &inspector->picker, &named.value->colors[part]);
    } else {
        return true;
    }
    if (!apply(preview, drag, named, &splices)) return false;
    drag->reached = travel;
    return true;
}

/* A drag that the loader refuses goes as far as it may, however fast the mouse has moved. */
static void show_drag(Inspector *inspector, Preview *preview) {
    const Drag *drag = &inspector->drag;
    Point refused = drag->travel;
    if (try_travel(inspector, preview, refused) || is_of_picker(drag->grip.kind)) return;
    while (hypotf(refused.x - drag->reached.x, refused.y - drag->reached.y) > FINE_SHARE) {
        const Point half = {(refused.x + drag->reached.x) / 2, (refused.y + drag->reached.y) / 2};
        if (!try_travel(inspector, preview, half)) refused = half;
    }
}

/* The drag then goes on with the new key. */
static void add_key(Inspector *inspector, Preview *preview, NamedValue named) {
    Drag *drag = &inspector->drag;
    if (named.value->key_count == SPLICES_MOST_KEYS) return;
    Splices splices = {0};
    const size_t index = splices_add_key(
        &splices, named.value, scale_key_on_curve(named, share_across(drag->rail, drag->last)));
    if (!apply(preview, drag, named, &splices)) return;
    snapshot_release(drag->start);
    drag->start = snapshot_hold(preview->reloader.shown);
    drag->grip = (Grip){GRIP_KEY, named.id, index};
    Picker *picker = &inspector->picker;
    if (picker->id != named.id) return;
    picker->part += picker->part >= index;
    picker->key_count = snapshot_find(drag->start, named.id)->value->key_count;
}

static void remove_key(Inspector *inspector, Preview *preview, NamedValue named) {
    Splices splices = {0};
    const char *obstacle = splices_remove_key(&splices, named.value, inspector->drag.grip.part);
    if (obstacle) {
        notice_show(&preview->notice, NOTICE_PLAIN, "This key stays: %s", obstacle);
    } else {
        apply(preview, &inspector->drag, named, &splices);
    }
}

/* Takes the value back to what its file says. */
static void restore(Preview *preview, NamedValue named) {
    const Reloader *reloader = &preview->reloader;
    if (edits_find(&reloader->edits, named.id))
        preview_try_edit(preview, named, snapshot_bytes(reloader->saved, named.id));
}

/* ---- A gesture from press to release ---- */

/* A grip is where it was last drawn, and the text may have changed since. */
static bool has_part(NamedValue named, Grip grip) {
    const IndexValue *value = named.value;
    switch (grip.kind) {
    case GRIP_NAME:
    case GRIP_SWATCH: return true;
    case GRIP_NUMBER: return grip.part < value->number_count;
    case GRIP_PLOT:
    case GRIP_KEY: return value->curve && grip.part < value->key_count;
    default: return grip.part < value->color_count;
    }
}

static void finish(Inspector *inspector, const Preview *preview) {
    Drag *drag = &inspector->drag;
    if (drag->load_count == preview->reloader.load_count) {
        history_add_text(&inspector->history, preview, drag->grip.id,
                         snapshot_bytes(drag->before, drag->grip.id));
    }
    drop_drag(drag);
}

void inspector_press(Inspector *inspector, Preview *preview, const Mouse *mouse) {
    Snapshot *shown = preview->reloader.shown;
    const Grip grip = mouse->grabbed.grip;
    const NamedValue *found = shown ? snapshot_find(shown, grip.id) : NULL;
    if (!found || !has_part(*found, grip)) return;
    if (grip.kind != GRIP_SWATCH && inspector_obstacle(preview, *found)) return;
    if (reloader_is_broken(&preview->reloader)) {
        notice_show(&preview->notice, NOTICE_PLAIN, "Mend the file's errors first");
        return;
    }
    const NamedValue named = *found;
    inspector->drag = (Drag){.start = snapshot_hold(shown),
                             .before = snapshot_hold(shown),
                             .grip = grip,
                             .rail = mouse->grabbed.rail,
                             .last = mouse->position,
                             .load_count = preview->reloader.load_count};
    if (mouse->button != SDL_BUTTON_LEFT) {
        if (mouse->button == SDL_BUTTON_RIGHT && grip.kind == GRIP_KEY) {
            remove_key(inspector, preview, named);
        } else if (mouse->button == SDL_BUTTON_RIGHT && grip.kind != GRIP_PLOT) {
            restore(preview, named);
        }
        finish(inspector, preview);
    } else if (grip.kind == GRIP_PLOT) {
        add_key(inspector, preview, named);
    } else if (is_of_picker(grip.kind)) {
        Picker *picker = &inspector->picker;
        picker->last = hsva_from_color(named.value->colors[grip.part].value, picker->last);
        show_drag(inspector, preview);
    }
}

/* A removal, an undo or a save can put another key in the place of the picker's. */
static void close_stale_picker(Picker *picker, const Snapshot *shown) {
    const NamedValue *named = picker->id && shown ? snapshot_find(shown, picker->id) : NULL;
    if (named && named->value->key_count != picker->key_count) picker->id = 0;
}

void inspector_follow(Inspector *inspector, Preview *preview, const Mouse *mouse) {
    close_stale_picker(&inspector->picker, preview->reloader.shown);
    Drag *drag = &inspector->drag;
    /* After a save from outside, the drag's text is no longer the file's. */
    if (drag->start && drag->load_count != preview->reloader.load_count) drop_drag(drag);
    const Point move = {mouse->position.x - drag->last.x, mouse->position.y - drag->last.y};
    if (!drag->start || (move.x == 0 && move.y == 0)) return;
    if (!mouse->has_strayed && !is_of_picker(drag->grip.kind)) return;
    const bool is_shifted = mouse->modifiers & KMOD_SHIFT;
    drag->is_fine |= is_shifted;
    drag->goes_across |= fabsf(mouse->position.x - mouse->pressed_at.x) >= STICKY_POINTS;
    drag->travel.x += move.x * (is_shifted ? FINE_SHARE : 1);
    drag->travel.y += move.y * (is_shifted ? FINE_SHARE : 1);
    drag->last = mouse->position;
    show_drag(inspector, preview);
}

/* A click on a swatch or on a gradient's key opens its picker, or closes it. */
static void toggle_picker(Picker *picker, const Drag *drag) {
    const Grip grip = drag->grip;
    const bool is_color = grip.kind == GRIP_SWATCH || grip.kind == GRIP_KEY;
    const NamedValue named = *snapshot_find(drag->start, grip.id);
    SwatchColor color;
    if (!is_color || !literal_swatch(drag->start, named, grip.part, &color)) return;
    const bool is_open = picker->id == grip.id && picker->part == grip.part;
    *picker =
        (Picker){is_open ? 0 : grip.id, grip.part, named.value->key_count, picker->last, true};
}

void inspector_let_go(Inspector *inspector, Preview *preview, const Mouse *mouse) {
    inspector_follow(inspector, preview, mouse);
    if (!inspector->drag.start) return;
    if (!mouse->has_strayed) toggle_picker(&inspector->picker, &inspector->drag);
    finish(inspector, preview);
}
