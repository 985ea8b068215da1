#include "app/player/inspector/history.h"

/* Each pair is the state before the step, and then the state after it. */
typedef struct Step {
    const char *name;
    bool is_joined; /* it is undone and redone with the one before it */
    bool is_slide;
    ValueId id;
    Bytes text[2];
    size_t component;
    double value[2];
} Step;

static void add(History *history, Step step) {
    Arena *memory = &history->memory;
    memory->failed = false;
    step.name = arena_copy_text(memory, step.name, strlen(step.name));
    for (int i = 0; i < 2; i++) step.text[i] = bytes_copy(memory, step.text[i]);
    history->steps.count = history->done;
    Step *added =
        memory->failed ? NULL : array_push(&history->steps, &memory->allocator, sizeof step);
    if (added) *added = step;
    history->done = history->steps.count;
}

static Bytes present_text(const Reloader *reloader, ValueId id) {
    const Edit *edit = edits_find(&reloader->edits, id);
    return edit ? edit->now : reloader->saved ? snapshot_bytes(reloader->saved, id) : (Bytes){0};
}

void history_add_text(History *history, const Preview *preview, ValueId id, Bytes before) {
    const Bytes after = present_text(&preview->reloader, id);
    if (!before.data || !after.data || bytes_equal(before, after)) return;
    const char *name = snapshot_find(preview->reloader.shown, id)->name;
    add(history, (Step){.name = name, .id = id, .text = {before, after}});
}

static Step slide_step(SliderTarget target, double before, double after) {
    return (Step){.name = target.parameter->name,
                  .is_slide = true,
                  .component = target.component,
                  .value = {before, after}};
}

void history_add_slide(History *history, const Preview *preview, SliderTarget target,
                       double before) {
    const double after = tuning_slider(&preview->playback.tuning, target).value;
    if (after != before) add(history, slide_step(target, before, after));
}

void history_revert_all(History *history, Preview *preview) {
    const size_t first = history->done;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(preview->playback.effect, i)); i++) {
        for (SliderTarget target = {parameter, 0}; target.component < slider_count(parameter);
             target.component++) {
            const Slider slider = tuning_slider(&preview->playback.tuning, target);
            if (slider_is_moved(slider))
                add(history, slide_step(target, slider.value, slider.file_value));
        }
    }
    Edits *edits = &preview->reloader.edits;
    const Edit *edit;
    for (size_t i = 0; (edit = edits_at(edits, i)); i++)
        add(history, (Step){.name = edit->name, .id = edit->id, .text = {edit->now, edit->was}});
    for (size_t i = first + 1; i < history->done; i++)
        ((Step *)history->steps.items)[i].is_joined = true;

    const bool has_edits = edits->list.count > 0;
    edits_clear(edits);
    if (has_edits) preview_show_edits(preview);
    playback_undo_tuning(&preview->playback);
}

/* Puts a step's value in one of its two states, if it is in the other. */
static bool take_step(Preview *preview, const Step *step, int state) {
    Reloader *reloader = &preview->reloader;
    if (!step->is_slide) {
        return bytes_equal(present_text(reloader, step->id), step->text[!state]) &&
               edits_set(&reloader->edits, reloader->saved, step->id, step->text[state]);
    }
    Playback *playback = &preview->playback;
    SliderTarget target = {.component = step->component};
    for (size_t i = 0; (target.parameter = mote_effect_parameter(playback->effect, i)); i++) {
        if (strcmp(target.parameter->name, step->name) == 0) break;
    }
    return target.parameter && target.component < slider_count(target.parameter) &&
           tuning_slider(&playback->tuning, target).value == step->value[!state] &&
           playback_put_slider(playback, target, step->value[state]);
}

void history_travel(History *history, Preview *preview, bool redoes) {
    const char *verb = redoes ? "redo" : "undo";
    if (history->done == (redoes ? history->steps.count : 0)) {
        notice_show(&preview->notice, NOTICE_PLAIN, "Nothing to %s", verb);
        return;
    }
    const Step *steps = history->steps.items, *step;
    size_t taken = 0;
    bool changes_text = false;
    do {
        step = &steps[redoes ? history->done++ : --history->done];
        const bool is_taken = take_step(preview, step, redoes);
        taken += is_taken;
        changes_text |= is_taken && !step->is_slide;
    } while (history->done < history->steps.count && steps[history->done].is_joined);

    if (taken == 0) {
        notice_show(&preview->notice, NOTICE_PLAIN, "Cannot %s: %s has changed in the file", verb,
                    step->name);
        return;
    }
    notice_show(&preview->notice, NOTICE_PLAIN, "%s: %s", redoes ? "Redone" : "Undone",
                taken > 1 ? "going back to the file" : step->name);
    if (changes_text) preview_show_edits(preview);
}

void history_clear(History *history) {
    array_release(&history->steps, &history->memory.allocator);
    arena_release(&history->memory);
    *history = (History){0};
}
