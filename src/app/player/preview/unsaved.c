#include "app/player/preview/unsaved.h"

#include "app/player/canvas/text.h"
#include "app/player/files/write_back.h"

#include <limits.h>

static void print_value(const Preview *preview, const char *path, size_t line, const char *name,
                        const char *value) {
    char text[PATH_MAX + 2 * sizeof(Label)];
    snprintf(text, sizeof text, "%s:%zu: not saved: %s = %s", path, line, name, value);
    preview->notice.terminal.print_line("%s", text);
    if (preview->reloader.editor) editor_link_warn(preview->reloader.editor, text);
}

void unsaved_print_edits(const Preview *preview, const Edits *edits, const Snapshot *shown) {
    const Edit *edit;
    for (size_t i = 0; shown && (edit = edits_at(edits, i)); i++) {
        const NamedValue *named = snapshot_find(shown, edit->id);
        if (!named) continue;
        const Span text = named->value->text;
        print_value(preview, text.source->path, span_line(text), named->name,
                    text_on_one_line(text.start, text.end).text);
    }
}

void unsaved_print_sliders(const Preview *preview) {
    const Playback *playback = &preview->playback;
    const mote_parameter *parameter;
    for (size_t i = 0; (parameter = mote_effect_parameter(playback->effect, i)); i++) {
        ParameterChange change = {.count = slider_count(parameter)};
        if (!tuning_values(&playback->tuning, parameter, change.values)) continue;
        print_value(preview, preview->reloader.path, parameter->place.line, parameter->name,
                    parameter_change_text(&change).text);
    }
}
