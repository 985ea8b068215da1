#include "render/driver/gl.h"

#include <string.h>

static bool names_es(const GLubyte *version) {
    static const char prefix[] = "OpenGL ES";
    return version && strncmp((const char *)version, prefix, sizeof prefix - 1) == 0;
}

const char *gl_load(GLADloadfunc find_function) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)find_function("glGetString");
    /* Loading would spoil the functions that earlier contexts still use. */
    if (!get_string || !get_string(GL_VERSION)) return "no OpenGL context is current";
    const bool is_es = names_es(get_string(GL_VERSION));
    const bool is_loaded = is_es ? gladLoadGLES2(find_function) : gladLoadGL(find_function);
    if (is_es && !GLAD_GL_ES_VERSION_3_0) return "the driver lacks OpenGL ES 3.0";
    if (!is_es && !GLAD_GL_VERSION_3_3) return "the driver lacks OpenGL 3.3";
    return is_loaded ? NULL : gl_no_memory; /* for its list of extensions */
}

bool gl_is_es(void) {
    return names_es(glGetString(GL_VERSION));
}

static bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), name) == 0) return true;
    return false;
}

GlFormats gl_formats(void) {
    if (!gl_is_es()) return (GlFormats){true, true, true};
    const bool draws_floats = has_extension("GL_EXT_color_buffer_float");
    return (GlFormats){.has_shorts = has_extension("GL_EXT_texture_norm16"),
                       .has_halves =
                           draws_floats || has_extension("GL_EXT_color_buffer_half_float"),
                       .has_floats = draws_floats && has_extension("GL_EXT_float_blend") &&
                                     has_extension("GL_OES_texture_float_linear")};
}

const char gl_too_large[] = "the graphics driver cannot draw a picture this large";
const char gl_no_memory[] = "there is not enough memory";

const char *gl_take_error(void) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return NULL;
    return error == GL_OUT_OF_MEMORY ? gl_too_large : "the graphics driver reports an error";
}

GLenum gl_pixel_type(GLenum format) {
    if (format == GL_RGBA16F || format == GL_RGBA32F) return GL_FLOAT;
    return format == GL_RGBA16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE;
}
