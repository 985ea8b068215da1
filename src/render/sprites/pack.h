/* Copies what the camera can see of a batch into records for shaders/sprite.vert.glsl, and measures
 * it on the way. Needs no OpenGL. */
#ifndef MOTE_RENDER_SPRITES_PACK_H
#define MOTE_RENDER_SPRITES_PACK_H

#include "render/camera.h"

typedef enum PackLayout {
    PACK_SQUARE,   /* faces the camera, upright: one record a sprite */
    PACK_ORIENTED, /* a record and its two edges */
    PACK_RIBBON    /* one record for each of a segment's four corners */
} PackLayout;

/* Two texels of a buffer texture. */
typedef union Record {
    struct {
        float position[3], size;
        uint32_t color;
        float alpha, intensity, frame;
    } sprite;
    struct {
        float right[4], up[4];
    } edges;
    struct {
        float position[3], intensity;
        uint16_t color[4];
        float u, v;
    } corner;
} Record;

typedef struct PackScreen {
    mat4 world_to_clip;
    float pixels[2];
} PackScreen;

/* What has been packed so far, in pixels. The shortest sides start at infinity. */
typedef struct PackMeasures {
    size_t count;
    float area;        /* of all together */
    float shortest[2]; /* the least width, and the least height; 0 if unknown */
    float largest;     /* side of a square sprite */
    bool between_frames;
} PackMeasures;

PackLayout pack_layout_of(const mote_batch *batch);

/* How many records one sprite or segment takes. */
size_t pack_records_each(PackLayout layout);

/* Packs those of the items from `first` to before `end` that touch the screen, and adds them to the
 * measures. Returns how many records it wrote. */
size_t pack_items(const mote_batch *batch, size_t first, size_t end, const PackScreen *screen,
                  Record *records, PackMeasures *measures);

#endif
