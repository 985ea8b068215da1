#include "app/system/graphics/gl_context.h"

#include "platform/program/libc.h"
#include "render/driver/gl.h"

static const char *load_functions(GLADloadfunc find_function) {
    libc_keep_freed_memory();
    return gl_load(find_function);
}

const char *gl_context_open_offscreen(GlContext *context) {
    *context = (GlContext){0};
    const char *cause = headless_open(&context->headless);
    return cause ? cause : load_functions(headless_find_function);
}

const char *gl_context_load(void) {
    return load_functions(sdl_find_function);
}

mote_gl *gl_context_make_renderer(const GlContext *context) {
    mote_gl *renderer = NULL;
    mote_gl_create(
        (mote_gl_loader *)(GlFunction)(context->gl ? sdl_find_function : headless_find_function),
        &renderer);
    return renderer;
}

void gl_context_close(GlContext *context) {
    headless_close(&context->headless);
    if (context->gl) SDL_GL_DeleteContext(context->gl);
    if (context->window) SDL_DestroyWindow(context->window);
    *context = (GlContext){0};
    SDL_Quit();
}
