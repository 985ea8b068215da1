#include "render/program.h"

#include <stdio.h>

extern const char color_glsl[];

enum { LOG_BYTES = 4096, PRELUDE_BYTES = 4096 };

static void attach(GLuint program, GLenum stage, const char *defines, const char *source) {
    const char *parts[] = {"#version 330 core\n", defines ? defines : "", "\n#line 1\n", source};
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

GLuint program_use(ProgramFamily *family, unsigned variant) {
    if (!family->variants[variant]) {
        char prelude[PRELUDE_BYTES];
        size_t length = 0;
        for (unsigned bit = 0; bit < PROGRAM_MOST_OPTIONS; bit++) {
            if (!(variant >> bit & 1)) continue;
            length += (size_t)snprintf(prelude + length, sizeof prelude - length, "#define %s\n",
                                       family->options[bit]);
        }
        snprintf(prelude + length, sizeof prelude - length, "%s", color_glsl);
        family->variants[variant] = program_link(prelude, family->vertex, family->fragment);
    }
    glUseProgram(family->variants[variant]);
    return family->variants[variant];
}

void program_family_free(ProgramFamily *family) {
    for (size_t i = 0; i < PROGRAM_MOST_VARIANTS; i++) {
        if (family->variants[i]) glDeleteProgram(family->variants[i]);
        family->variants[i] = 0;
    }
}
