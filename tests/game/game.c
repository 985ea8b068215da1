#include "game/game.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum { MOST_INSTANCES = 2000 };

mote_gl *gl;
bool game_is_es;
size_t game_draw_calls;

static EGLDisplay display;
static EGLContext context;
static GameScreen shown;
static GLuint framebuffer, buffers[2];
static mote_instance *instances[MOST_INSTANCES];
static size_t instance_count;

/* ---- The context ---- */

static void count_arrays(GLenum mode, GLint first, GLsizei count) {
    game_draw_calls++;
    glDrawArrays(mode, first, count);
}

static void count_elements(GLenum mode, GLsizei count, GLenum type, const void *at) {
    game_draw_calls++;
    glDrawElements(mode, count, type, at);
}

static void count_instanced(GLenum mode, GLsizei count, GLenum type, const void *at,
                            GLsizei copies) {
    game_draw_calls++;
    glDrawElementsInstanced(mode, count, type, at, copies);
}

void *game_loader(const char *name) {
    if (strcmp(name, "glDrawArrays") == 0) return (void *)count_arrays;
    if (strcmp(name, "glDrawElements") == 0) return (void *)count_elements;
    if (strcmp(name, "glDrawElementsInstanced") == 0) return (void *)count_instanced;
    return (void *)eglGetProcAddress(name);
}

int game_open(void **state) {
    const char *kind = getenv("MOTE_GL");
    game_is_es = kind && strcmp(kind, "es") == 0;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    assert_true(eglBindAPI(game_is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                             game_is_es ? 0 : 3, EGL_NONE};
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    assert_true(game_is_es ? gladLoadGLES2(eglGetProcAddress) : gladLoadGL(eglGetProcAddress));
    return mote_gl_create(game_loader, &gl) == MOTE_OK ? 0 : -1;
}

int game_close(void **state) {
    mote_gl_free(gl);
    while (instance_count > 0) mote_instance_free(instances[--instance_count]);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
    eglReleaseThread();
    return 0;
}

/* ---- The screen ---- */

static void attach(GLuint buffer, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, shown.width, shown.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void game_screen(GameScreen screen) {
    shown = screen;
    if (!shown.color) shown.color = GL_RGBA8;
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(2, buffers);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(buffers[0], GL_COLOR_ATTACHMENT0, shown.color, shown.samples);
    if (shown.depth) attach(buffers[1], GL_DEPTH_ATTACHMENT, shown.depth, shown.samples);
    glViewport(0, 0, shown.width, shown.height);
    game_fill(0, 0, shown.width, shown.height, 0xff, 1);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void game_fill(int left, int bottom, int width, int height, uint32_t rgba, float depth) {
    float color[4];
    for (int i = 0; i < 4; i++) {
        color[i] = (float)(rgba >> (24 - 8 * i) & 255) / 255;
        if (i < 3 && game_is_es && shown.color == GL_SRGB8_ALPHA8)
            color[i] =
                color[i] <= 0.04045F ? color[i] / 12.92F : powf((color[i] + 0.055F) / 1.055F, 2.4F);
    }
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, bottom, width, height);
    glClearBufferfv(GL_COLOR, 0, color);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glDisable(GL_SCISSOR_TEST);
}

GamePicture game_read(void) {
    const int width = shown.width, height = shown.height;
    const GamePicture picture = {width, height, scratch_memory((size_t)width * height * 4)};
    GLuint flat, buffer;
    glGenFramebuffers(1, &flat);
    glGenRenderbuffers(1, &buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, flat);
    attach(buffer, GL_COLOR_ATTACHMENT0, shown.color, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, flat);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.bytes);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDeleteFramebuffers(1, &flat);
    glDeleteRenderbuffers(1, &buffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return picture;
}

uint32_t game_pixel(GamePicture picture, int x, int y) {
    const uint8_t *at = picture.bytes + 4 * ((size_t)y * picture.width + x);
    return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

double game_psnr(GamePicture one, GamePicture other) {
    const size_t count = (size_t)one.width * one.height * 4;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        if (i % 4 != 3) squares += pow(one.bytes[i] - other.bytes[i], 2);
    return 10 * log10(255.0 * 255 * 0.75 * (double)count / squares);
}

void check_game_pixel(uint32_t found, uint32_t wanted, int slack, const char *file, int line) {
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(wanted >> shift & 255)) <= slack) continue;
        print_error("the pixel is %08x, not %08x\n", found, wanted);
        _fail(file, line);
    }
}

/* ---- Effects ---- */

mote_gl_frame game_flat_frame(void) {
    mote_gl_frame frame = mote_gl_frame_defaults();
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    frame.view[0] = frame.view[5] = frame.view[10] = frame.view[15] = frame.projection[15] = 1;
    frame.projection[0] = 2.0F / (float)viewport[2];
    frame.projection[5] = 2.0F / (float)viewport[3];
    frame.projection[10] = -0.01F;
    frame.projection[12] = frame.projection[13] = -1;
    return frame;
}

mote_gl_frame game_deep_frame(float distance) {
    mote_gl_frame frame = mote_gl_frame_defaults();
    frame.view[0] = frame.view[5] = frame.view[10] = frame.view[15] = frame.projection[5] = 1;
    frame.view[14] = -distance;
    frame.projection[0] = (float)shown.height / (float)shown.width;
    frame.projection[10] = -101.0F / 99;
    frame.projection[11] = -1;
    frame.projection[14] = -200.0F / 99;
    return frame;
}

mote_gl_effect *game_load(const char *text) {
    mote_gl_effect *effect = NULL;
    const char *path =
        strncmp(text, "builtin:", 8) == 0 ? text : scratch_write(scratch_folder(), "a.ini", text);
    if (mote_gl_load(gl, path, NULL, &effect) != MOTE_OK) fail_msg("%s", mote_gl_message(gl));
    return effect;
}

mote_instance *game_play(const mote_gl_effect *effect, float x, float y, float z, double time) {
    assert_true(instance_count < MOST_INSTANCES);
    mote_instance **instance = &instances[instance_count++];
    assert_int_equal(mote_instance_create(mote_gl_current(effect), NULL, instance), MOTE_OK);
    assert_int_equal(mote_teleport(*instance, &(mote_placement){{x, y, z}, {0, 0, 0}, 1}), MOTE_OK);
    assert_int_equal(mote_seek(*instance, time), MOTE_OK);
    return *instance;
}

void game_draw(const mote_gl_frame *frame, mote_instance *const *drawn, size_t count) {
    game_draw_calls = 0;
    if (mote_gl_draw(gl, frame, drawn, count) != MOTE_OK) fail_msg("%s", mote_gl_message(gl));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(game_draw_calls,
                     mote_gl_drawn(gl)->draw_calls + mote_gl_drawn(gl)->finishing_calls);
}
