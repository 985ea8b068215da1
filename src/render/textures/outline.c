#include "render/textures/outline.h"

#include <math.h>

Outline outline_empty(void) {
    return (Outline){{INFINITY, INFINITY, INFINITY, INFINITY},
                     {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

static void join(Outline *outline, const Outline *other) {
    for (int axis = 0; axis < OUTLINE_AXES; axis++) {
        outline->least[axis] = fminf(outline->least[axis], other->least[axis]);
        outline->most[axis] = fmaxf(outline->most[axis], other->most[axis]);
    }
}

void outline_add_box(Outline *outline, float left, float top, float right, float bottom) {
    const Outline box = {{left, top, left + top, left - bottom},
                         {right, bottom, right + bottom, right - top}};
    join(outline, &box);
}

/* A shader can do nothing with infinite bounds. */
static void give_point_if_empty(Outline *outline) {
    if (isinf(outline->least[OUTLINE_X])) outline_add_box(outline, 0.5F, 0.5F, 0.5F, 0.5F);
}

static float box_area(const Outline *outline) {
    return (outline->most[OUTLINE_X] - outline->least[OUTLINE_X]) *
           (outline->most[OUTLINE_Y] - outline->least[OUTLINE_Y]);
}

static float octagon_area(const Outline *outline) {
    const float *least = outline->least, *most = outline->most;
    Outline box = outline_empty();
    outline_add_box(&box, least[OUTLINE_X], least[OUTLINE_Y], most[OUTLINE_X], most[OUTLINE_Y]);
    float area = box_area(outline);
    for (int axis = OUTLINE_SUM; axis < OUTLINE_AXES; axis++) {
        const float near_cut = least[axis] - box.least[axis], far_cut = box.most[axis] - most[axis];
        area -= (near_cut * near_cut + far_cut * far_cut) / 2;
    }
    return area;
}

static GLuint upload_table(const Outline *cells, unsigned count) {
    GLuint table = 0;
    glGenTextures(1, &table);
    glBindTexture(GL_TEXTURE_2D, table);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 2, (GLsizei)count, 0, GL_RGBA, GL_FLOAT, cells);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return table;
}

Outlines outlines_create(Outline *cells, unsigned count) {
    const Outline first = cells[0];
    Outline all = outline_empty();
    float boxes = 0, octagons = 0;
    for (unsigned i = 0; i < count; i++) {
        join(&all, &cells[i]);
        join(&cells[i], i + 1 < count ? &cells[i + 1] : &first);
        give_point_if_empty(&cells[i]);
        boxes += box_area(&cells[i]);
        octagons += octagon_area(&cells[i]);
    }
    give_point_if_empty(&all);
    return (Outlines){
        upload_table(cells, count),
        {all.least[OUTLINE_X], all.least[OUTLINE_Y], all.most[OUTLINE_X], all.most[OUTLINE_Y]},
        boxes / (float)count,
        octagons / (float)count};
}

void outlines_free(Outlines *outlines) {
    glDeleteTextures(1, &outlines->table);
}
