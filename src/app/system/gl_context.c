/* Asks SDL for an OpenGL context, and loads its functions with glad. */
#include "app/system/gl_context.h"

#include <glad/gl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A software driver allocates and frees tens of megabytes in every frame. Left alone, glibc hands
 * them back to the kernel each time, and faulting them in again takes a quarter of the frame. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void gl_context_request(void) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
}

static GLADapiproc find_function(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function = NULL;
    memcpy((void *)&function, (void *)&address, sizeof function); /* ISO C has no such cast */
    return function;
}

const char *gl_context_load(void) {
    keep_freed_memory();
    if (!gladLoadGL(find_function) || !GLAD_GL_VERSION_3_3) return "the driver lacks OpenGL 3.3";
    return NULL;
}

/* A null driver leaves the choice to SDL. */
static bool open_with(GlContext *context, const char *driver) {
    if (SDL_VideoInit(driver) != 0) return false;
    gl_context_request();
    context->window = SDL_CreateWindow("mote", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (context->window) context->gl = SDL_GL_CreateContext(context->window);
    return context->gl != NULL;
}

const char *gl_context_open_offscreen(GlContext *context) {
    *context = (GlContext){0};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (open_with(context, "offscreen")) return gl_context_load();

    /* That driver needs EGL. Without it, a hidden window on a display does as well. */
    char cause[256];
    snprintf(cause, sizeof cause, "%s", SDL_GetError());
    gl_context_close(context);
    if (open_with(context, NULL)) return gl_context_load();
    gl_context_close(context);
    SDL_SetError("%s", cause);
    return SDL_GetError();
}

void gl_context_close(GlContext *context) {
    if (context->gl) SDL_GL_DeleteContext(context->gl);
    if (context->window) SDL_DestroyWindow(context->window);
    *context = (GlContext){0};
    SDL_VideoQuit();
    SDL_Quit();
}
