#include "app/player/canvas/canvas.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

extern const char canvas_vert_glsl[], canvas_frag_glsl[];

typedef enum ShapeKind { SHAPE_BOX, SHAPE_TRIANGLE, SHAPE_GLYPH } ShapeKind;
static const char shape_defines[] = "#define TRIANGLE 1\n#define GLYPH 2\n";

enum { SHAPES_PER_DRAW = 2048 };

/* One instanced quad, in pixels. The shaders say what `detail` holds for each kind. */
typedef struct Shape {
    Point center, half_size, along; /* `along` is the unit vector along its width */
    float detail[2];
    Rgba color;
    int32_t kind;
} Shape;

struct Canvas {
    GLuint program, vertex_array, buffer, texture;
    float scale;
    int height; /* of the target, in pixels */
    Fonts *fonts;
    GlyphAtlas atlas;
    Shape shapes[SHAPES_PER_DRAW];
    int shape_count;
};

static void describe_shapes(void) {
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Shape), (void *)offsetof(Shape, center));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Shape), (void *)offsetof(Shape, along));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Shape),
                          (void *)offsetof(Shape, color));
    glVertexAttribIPointer(3, 1, GL_INT, sizeof(Shape), (void *)offsetof(Shape, kind));
    for (GLuint location = 0; location < 4; location++) {
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, 1);
    }
}

Canvas *canvas_create(char log[PROGRAM_LOG_BYTES]) {
    static const char *const vertex[] = {shape_defines, canvas_vert_glsl, NULL};
    static const char *const fragment[] = {shape_defines, canvas_frag_glsl, NULL};
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->fonts = fonts_create();
    canvas->program = program_link(vertex, fragment, log);
    if (!canvas->fonts || !canvas->program) {
        canvas_free(canvas);
        return NULL;
    }
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    describe_shapes();
    glGenTextures(1, &canvas->texture);
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    canvas->atlas.has_changed = true;
    return canvas;
}

void canvas_free(Canvas *canvas) {
    if (!canvas) return;
    glDeleteTextures(1, &canvas->texture);
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteProgram(canvas->program);
    fonts_free(canvas->fonts);
    free(canvas);
}

void canvas_begin(Canvas *canvas, int width, int height, float scale) {
    canvas->scale = scale;
    canvas->height = height;
    glUseProgram(canvas->program);
    glUniform2f(glGetUniformLocation(canvas->program, "screen"), (float)width, (float)height);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glBindSampler(0, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void flush(Canvas *canvas) {
    if (canvas->shape_count == 0) return;
    if (canvas->atlas.has_changed) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, GLYPH_ATLAS_SIDE, GLYPH_ATLAS_SIDE, 0, GL_RED,
                     GL_UNSIGNED_BYTE, canvas->atlas.pixels);
        canvas->atlas.has_changed = false;
    }
    glBufferData(GL_ARRAY_BUFFER, canvas->shape_count * (GLsizeiptr)sizeof(Shape), canvas->shapes,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, canvas->shape_count);
    canvas->shape_count = 0;
}

void canvas_end(Canvas *canvas) {
    flush(canvas);
    glDisable(GL_BLEND);
}

void canvas_clip(Canvas *canvas, const Box *area) {
    flush(canvas);
    if (!area) {
        glDisable(GL_SCISSOR_TEST);
        return;
    }
    const float scale = canvas->scale;
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)(area->x * scale), canvas->height - (GLint)(box_bottom(*area) * scale),
              (GLsizei)(area->width * scale), (GLsizei)(area->height * scale));
}

static void add(Canvas *canvas, Shape next) {
    if (canvas->shape_count == SHAPES_PER_DRAW) flush(canvas);
    canvas->shapes[canvas->shape_count++] = next;
}

/* The size is rounded apart from the place, so that a moving box keeps it. */
static void add_snapped(Canvas *canvas, Box area, Shape shape) {
    if (area.width <= 0 || area.height <= 0) return;
    const float scale = canvas->scale;
    const Point half = {fmaxf(roundf(area.width * scale), 1) / 2,
                        fmaxf(roundf(area.height * scale), 1) / 2};
    shape.center = (Point){roundf(area.x * scale) + half.x, roundf(area.y * scale) + half.y};
    shape.half_size = half;
    shape.along = (Point){1, 0};
    shape.detail[0] = fminf(shape.detail[0] * scale, fminf(half.x, half.y));
    add(canvas, shape);
}

