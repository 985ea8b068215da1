/* Loads each open effect as `mote check` does, and publishes what it finds in whichever file. */
#include "app/import/load.h"
#include "app/lsp/features/features.h"
#include "effect/text/files.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING };

typedef struct Check {
    Workspace *workspace;
    Buffer *buffer;
    const EffectIndex *index;
} Check;

/* Leaves out a diagnostic that the file already has. */
static void add_finding(json_t *findings, const char *uri, json_t *diagnostic) {
    if (!json_object_get(findings, uri)) json_object_set_new(findings, uri, json_array());
    json_t *list = json_object_get(findings, uri);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), diagnostic)) return;
    }
    json_array_append(list, diagnostic);
}

static json_t *describe(const mote_diagnostic *diagnostic, json_t *range, const char *prefix) {
    const bool is_error = diagnostic->severity == MOTE_SEVERITY_ERROR;
    char text[3 * PHRASE_BYTES];
    snprintf(text, sizeof text, "%s%s%s%s", prefix, diagnostic->message,
             *diagnostic->hint ? "\nhint: " : "", diagnostic->hint);
    return json_pack("{so si ss so}", "range", range, "severity",
                     is_error ? SEVERITY_ERROR : SEVERITY_WARNING, "source", "mote", "message",
                     transport_text(text));
}

/* Where the main file names a file, or the include that leads to it; or else its start. */
static Range find_way_to(const EffectIndex *index, const char *path) {
    for (size_t i = index->use_count; i-- > 0;) {
        const IndexUse *use = &index->uses[i];
        if (!use->path || strcmp(use->path, path) != 0) continue;
        if (use->file == index->files) return range_of_span(use->text);
        path = use->file->source->path;
    }
    return (Range){0};
}

/* The buffer itself shows that it cannot play, though the mistake is in another file. */
static void point_to(const Check *check, const mote_diagnostic *diagnostic) {
    const mote_place *place = &diagnostic->place;
    const Phrase prefix = phrase_format(
        "in %s, line %u: ", file_path_name(span_of_text(place->file)).start, (unsigned)place->line);
    const Range range = find_way_to(check->index, place->file);
    json_t *pointer = describe(
        diagnostic, workspace_range(check->workspace, check->buffer->path, range), prefix.text);
    add_finding(check->buffer->findings, check->buffer->uri, pointer);
    json_decref(pointer);
}

json_t *diagnostics_describe(const Workspace *workspace, const mote_diagnostic *diagnostic) {
    const mote_place *place = &diagnostic->place;
    return describe(diagnostic, workspace_range(workspace, place->file, range_of_place(place)), "");
}

static void report(const Check *check, const mote_diagnostic *diagnostic) {
    json_t *uri = workspace_uri(check->workspace, diagnostic->place.file);
    json_t *finding = diagnostics_describe(check->workspace, diagnostic);
    add_finding(check->buffer->findings, json_string_value(uri), finding);
    json_decref(finding);
    json_decref(uri);
}

static void report_scene(const Check *check) {
    const Scene *scene = &check->buffer->scene;
    const char *pointed_to = check->buffer->path;
    for (size_t i = 0; i < scene->diagnostic_count; i++) {
        const mote_diagnostic *diagnostic = &scene->diagnostics[i];
        const char *path = diagnostic->place.file;
        if (!file_path_is_builtin(path)) report(check, diagnostic);
        if (diagnostic->severity != MOTE_SEVERITY_ERROR || strcmp(path, pointed_to) == 0 ||
            strcmp(path, check->buffer->path) == 0)
            continue;
        point_to(check, diagnostic);
        pointed_to = path;
    }
}

static void check_buffer(Workspace *workspace, Buffer *buffer) {
    EffectIndex *index = buffer->is_shader ? NULL : workspace_index(workspace, buffer->path);
    const mote_load_options options = workspace_load_options(workspace);
    Scene scene = {0};
    const bool is_effect = index && buffer_may_be_effect(buffer, index);
    if (is_effect &&
        import_load_scene(&scene, buffer->path, &options, &buffer->scene) == MOTE_ERROR_MEMORY)
        transport_show(MESSAGE_ERROR, "mote: there is not the memory to check this effect");
    scene_free(&buffer->scene);
    buffer->scene = scene;
    json_decref(buffer->findings);
    buffer->findings = json_object();
    if (is_effect) {
        json_object_set_new(buffer->findings, buffer->uri, json_array());
        report_scene(&(Check){workspace, buffer, index});
    }
    index_free(index);
}

/* ---- Publishing ---- */

/* Several open effects may include one file, which may be open too. */
static json_t *gather(const Workspace *workspace) {
    json_t *all = json_object(), *list;
    const char *uri;
    for (const Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        json_object_foreach(buffer->findings, uri, list) {
            if (!json_object_get(all, uri)) json_object_set_new(all, uri, json_array());
            for (size_t i = 0; i < json_array_size(list); i++)
                add_finding(all, uri, json_array_get(list, i));
        }
    }
    return all;
}

static void send_list(const Workspace *workspace, const char *uri, json_t *list) {
    const Buffer *buffer = workspace_find_uri(workspace, uri);
    json_t *params = json_pack("{ss so}", "uri", uri, "diagnostics", list);
    if (buffer && workspace_client_can(workspace, "textDocument.publishDiagnostics.versionSupport"))
        json_object_set_new(params, "version", json_integer(buffer->version));
    transport_notify("textDocument/publishDiagnostics", params);
}

void diagnostics_publish(Workspace *workspace) {
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next) {
        if (buffer->is_stale) check_buffer(workspace, buffer);
    }
    json_t *all = gather(workspace), *list;
    const char *uri;
    json_object_foreach(workspace->published, uri, list) {
        if (!json_object_get(all, uri)) send_list(workspace, uri, json_array());
    }
    /* An editor moves its marks as the text changes, so an edited buffer gets them afresh. */
    json_object_foreach(all, uri, list) {
        const Buffer *buffer = workspace_find_uri(workspace, uri);
        if ((buffer && buffer->is_stale) ||
            !json_equal(list, json_object_get(workspace->published, uri)))
            send_list(workspace, uri, json_incref(list));
    }
    json_decref(workspace->published);
    workspace->published = all;
    for (Buffer *buffer = workspace->buffers; buffer; buffer = buffer->next)
        buffer->is_stale = false;
}
