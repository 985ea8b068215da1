/* A C99 host that calls every function of the first mote_gl.h, in a surface that EGL has made. */
#include <mote_gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 16, FORMAT_RGBA = 0x1908, TYPE_BYTES = 0x1401, BUFFERS_COLOR_AND_DEPTH = 0x4100 };

#define REQUIRE(condition) require(condition, #condition)
static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "this no longer holds: %s\n", what);
    exit(1);
}

static EGLDisplay open_surface(void) {
    const EGLint kind[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_ES3_BIT,
                           EGL_RED_SIZE,
                           8,
                           EGL_ALPHA_SIZE,
                           8,
                           EGL_DEPTH_SIZE,
                           16,
                           EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config;
    EGLint count = 0;
    REQUIRE(eglInitialize(display, NULL, NULL) &&
            eglChooseConfig(display, kind, &config, 1, &count) && count == 1);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    REQUIRE(eglMakeCurrent(display, surface, surface,
                           eglCreateContext(display, config, EGL_NO_CONTEXT, version)));
    return display;
}

/* It clears the picture too. */
static int red_in_middle(void) {
    typedef void Read(int, int, int, int, unsigned, unsigned, void *);
    typedef void Clear(unsigned);
    unsigned char pixel[4] = {0};
    ((Read *)eglGetProcAddress("glReadPixels"))(SIDE / 2, SIDE / 2, 1, 1, FORMAT_RGBA, TYPE_BYTES,
                                                pixel);
    ((Clear *)eglGetProcAddress("glClear"))(BUFFERS_COLOR_AND_DEPTH);
    return pixel[0];
}

static void draw_in_slices(mote_gl *gl, const mote_gl_frame *frame, mote_instance *instance) {
    const mote_gl_look look = mote_gl_look_defaults(mote_instance_settings(instance));
    const mote_batch *batches = NULL;
    mote_view view;
    REQUIRE(mote_gl_view(frame, &view) == MOTE_OK && view.forward.z == -1);
    REQUIRE(mote_draw(instance, &view, &batches) == MOTE_OK);
    REQUIRE(mote_gl_begin(gl, frame, &look, batches) == MOTE_OK);
    while (mote_gl_drawn(gl)->share < 1) REQUIRE(mote_gl_continue(gl, 100) == MOTE_OK);
    REQUIRE(mote_gl_resolve(gl) == MOTE_OK);
}

int main(void) {
    static const char text[] =
        "[effect]\nhdr = yes\n[camera]\nposition = 0, 0, 5\n"
        "[emitter]\nburst = 1\nlife = 9\nspeed = 0\nsize = 2\ntexture = none\ncolor = #800000\n";
    EGLDisplay display = open_surface();
    mote_load_options options = mote_load_defaults();
    mote_gl_frame frame = mote_gl_frame_defaults();
    mote_gl *gl = NULL;
    mote_gl_effect *effect = NULL;
    mote_instance *instance = NULL;
    REQUIRE(mote_gl_create((mote_gl_loader *)(void (*)(void))eglGetProcAddress, &gl) == MOTE_OK);
    REQUIRE(mote_gl_load(gl, "absent.ini", NULL, &effect) == MOTE_ERROR_INPUT);
    REQUIRE(strstr(mote_gl_message(gl), "absent.ini") && mote_gl_diagnostic(gl, 0));
    options.text = text;
    options.text_size = sizeof text - 1;
    REQUIRE(mote_gl_load(gl, "a.ini", &options, &effect) == MOTE_OK && !mote_gl_changed(effect));
    REQUIRE(mote_instance_create(mote_gl_current(effect), NULL, &instance) == MOTE_OK);
    REQUIRE(mote_advance(instance, 1) == MOTE_OK &&
            mote_gl_reload(effect, &instance, 1) == MOTE_OK);
    REQUIRE(mote_gl_look_at(&frame, mote_gl_current(effect), 1) == MOTE_OK);

    red_in_middle();
    REQUIRE(mote_gl_draw(gl, &frame, &instance, 1) == MOTE_OK && red_in_middle() == 0x80);
    REQUIRE(mote_gl_drawn(gl)->instances == 1 && mote_gl_drawn(gl)->draw_calls == 1);
    draw_in_slices(gl, &frame, instance);
    REQUIRE(red_in_middle() == 0x80);

    mote_instance_free(instance);
    mote_gl_unload(effect);
    mote_gl_free(gl);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    eglReleaseThread();
    return 0;
}
