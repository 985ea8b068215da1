#include "game/state.h"

#include <stdlib.h>

/* Asks for every name that there could be, so as not to depend on the renderer's own list. */
Snapshot *snapshot_take(void) {
    static const GLenum of_units[] = {GL_SAMPLER_BINDING, GL_TEXTURE_BINDING_2D,
                                      GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_BUFFER,
                                      GL_TEXTURE_BINDING_2D_MULTISAMPLE};
    Snapshot *snapshot = calloc(1, sizeof *snapshot);
    assert_non_null(snapshot);
    for (GLenum name = 0; name < QUERIED; name++) {
        const bool is_list = name == GL_COMPRESSED_TEXTURE_FORMATS;
        const bool is_meter = name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904b) ||
                              (name >= 0x87fb && name <= 0x87fd); /* of vendors' free memory */
        if (!is_list && !is_meter) glGetIntegerv(name, (*snapshot)[name]);
    }
    for (GLenum i = 0; i < 5 * UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i / 5);
        glGetIntegerv(of_units[i % 5], (*snapshot)[QUERIED + i]);
    }
    glActiveTexture((GLenum)(*snapshot)[GL_ACTIVE_TEXTURE][0]);
    while (glGetError() != GL_NO_ERROR) continue; /* from the names that are none */
    return snapshot;
}

void assert_state_is(Snapshot *expected) {
    Snapshot *found = snapshot_take();
    for (size_t name = 0; name < sizeof *found / sizeof **found; name++) {
        if (memcmp((*found)[name], (*expected)[name], sizeof **found) != 0)
            fail_msg("state %#zx went from %d to %d", name, *(*expected)[name], *(*found)[name]);
    }
    free(found);
    free(expected);
}

static void bind_games_objects(void) {
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *text[] = {game_is_es ? "#version 300 es\n" : "#version 330\n",
                              "void main() {}"};
        glShaderSource(shader, 2, text, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    GLuint name;
    glGenVertexArrays(1, &name), glBindVertexArray(name);
    const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                              GL_TEXTURE_BUFFER};
    for (int i = 0; i < 4; i++) glGenBuffers(1, &name), glBindBuffer(targets[i], name);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name), glBindTexture(GL_TEXTURE_2D, name);
        glGenTextures(1, &name), glBindTexture(GL_TEXTURE_2D_ARRAY, name);
        glGenTextures(1, &name), glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, name);
        glGenTextures(1, &name), glBindTexture(GL_TEXTURE_BUFFER, name);
        glGenSamplers(1, &name), glBindSampler(unit, name);
    }
    glGenFramebuffers(1, &name), glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
}

/* Each of these would spoil the picture. Those that a context lacks leave errors unread. */
void state_make_awkward(void) {
    bind_games_objects();
    const GLenum switches[] = {GL_CULL_FACE,           GL_STENCIL_TEST,
                               GL_SCISSOR_TEST,        GL_RASTERIZER_DISCARD,
                               GL_POLYGON_OFFSET_FILL, GL_COLOR_LOGIC_OP,
                               GL_PRIMITIVE_RESTART,   GL_CLIP_DISTANCE0,
                               GL_FRAMEBUFFER_SRGB,    GL_SAMPLE_ALPHA_TO_COVERAGE};
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) glEnable(switches[i]);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(1, 2, 3, 4);
    glPolygonOffset(0, -1e7F);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glBlendColor(1, 1, 0, 1);
    glClearColor(1, 0, 1, 0);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_ALPHA, GL_DST_ALPHA, GL_SRC_COLOR);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    if (!game_is_es) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
}

void state_make_plain(void) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}
