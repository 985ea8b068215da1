#include "app/player/files/write_back.h"

#include "app/system/files/path.h"
#include "app/system/files/rewrite.h"

ParameterText parameter_change_text(const ParameterChange *change) {
    ParameterText text = {""};
    for (size_t i = 0; i < change->count; i++) {
        const size_t size = strlen(text.text);
        snprintf(text.text + size, sizeof text.text - size, "%s" PARAMETER_FORMAT,
                 i > 0 ? ", " : "", change->values[i]);
    }
    return text;
}

/* A vector has parentheses if the one that it replaces had. A range after the value stays. */
static bool add_change(Edits *edits, const Snapshot *saved, const ParameterChange *change) {
    const NamedValue *named = snapshot_find_parameter(saved, change->name);
    if (!named) return false;
    Splice splice = {.part = named->value->text};
    const bool is_enclosed = change->count > 1 && *splice.part.start == '(';
    snprintf(splice.text, sizeof splice.text, is_enclosed ? "(%s)" : "%s",
             parameter_change_text(change).text);
    Arena memory = {0};
    const bool is_set = edits_set(edits, saved, named->id,
                                  snapshot_splice(saved, splice.part, &splice, 1, &memory));
    arena_release(&memory);
    return is_set;
}

static bool make_files(const Reloader *reloader, const ParameterChange *changes, size_t count,
                       Overlay *files) {
    const Snapshot *saved = reloader->saved;
    Edits all = {0};
    bool is_made = saved != NULL;
    const Edit *edit;
    for (size_t i = 0; is_made && (edit = edits_at(&reloader->edits, i)); i++)
        is_made = edits_set(&all, saved, edit->id, edit->now);
    for (size_t i = 0; is_made && i < count; i++) is_made = add_change(&all, saved, &changes[i]);
    is_made = is_made && edits_make_files(&all, saved, files);
    edits_clear(&all);
    return is_made;
}

/* The first pass only looks, so that one changed file keeps them all from being written. */
static const char *rewrite_files(const Snapshot *saved, const Overlay *files,
                                 const EditorLink *editor) {
    const char *cause = NULL;
    const OverlayFile *file;
    for (int writes = 0; writes <= 1; writes++) {
        for (size_t i = 0; !cause && (file = overlay_at(files, i)); i++) {
            const Bytes known = snapshot_file(saved, file->path), edited = {file->text, file->size};
            if (bytes_equal(known, edited) || editor_link_holds(editor, file->path)) continue;
            if (!path_holds(file->path, known.data, known.size)) return rewrite_changed_on_disk;
            if (!writes) continue;
            cause = rewrite_file(file->path, (FileContent){known.data, known.size},
                                 (FileContent){edited.data, edited.size});
        }
    }
    return cause;
}

const char *write_back(const Reloader *reloader, const ParameterChange *changes, size_t count) {
    if (reloader->playing.read_only_cause) return reloader->playing.read_only_cause;
    if (reloader_is_broken(reloader)) return "the file has changed, and now has errors";
    Overlay files = {0};
    const bool loads =
        make_files(reloader, changes, count, &files) && reloader_would_load(reloader, &files);
    const char *cause = loads ? rewrite_files(reloader->saved, &files, reloader->editor)
                              : "the file would not load with these values";
    if (!cause && reloader->editor &&
        !editor_link_send_edits(reloader->editor, &reloader->saved->files, &files))
        cause = mote_status_text(MOTE_ERROR_MEMORY);
    overlay_free(&files);
    return cause;
}
