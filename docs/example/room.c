#include "room.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The few functions that it takes to draw boxes. A game would use a loader, such as glad. */
#define GL_FUNCTIONS(F)                                                                            \
    F(void, AttachShader, GLuint, GLuint)                                                          \
    F(void, BindVertexArray, GLuint)                                                               \
    F(void, Clear, GLbitfield)                                                                     \
    F(void, ClearColor, GLfloat, GLfloat, GLfloat, GLfloat)                                        \
    F(void, CompileShader, GLuint)                                                                 \
    F(GLuint, CreateProgram, void)                                                                 \
    F(GLuint, CreateShader, GLenum)                                                                \
    F(void, DrawArrays, GLenum, GLint, GLsizei)                                                    \
    F(void, Enable, GLenum)                                                                        \
    F(void, GenVertexArrays, GLsizei, GLuint *)                                                    \
    F(GLint, GetUniformLocation, GLuint, const GLchar *)                                           \
    F(void, LinkProgram, GLuint)                                                                   \
    F(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *)                   \
    F(void, Uniform3f, GLint, GLfloat, GLfloat, GLfloat)                                           \
    F(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const GLfloat *)                          \
    F(void, UseProgram, GLuint)                                                                    \
    F(void, Viewport, GLint, GLint, GLsizei, GLsizei)
#define GL_MEMBER(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
#define GL_FIND(result, name, ...) *(void **)&gl.name = SDL_GL_GetProcAddress("gl" #name);

static struct { GL_FUNCTIONS(GL_MEMBER) } gl;

struct Room {
    SDL_Window *window;
    SDL_GLContext context;
    GLuint program;
    const mote_collider *boxes;
    size_t count;
};

const mote_light room_light = {
    {-0.36F, -0.8F, -0.48F}, {0.9F, 0.85F, 0.8F, 1}, {0.4F, 0.4F, 0.5F, 1}};

/* It makes a box's 36 corners from their numbers, and so needs no buffer. */
static const char vertex_shader[] =
    "#version 330 core\n"
    "uniform mat4 camera;\n"
    "uniform vec3 center, size;\n"
    "out vec3 place, normal;\n"
    "void main() {\n"
    "    int face = gl_VertexID / 6, corner = gl_VertexID % 6 / 3 + gl_VertexID % 3;\n"
    "    vec3 unit = vec3(face / 3, corner / 2, corner % 2) - 0.5;\n"
    "    normal = vec3(2 * unit.x, 0, 0);\n"
    "    for (int turn = 0; turn < face % 3; turn++) unit = unit.zxy, normal = normal.zxy;\n"
    "    place = center + size * unit;\n"
    "    gl_Position = camera * vec4(place, 1);\n"
    "}\n";

/* Stone tiles, which fade into the night. */
static const char fragment_shader[] =
    "#version 330 core\n"
    "uniform vec3 sunward, night;\n"
    "in vec3 place, normal;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 tile = place - 0.25 * normal;\n"
    "    vec3 gap = (0.5 - abs(fract(tile) - 0.5)) / (0.015 + fwidth(tile)) + abs(normal);\n"
    "    float joint = min(min(gap.x, gap.y), min(gap.z, 1.0));\n"
    "    float wear = fract(dot(floor(tile), vec3(0.37, 0.59, 0.71)));\n"
    "    vec3 stone = vec3(0.25, 0.26, 0.32) * (0.9 + 0.2 * wear) * (0.55 + 0.45 * joint);\n"
    "    stone *= 0.45 + 0.7 * max(dot(normal, sunward), 0.0);\n"
    "    color = vec4(mix(stone, night, smoothstep(3.0, 15.0, length(place))), 1);\n"
    "}\n";

static void require(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "SDL: %s\n", SDL_GetError());
    exit(EXIT_FAILURE);
}

static void add_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = gl.CreateShader(kind);
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