void canvas_box(Canvas *canvas, Box area, float radius, Rgba color) {
    add_snapped(canvas, area, (Shape){.detail = {radius}, .color = color});
}

void canvas_outline(Canvas *canvas, Box area, float radius, Rgba color) {
    add_snapped(canvas, area, (Shape){.detail = {radius, roundf(canvas->scale)}, .color = color});
}

float canvas_pixel(const Canvas *canvas) {
    return 1 / canvas->scale;
}

void canvas_ramp(Canvas *canvas, Box area, bool goes_down, RampColor *color_at, const void *user) {
    const float scale = canvas->scale;
    const int count = (int)roundf((goes_down ? area.height : area.width) * scale);
    const float first = roundf((goes_down ? area.y : area.x) * scale);
    for (int i = 0; i < count; i++) {
        const float at = (first + (float)i) / scale;
        const Box line = goes_down ? (Box){area.x, at, area.width, 1 / scale}
                                   : (Box){at, area.y, 1 / scale, area.height};
        canvas_box(canvas, line, 0, color_at(user, ((float)i + 0.5F) / (float)count));
    }
}

void canvas_disc(Canvas *canvas, Point center, float radius, Rgba color) {
    canvas_line(canvas, center, center, 2 * radius, color);
}

void canvas_triangle(Canvas *canvas, Box area, Rgba color) {
    add_snapped(canvas, area, (Shape){.color = color, .kind = SHAPE_TRIANGLE});
}

void canvas_line(Canvas *canvas, Point from, Point to, float width, Rgba color) {
    const float scale = canvas->scale, radius = width * scale / 2;
    const float length = hypotf(to.x - from.x, to.y - from.y);
    Shape line = {.center = {(from.x + to.x) * scale / 2, (from.y + to.y) * scale / 2},
                  .half_size = {length * scale / 2 + radius, radius},
                  .along = {1, 0},
                  .detail = {radius},
                  .color = color};
    if (length > 0) line.along = (Point){(to.x - from.x) / length, (to.y - from.y) / length};
    add(canvas, line);
}

static Glyph glyph_for(const Canvas *canvas, TextStyle style, uint32_t code) {
    const bool is_control = code < ' ' || (code >= 0x7f && code <= 0xa0);
    return (Glyph){.face = style.face,
                   .code = is_control ? ' ' : code,
                   .x_height = (int)roundf(style.x_height * canvas->scale)};
}

float canvas_advance(Canvas *canvas, TextStyle style, uint32_t code) {
    return glyph_advance(canvas->fonts, glyph_for(canvas, style, code)) / canvas->scale;
}

void canvas_glyph(Canvas *canvas, Point pen, TextStyle style, uint32_t code) {
    Glyph glyph = glyph_for(canvas, style, code);
    if (glyph.code == ' ') return;
    const float column = floorf(pen.x * canvas->scale);
    const float baseline = roundf(pen.y * canvas->scale + 0.64F * (float)glyph.x_height);
    glyph.shift = pen.x * canvas->scale - column;
    const GlyphEntry *entry = glyph_atlas_find(&canvas->atlas, canvas->fonts, glyph);
    if (!entry) {
        flush(canvas);
        memset(&canvas->atlas, 0, sizeof canvas->atlas);
        entry = glyph_atlas_find(&canvas->atlas, canvas->fonts, glyph);
        if (!entry) return;
    }
    const GlyphBounds bounds = entry->bounds;
    const Point half = {(float)bounds.width / 2, (float)bounds.height / 2};
    add(canvas, (Shape){.center = {column + (float)bounds.left + half.x,
                                   baseline + (float)bounds.top + half.y},
                        .half_size = half,
                        .along = {1, 0},
                        .detail = {(float)entry->x, (float)entry->y},
                        .color = style.color,
                        .kind = SHAPE_GLYPH});
}
