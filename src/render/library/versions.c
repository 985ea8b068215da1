#include "render/library/versions.h"

#include "render/driver/host_state.h"
#include "render/surfaces/shader_check.h"

#include <stdlib.h>

/* False if memory runs out. */
static bool word_diagnostics(mote_gl *gl, const Scene *scene) {
    size_t size = 1;
    for (size_t i = 0; i < scene->diagnostic_count; i++)
        size += mote_diagnostic_format(&scene->diagnostics[i], NULL, 0);
    gl->message = calloc(size, 1);
    for (size_t i = 0, at = 0; gl->message && i < scene->diagnostic_count; i++)
        at += mote_diagnostic_format(&scene->diagnostics[i], gl->message + at, size - at);
    if (gl->message && size > 1) gl->message[size - 2] = '\0';
    return gl->message != NULL;
}

static mote_status check_shaders(Scene *scene, const Scene *earlier) {
    HostState host;
    host_state_borrow(&host);
    const mote_status status = shader_check_scene(scene, earlier);
    host_state_return(&host);
    return status;
}

static mote_status fill_version(mote_gl *gl, Version *version, const char *path,
                                const mote_load_options *options, const Scene *earlier) {
    Scene *scene = &version->scene;
    mote_status status = scene_load(scene, path, options, earlier);
    if (status == MOTE_OK) status = check_shaders(scene, earlier);
    if (status == MOTE_ERROR_ARGUMENT) return library_refuse(gl, mote_status_text(status));
    library_report(gl, NULL);
    if (status == MOTE_ERROR_MEMORY || !word_diagnostics(gl, scene))
        return library_report(gl, gl_no_memory);
    if (status != MOTE_OK) return status;
    const char *cause =
        textures_add_scene(renderer_textures(gl->renderer), scene, &version->stored);
    return cause ? library_report(gl, cause) : MOTE_OK;
}

mote_status versions_load(mote_gl *gl, const char *path, const mote_load_options *options,
                          const Version *earlier) {
    Version *version = gl->latest = calloc(1, sizeof *version);
    gl->is_drawing = false;
    if (!version) return library_report(gl, gl_no_memory);
    version->next = gl->versions;
    gl->versions = version;
    return fill_version(gl, version, path, options, earlier ? &earlier->scene : NULL);
}

const mote_diagnostic *mote_gl_diagnostic(const mote_gl *gl, size_t index) {
    const Scene *scene = gl && gl->latest ? &gl->latest->scene : NULL;
    return scene && index < scene->diagnostic_count ? &scene->diagnostics[index] : NULL;
}

const Version *versions_find(const mote_gl *gl, const mote_instance *instance) {
    const Version *version = instance ? gl->versions : NULL;
    while (version && version->scene.effect != mote_instance_effect(instance))
        version = version->next;
    return version;
}

static void free_version(mote_gl *gl, Version **link) {
    Version *version = *link;
    *link = version->next;
    textures_remove_scene(renderer_textures(gl->renderer), version->stored);
    scene_free(&version->scene);
    free(version);
}

void versions_sweep(mote_gl *gl) {
    for (Version **link = &gl->versions; *link;) {
        const Version *version = *link;
        if (version->is_current || version == gl->latest ||
            mote_effect_instances(version->scene.effect) > 0)
            link = &(*link)->next;
        else
            free_version(gl, link);
    }
}

void versions_free_all(mote_gl *gl) {
    while (gl->versions) free_version(gl, &gl->versions);
}
