/* Puts each shader's text together, and reports what the driver refuses. */
#include "render/program.h"

#include <stdio.h>

extern const char color_glsl[];

enum { LOG_BYTES = 4096, PRELUDE_BYTES = 8192 };

static void attach(GLuint program, GLenum stage, const char *defines, const char *source) {
    const char *parts[] = {"#version 330 core\n", defines, "\n#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_BYTES] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "mote: a shader does not compile:\n%s\n", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_link(const char *defines, const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    char log[LOG_BYTES] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fprintf(stderr, "mote: a shader does not link:\n%s\n", log);
    glDeleteProgram(program);
    return 0;
}

GLuint program_use(ProgramVariants *programs, unsigned variant) {
    if (!programs->linked[variant]) {
        char text[PRELUDE_BYTES];
        size_t length = 0;
        for (unsigned bit = 0; bit < PROGRAM_MOST_DEFINES; bit++) {
            if (!(variant >> bit & 1)) continue;
            length += (size_t)snprintf(text + length, sizeof text - length, "#define %s\n",
                                       programs->defines[bit]);
        }
        snprintf(text + length, sizeof text - length, "%s%s", color_glsl,
                 programs->prelude ? programs->prelude : "");
        programs->linked[variant] = program_link(text, programs->vertex, programs->fragment);
    }
    glUseProgram(programs->linked[variant]);
    return programs->linked[variant];
}

void program_free_variants(ProgramVariants *programs) {
    for (size_t i = 0; i < PROGRAM_MOST_VARIANTS; i++) glDeleteProgram(programs->linked[i]);
}
