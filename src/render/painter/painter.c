#include "render/painter/painter.h"

#include "render/painter/host_state.h"
#include "render/painter/host_target.h"

#include <stdlib.h>

struct Painter {
    TextureStore textures;
    Drawer *drawer;
    DrawPass pass;
};

Painter *painter_create(void) {
    Painter *painter = calloc(1, sizeof *painter);
    if (!painter) return NULL;
    HostState host;
    host_state_borrow(&host);
    painter->drawer = drawer_create();
    host_state_return(&host);
    if (painter->drawer) return painter;
    free(painter);
    return NULL;
}

void painter_free(Painter *painter) {
    if (!painter) return;
    textures_free(&painter->textures);
    drawer_free(painter->drawer);
    free(painter);
}

const char *painter_add_scene(Painter *painter, const Scene *scene, StoredScene **added) {
    return textures_add_scene(&painter->textures, scene, added);
}

void painter_remove_scene(Painter *painter, StoredScene *scene) {
    textures_remove_scene(&painter->textures, scene);
}

const char *painter_begin(Painter *painter, const PaintView *view, const EffectBatches *effects,
                          size_t count) {
    PaintView copy = *view; /* cglm takes no const */
    DrawPass *pass = &painter->pass;
    *pass = (DrawPass){
        .linear = view->linear, .overdraw = view->overdraw, .hard_edges = view->hard_edges};
    glm_mat4_copy(copy.view, pass->view);
    glm_mat4_copy(copy.projection, pass->projection);
    glm_mat4_mul(copy.projection, copy.view, pass->world_to_clip);
    const char *cause = host_target_describe(pass);
    pass->has_depth = pass->has_depth && !view->ignores_depth;
    const bool has_room = pass->pixels[0] > 0 && pass->pixels[1] > 0;
    drawer_begin(painter->drawer, pass, effects, !cause && has_room ? count : 0,
                 view->most_in_batch);
    return cause;
}

/* A point can reach past the viewport, unless the scissor holds it in. */
static void bind_target(const DrawPass *pass) {
    const GLint x = (GLint)pass->origin[0], y = (GLint)pass->origin[1];
    const GLsizei width = (GLsizei)pass->pixels[0], height = (GLsizei)pass->pixels[1];
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(x, y, width, height);
    glScissor(x, y, width, height);
    glEnable(GL_SCISSOR_TEST);
    if (pass->color_format == GL_SRGB8_ALPHA8 && !gl_is_es()) glEnable(GL_FRAMEBUFFER_SRGB);
}

const char *painter_continue(Painter *painter, double work) {
    if (painter_progress(painter).share == 1) return NULL;
    HostState host;
    host_state_borrow(&host);
    bind_target(&painter->pass);
    const bool is_drawn = drawer_continue(painter->drawer, &painter->textures, work);
    const char *cause = is_drawn ? gl_take_error() : drawer_failure(painter->drawer);
    host_state_return(&host);
    return cause;
}

DrawProgress painter_progress(const Painter *painter) {
    return drawer_progress(painter->drawer);
}

const char *painter_draw(Painter *painter, const PaintView *view, const EffectBatches *effects,
                         size_t count) {
    const char *cause = painter_begin(painter, view, effects, count);
    return cause ? cause : painter_continue(painter, INFINITY);
}
