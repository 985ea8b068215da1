#include "app/player/canvas/canvas.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>

#include "app/player/canvas/atlas.h"
#include "render/program.h"

extern const char canvas_vert_glsl[], canvas_frag_glsl[];

typedef enum ShapeKind { SHAPE_BOX, SHAPE_TRIANGLE, SHAPE_LETTER } ShapeKind;
static const char shape_defines[] = "#define TRIANGLE 1\n#define LETTER 2\n";

enum { SHAPES_PER_DRAW = 2048 };

/* In pixels. The shaders say what `detail` holds for each kind. */
typedef struct Shape {
    Point center, half_size, along;
    float detail[2];
    Paint color;
    int32_t kind;
} Shape;

struct Canvas {
    GLuint program, vertex_array, buffer, texture;
    float scale;
    Typefaces *fonts;
    Atlas letters;
    Shape shapes[SHAPES_PER_DRAW];
    int shape_count;
};

static void describe_shapes(void) {
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Shape), (void *)offsetof(Shape, center));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Shape), (void *)offsetof(Shape, along));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Shape),
                          (void *)offsetof(Shape, color));
    glVertexAttribIPointer(3, 1, GL_INT, sizeof(Shape), (void *)offsetof(Shape, kind));
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

Canvas *canvas_create(void) {
    Canvas *sheet = calloc(1, sizeof *sheet);
    if (!sheet) return NULL;
    sheet->fonts = typefaces_create();
    sheet->program = program_link(shape_defines, canvas_vert_glsl, canvas_frag_glsl);
    if (!sheet->fonts || !sheet->program) {
        canvas_free(sheet);
        return NULL;
    }
    glGenVertexArrays(1, &sheet->vertex_array);
    glGenBuffers(1, &sheet->buffer);
    glBindVertexArray(sheet->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    describe_shapes();
    glGenTextures(1, &sheet->texture);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    sheet->letters.has_news = true;
    return sheet;
}

void canvas_free(Canvas *sheet) {
    if (!sheet) return;
    glDeleteTextures(1, &sheet->texture);
    glDeleteBuffers(1, &sheet->buffer);
    glDeleteVertexArrays(1, &sheet->vertex_array);
    glDeleteProgram(sheet->program);
    typefaces_free(sheet->fonts);
    free(sheet);
}

void canvas_begin(Canvas *sheet, int width, int height, float scale) {
    sheet->scale = scale;
    glUseProgram(sheet->program);
    glUniform2f(glGetUniformLocation(sheet->program, "screen"), (float)width, (float)height);
    glBindVertexArray(sheet->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glBindSampler(0, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void flush(Canvas *sheet) {
    if (sheet->shape_count == 0) return;
    if (sheet->letters.has_news) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                     sheet->letters.pixels);
        sheet->letters.has_news = false;
    }
    glBufferData(GL_ARRAY_BUFFER, sheet->shape_count * (GLsizeiptr)sizeof(Shape), sheet->shapes,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, sheet->shape_count);
    sheet->shape_count = 0;
}

void canvas_end(Canvas *sheet) {
    flush(sheet);
    glDisable(GL_BLEND);
}

static void add(Canvas *sheet, Shape next) {
    if (sheet->shape_count == SHAPES_PER_DRAW) flush(sheet);
    sheet->shapes[sheet->shape_count++] = next;
}

/* The size is rounded apart from the place, so that a moving box keeps it. */
static void add_snapped(Canvas *sheet, Box area, Shape form) {
    if (area.width <= 0 || area.height <= 0) return;
    const float scale = sheet->scale;
    const Point half = {fmaxf(roundf(area.width * scale), 1) / 2,
                        fmaxf(roundf(area.height * scale), 1) / 2};
    form.center = (Point){roundf(area.x * scale) + half.x, roundf(area.y * scale) + half.y};
    form.half_size = half;
    form.along = (Point){1, 0};
    form.detail[0] = fminf(form.detail[0] * scale, fminf(half.x, half.y));
    add(sheet, form);
}

void canvas_box(Canvas *sheet, Box area, float radius, Paint color) {
    add_snapped(sheet, area, (Shape){.detail = {radius}, .color = color});
}

void canvas_outline(Canvas *sheet, Box area, float radius, Paint color) {
    add_snapped(sheet, area, (Shape){.detail = {radius, roundf(sheet->scale)}, .color = color});
}

void canvas_disc(Canvas *sheet, Point center, float radius, Paint color) {
    canvas_line(sheet, center, center, 2 * radius, color);
}

void canvas_triangle(Canvas *sheet, Box area, Paint color) {
    add_snapped(sheet, area, (Shape){.color = color, .kind = SHAPE_TRIANGLE});
}

void canvas_line(Canvas *sheet, Point from, Point to, float width, Paint color) {
    const float scale = sheet->scale, radius = width * scale / 2;
    const float length = hypotf(to.x - from.x, to.y - from.y);
    Shape line = {.center = {(from.x + to.x) * scale / 2, (from.y + to.y) * scale / 2},
                  .half_size = {length * scale / 2 + radius, radius},
                  .along = {1, 0},
                  .detail = {radius},
                  .color = color};
    if (length > 0) line.along = (Point){(to.x - from.x) / length, (to.y - from.y) / length};
    add(sheet, line);
}

static LetterRequest request_for(const Canvas *sheet, TextStyle style, uint32_t letter) {
    const bool is_control = letter < ' ' || (letter >= 0x7f && letter <= 0xa0);
    return (LetterRequest){.face = style.face,
                           .letter = is_control ? ' ' : letter,
                           .x_height = (int)roundf(style.x_height * sheet->scale)};
}

float canvas_advance(Canvas *sheet, TextStyle style, uint32_t letter) {
    return letter_advance(sheet->fonts, request_for(sheet, style, letter)) / sheet->scale;
}

void canvas_letter(Canvas *sheet, Point pen, TextStyle style, uint32_t letter) {
    LetterRequest request = request_for(sheet, style, letter);
    if (request.letter == ' ') return;
    const float column = floorf(pen.x * sheet->scale);
    const float baseline = roundf(pen.y * sheet->scale + 0.64F * (float)request.x_height);
    request.shift = pen.x * sheet->scale - column;
    const AtlasEntry *entry = atlas_find(&sheet->letters, sheet->fonts, request);
    if (!entry) {
        flush(sheet);
        atlas_clear(&sheet->letters);
        entry = atlas_find(&sheet->letters, sheet->fonts, request);
        if (!entry) return;
    }
    const LetterBounds bounds = entry->bounds;
    const Point half = {(float)bounds.width / 2, (float)bounds.height / 2};
    add(sheet, (Shape){.center = {column + (float)bounds.left + half.x,
                                  baseline + (float)bounds.top + half.y},
                       .half_size = half,
                       .along = {1, 0},
                       .detail = {(float)entry->x, (float)entry->y},
                       .color = style.color,
                       .kind = SHAPE_LETTER});
}