/* mote_gl_draw leaves OpenGL's state as it finds it, so this is set only once. */
static GLuint prepare_drawing(void) {
    GL_FUNCTIONS(GL_FIND)
    const GLuint program = gl.CreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex_shader);
    add_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    gl.LinkProgram(program);
    gl.UseProgram(program);

    GLuint vertex_array = 0;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.Enable(GL_DEPTH_TEST);

    const mote_vector sun = room_light.direction, night = {0.04F, 0.045F, 0.08F};
    gl.Uniform3f(gl.GetUniformLocation(program, "sunward"), -sun.x, -sun.y, -sun.z);
    gl.Uniform3f(gl.GetUniformLocation(program, "night"), night.x, night.y, night.z);
    gl.ClearColor(night.x, night.y, night.z, 1);
    return program;
}

Room *room_open(const mote_collider *boxes, size_t count) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        SDL_CreateWindow("Click to cast a spell", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         800, 480, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    require(window != NULL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    require(context != NULL);
    SDL_GL_SetSwapInterval(1);

    Room *room = SDL_malloc(sizeof *room);
    require(room != NULL);
    *room = (Room){window, context, prepare_drawing(), boxes, count};
    return room;
}

void room_close(Room *room) {
    SDL_GL_DeleteContext(room->context);
    SDL_DestroyWindow(room->window);
    SDL_free(room);
    SDL_Quit();
}

typedef struct Camera {
    mat4 view, projection, both;
    vec4 window; /* as a viewport, in the mouse's units */
    vec3 eye;
} Camera;

static Camera camera_of(const Room *room) {
    int width = 1, height = 1;
    SDL_GetWindowSize(room->window, &width, &height);
    Camera camera = {.window = {0, 0, (float)width, (float)height}, .eye = {2, 5.5F, 10.5F}};
    glm_lookat(camera.eye, (vec3){0, 0.9F, 0}, GLM_YUP, camera.view);
    glm_perspective(glm_rad(40), (float)width / (float)height, 0.5F, 100, camera.projection);
    glm_mat4_mul(camera.projection, camera.view, camera.both);
    return camera;
}

void room_draw(const Room *room, float view[16], float projection[16]) {
    const Camera camera = camera_of(room);
    memcpy(view, camera.view, sizeof camera.view);
    memcpy(projection, camera.projection, sizeof camera.projection);

    int width = 1, height = 1;
    SDL_GL_GetDrawableSize(room->window, &width, &height);
    gl.Viewport(0, 0, width, height);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl.UniformMatrix4fv(gl.GetUniformLocation(room->program, "camera"), 1, false, camera.both[0]);
    for (size_t i = 0; i < room->count; i++) {
        const mote_vector center = room->boxes[i].position, size = room->boxes[i].size;
        gl.Uniform3f(gl.GetUniformLocation(room->program, "center"), center.x, center.y, center.z);
        gl.Uniform3f(gl.GetUniformLocation(room->program, "size"), size.x, size.y, size.z);
        gl.DrawArrays(GL_TRIANGLES, 0, 36);
    }
}

void room_show(const Room *room) {
    SDL_GL_SwapWindow(room->window);
    SDL_Delay(1); /* some drivers ignore vsync */
}

/* The fraction of the way from one point to another at which a box begins, or 1 if it is missed. */
static float fraction_to(const mote_collider *box, const vec3 from, const vec3 to) {
    const vec3 center = {box->position.x, box->position.y, box->position.z};
    const vec3 size = {box->size.x, box->size.y, box->size.z};
    float entry = 0, leaving = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float low = (center[axis] - size[axis] / 2 - from[axis]) / (to[axis] - from[axis]);
        const float high = (center[axis] + size[axis] / 2 - from[axis]) / (to[axis] - from[axis]);
        entry = fmaxf(entry, fminf(low, high));
        leaving = fminf(leaving, fmaxf(low, high));
    }
    return entry <= leaving ? entry : 1;
}

mote_vector room_point_at(const Room *room, int x, int y) {
    Camera camera = camera_of(room);
    vec3 point;
    glm_unproject((vec3){(float)x, camera.window[3] - (float)y, 1}, camera.both, camera.window,
                  point);
    float nearest = 1;
    for (size_t i = 0; i < room->count; i++)
        nearest = fminf(nearest, fraction_to(&room->boxes[i], camera.eye, point));
    glm_vec3_lerp(camera.eye, point, nearest, point);
    return (mote_vector){point[0], point[1], point[2]};
}
