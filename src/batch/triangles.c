/* mote_batch_triangles: batches for renderers that cannot instance. */
#include "mote.h"

#include <math.h>

static mote_vector scaled(mote_vector v, float by) {
    return (mote_vector){v.x * by, v.y * by, v.z * by};
}

static mote_vector element(const float *const *arrays, size_t index) {
    return (mote_vector){arrays[0][index], arrays[1][index], arrays[2][index]};
}

static mote_color color_of(const mote_batch *batch, size_t index) {
    const uint32_t packed = batch->color[index];
    const float alpha = batch->alpha ? batch->alpha[index] : (float)(packed >> 24) / 255;
    if (batch->rgb[0])
        return (mote_color){batch->rgb[0][index], batch->rgb[1][index], batch->rgb[2][index],
                            alpha};
    return (mote_color){(float)(packed & 255) / 255, (float)(packed >> 8 & 255) / 255,
                        (float)(packed >> 16 & 255) / 255, alpha};
}

/* In the order of a ribbon's: top left, top right, bottom left, bottom right. */
static void sprite_corners(const mote_batch *batch, size_t index, mote_vertex *corners) {
    const mote_vector right =
        batch->size ? scaled(batch->view_right, batch->size[index]) : element(batch->right, index);
    const mote_vector up =
        batch->size ? scaled(batch->view_up, batch->size[index]) : element(batch->up, index);
    const unsigned cell = batch->frame ? (unsigned)batch->frame[index] : 0;
    const unsigned column = cell % batch->columns, row = cell / batch->columns;
    const mote_color color = color_of(batch, index);
    for (unsigned corner = 0; corner < 4; corner++) {
        const unsigned across = corner & 1, down = corner >> 1;
        const float x = (float)across - 0.5F, y = 0.5F - (float)down;
        corners[corner] = (mote_vertex){{batch->x[index] + right.x * x + up.x * y,
                                         batch->y[index] + right.y * x + up.y * y,
                                         batch->z[index] + right.z * x + up.z * y},
                                        (float)(column + across) / (float)batch->columns,
                                        (float)(row + down) / (float)batch->rows,
                                        color,
                                        batch->intensity ? batch->intensity[index] : 1};
    }
}

/* The two corners at one of a strip's points. */
static void strip_corners(const mote_batch *batch, size_t index, mote_vertex *corners) {
    const mote_vector right = element(batch->right, index);
    const mote_color color = color_of(batch, index);
    for (unsigned corner = 0; corner < 2; corner++) {
        const float x = (float)corner - 0.5F;
        corners[corner] =
            (mote_vertex){{batch->x[index] + right.x * x, batch->y[index] + right.y * x,
                           batch->z[index] + right.z * x},
                          (float)corner,
                          fabsf(batch->along[index]),
                          color,
                          batch->intensity ? batch->intensity[index] : 1};
    }
}

/* An entry's four corners, which may be put in `own`, or NULL if it has none. */
static const mote_vertex *find_corners(const mote_batch *batch, size_t index, mote_vertex *own) {
    if (batch->corners) return batch->corners + 4 * index;
    if (!batch->along) {
        sprite_corners(batch, index, own);
        return own;
    }
    if (batch->along[index] < 0) return NULL;
    strip_corners(batch, index, own);
    strip_corners(batch, index + 1, own + 2);
    return own;
}

size_t mote_batch_triangles(const mote_batch *batch, size_t first, size_t count,
                            mote_vertex *vertices) {
    static const int order[6] = {0, 1, 2, 2, 1, 3};
    if (!batch || !vertices || batch->mesh || first >= batch->count) return 0;
    if (count > batch->count - first) count = batch->count - first;
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        mote_vertex own[4];
        const mote_vertex *corners = find_corners(batch, first + i, own);
        for (size_t corner = 0; corners && corner < 6; corner++)
            vertices[written++] = corners[order[corner]];
    }
    return written;
}
