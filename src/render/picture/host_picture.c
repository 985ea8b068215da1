#include "render/picture/host_picture.h"

#include "render/surfaces/pass_copy.h"

extern const char screen_vert_glsl[], color_glsl[], host_glsl[], host_frag_glsl[];

enum { VARIANT_COLORS = 1 << 0, VARIANT_DEPTH = 1 << 1, VARIANT_LINEAR = 1 << 2 };
enum { UNIT_COLORS = 1, UNIT_DEPTH };

HostPicture host_picture_create(void) {
    static const char *const vertex[] = {screen_vert_glsl, NULL};
    static const char *const fragment[] = {color_glsl, host_glsl, host_frag_glsl, NULL};
    static const char *const defines[] = {"COLORS", "DEPTH", "LINEAR"};
    return (HostPicture){.programs = {.vertex = vertex, .fragment = fragment, .defines = defines}};
}

void host_picture_free(HostPicture *picture) {
    program_free_variants(&picture->programs);
    target_free(&picture->colors);
    scene_depth_free(&picture->depth);
}

const char *host_picture_take(HostPicture *picture, const HostLayers *layers) {
    const DrawPass *host = layers->host;
    if (layers->has_colors) {
        const PassExtent extent = pass_extent(host);
        if (!target_resize(&picture->colors, extent.right, extent.top, host->color_format))
            return gl_too_large;
        pass_copy(host, picture->colors.framebuffer, GL_COLOR_BUFFER_BIT);
    }
    if (layers->has_depth) {
        DrawPass one_sample = *host;
        one_sample.samples = 0;
        picture->depth.is_current = false;
        scene_depth_bind(&picture->depth, &one_sample);
    }
    return glGetError() == GL_NO_ERROR ? NULL
                                       : "the framebuffer's picture or depth cannot be copied";
}

/* The shader fetches single texels, but OpenGL ES refuses even that of full floats unless their
 * filter is the nearest. */
void host_picture_bind(const HostPicture *picture, GLuint program, GLuint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, picture->colors.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program, "host_colors"), (GLint)unit);
    glUniform1i(glGetUniformLocation(program, "host_decodes"),
                picture->colors.format == GL_SRGB8_ALPHA8);
}

const char *host_picture_lay(HostPicture *picture, const HostLayers *layers) {
    const GLuint program =
        program_use(&picture->programs, (layers->has_colors ? VARIANT_COLORS : 0U) |
                                            (layers->has_depth ? VARIANT_DEPTH : 0U) |
                                            (layers->linear ? VARIANT_LINEAR : 0U));
    if (!program) return program_failure(&picture->programs);
    if (layers->has_colors) host_picture_bind(picture, program, UNIT_COLORS);
    pass_set_bounds(program, layers->host);
    glUniform1f(glGetUniformLocation(program, "pixel_size"), (float)layers->pixel_size);
    if (layers->has_depth) {
        glActiveTexture(GL_TEXTURE0 + UNIT_DEPTH);
        glBindTexture(GL_TEXTURE_2D, picture->depth.texture);
        glActiveTexture(GL_TEXTURE0);
        glUniform1i(glGetUniformLocation(program, "host_depth"), UNIT_DEPTH);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_ALWAYS);
        glDepthMask(GL_TRUE);
    }
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_DEPTH_TEST);
    return NULL;
}
