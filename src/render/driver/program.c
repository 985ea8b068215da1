/* Puts each shader's text together, and keeps the variants that have been linked. */
#include "render/driver/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VARIANT_BITS = 64, PIECES_A_DEFINE = 3 };

static const char desktop_head[] = "#version 330 core\n"
                                   "#define AFFINE noperspective\n";
static const char es_head[] =
    "#version 300 es\n"
    "#define AFFINE\n"
    "precision highp float; precision highp int;\n"
    "precision highp sampler2D; precision highp sampler2DArray; precision highp sampler3D;\n"
    "precision highp samplerCube; precision highp samplerCubeShadow;\n"
    "precision highp sampler2DShadow; precision highp sampler2DArrayShadow;\n"
    "precision highp isampler2D; precision highp isampler2DArray; precision highp isampler3D;\n"
    "precision highp usampler2D; precision highp usampler2DArray; precision highp usampler3D;\n"
    "precision highp isamplerCube; precision highp usamplerCube;\n";

/* The macros that one variant defines. */
typedef struct Defines {
    const char *const *names;
    uint64_t bits;
} Defines;

static bool fail(char log[PROGRAM_LOG_BYTES], const char *cause) {
    snprintf(log, PROGRAM_LOG_BYTES, "%s", cause);
    return false;
}

static bool set_source(GLuint shader, Defines defines, const char *const *pieces) {
    size_t own = 0;
    while (pieces[own]) own++;
    const char **all = (const char **)calloc(own + PIECES_A_DEFINE * VARIANT_BITS + 2, sizeof *all);
    if (!all) return false;
    GLsizei count = 0;
    all[count++] = gl_is_es() ? es_head : desktop_head;
    for (unsigned bit = 0; bit < VARIANT_BITS; bit++) {
        if (!(defines.bits >> bit & 1)) continue;
        all[count++] = "#define ";
        all[count++] = defines.names[bit];
        all[count++] = "\n";
    }
    all[count++] = "#line 1\n";
    while (*pieces) all[count++] = *pieces++;
    glShaderSource(shader, count, all, NULL);
    free((void *)all);
    return true;
}

static bool attach(GLuint program, GLenum stage, Defines defines, const char *const *pieces,
                   char log[PROGRAM_LOG_BYTES]) {
    const GLuint shader = glCreateShader(stage);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* it lasts as long as the program */
    if (!set_source(shader, defines, pieces)) return fail(log, gl_no_memory);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) glGetShaderInfoLog(shader, PROGRAM_LOG_BYTES, NULL, log);
    return is_compiled;
}

static GLuint link_with(Defines defines, const char *const *vertex, const char *const *fragment,
                        char log[PROGRAM_LOG_BYTES]) {
    const GLuint program = glCreateProgram();
    GLint is_linked = 0;
    log[0] = '\0';
    if (attach(program, GL_VERTEX_SHADER, defines, vertex, log) &&
        attach(program, GL_FRAGMENT_SHADER, defines, fragment, log)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        if (is_linked) return program;
        glGetProgramInfoLog(program, PROGRAM_LOG_BYTES, NULL, log);
    }
    if (!log[0]) fail(log, "the graphics driver refuses a shader");
    glDeleteProgram(program);
    return 0;
}

GLuint program_link(const char *const *vertex, const char *const *fragment,
                    char log[PROGRAM_LOG_BYTES]) {
    return link_with((Defines){0}, vertex, fragment, log);
}

/* The list has the one that was last used first. */
typedef struct LinkedVariant {
    struct LinkedVariant *next;
    uint64_t variant;
    GLuint program;
    max_align_t notes[];
} LinkedVariant;

static LinkedVariant *take_variant(ProgramVariants *programs, uint64_t variant) {
    for (LinkedVariant **link = &programs->linked; *link; link = &(*link)->next) {
        LinkedVariant *found = *link;
        if (found->variant != variant) continue;
        *link = found->next;
        return found;
    }
    return NULL;
}

static LinkedVariant *link_variant(ProgramVariants *programs, uint64_t variant) {
    LinkedVariant *linked = calloc(1, sizeof *linked + programs->note_bytes);
    if (!linked) {
        fail(programs->log, gl_no_memory);
        return NULL;
    }
    linked->variant = variant;
    linked->program = link_with((Defines){programs->defines, variant}, programs->vertex,
                                programs->fragment, programs->log);
    if (linked->program) return linked;
    free(linked);
    return NULL;
}

GLuint program_use(ProgramVariants *programs, uint64_t variant) {
    LinkedVariant *linked = take_variant(programs, variant);
    if (!linked) linked = link_variant(programs, variant);
    if (!linked) return 0;
    linked->next = programs->linked;
    programs->linked = linked;
    glUseProgram(linked->program);
    return linked->program;
}

const char *program_cause(const char log[PROGRAM_LOG_BYTES]) {
    return strcmp(log, gl_no_memory) == 0 ? gl_no_memory : log;
}

void *program_notes(const ProgramVariants *programs) {
    return programs->linked->notes;
}

void program_free_variants(ProgramVariants *programs) {
    while (programs->linked) {
        LinkedVariant *linked = programs->linked;
        programs->linked = linked->next;
        glDeleteProgram(linked->program);
        free(linked);
    }
}
