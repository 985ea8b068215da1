#include "render/library/library.h"

#include <stdlib.h>

static void set_brief(mote_gl *gl, const char *cause) {
    free(gl->message);
    gl->message = NULL;
    snprintf(gl->brief, sizeof gl->brief, "%s", cause ? cause : "");
}

mote_status library_report(mote_gl *gl, const char *cause) {
    set_brief(gl, cause);
    if (!cause) return MOTE_OK;
    if (cause == gl_no_memory) return MOTE_ERROR_MEMORY;
    return cause == textures_unknown ? MOTE_ERROR_ARGUMENT : MOTE_ERROR_GRAPHICS;
}

mote_status library_refuse(mote_gl *gl, const char *cause) {
    if (gl) set_brief(gl, cause);
    return MOTE_ERROR_ARGUMENT;
}

const char *mote_gl_message(const mote_gl *gl) {
    return !gl ? "" : gl->message ? gl->message : gl->brief;
}

mote_status library_lend_scene(mote_gl *gl, const Scene *scene) {
    TextureStore *textures = renderer_textures(gl->renderer);
    StoredScene *old = gl->lent;
    const char *cause = textures_add_scene(textures, scene, &gl->lent);
    if (cause) return library_report(gl, cause);
    textures_remove_scene(textures, old);
    gl->is_drawing = false;
    return library_report(gl, NULL);
}
