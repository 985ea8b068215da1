/* The headless context of all systems but macOS: EGL on a device, with no display server. */
#include "platform/program/headless.h"

#ifndef __APPLE__

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdbool.h>

enum { MOST_DEVICES = 32 };

static bool open_on(Headless *headless, EGLDeviceEXT device) {
    const bool is_es = sdl_wants_es();
    // clang-format off
    const EGLint config_wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_NONE};
    static const EGLint es_wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint core_wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    // clang-format on
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL)) return false;
    headless->owner = display;

    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglChooseConfig(display, config_wanted, &config, 1, &count) || count == 0) return false;
    if (!eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return false;
    headless->context =
        eglCreateContext(display, config, EGL_NO_CONTEXT, is_es ? es_wanted : core_wanted);
    return headless->context &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

const char *headless_open(Headless *headless) {
    *headless = (Headless){0};
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MOST_DEVICES, devices, &count) || count == 0) {
        return "EGL finds no graphics driver";
    }
    /* The GPUs come first and Mesa's software renderer last. A GPU may be closed to this user. */
    for (EGLint i = 0; i < count; i++) {
        if (open_on(headless, devices[i])) return NULL;
        headless_close(headless);
    }
    return sdl_wants_es() ? "no graphics driver offers OpenGL ES 3.0"
                          : "no graphics driver offers OpenGL 3.3";
}

GlFunction headless_find_function(const char *name) {
    return eglGetProcAddress(name);
}

void headless_close(Headless *headless) {
    if (!headless->owner) return;
    eglMakeCurrent(headless->owner, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (headless->context) eglDestroyContext(headless->owner, headless->context);
    eglTerminate(headless->owner);
    eglReleaseThread();
    *headless = (Headless){0};
}

#endif
