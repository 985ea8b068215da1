/* The effect's picture, which is kept from frame to frame and never takes long in any one.
 *
 * While the effect plays, each picture is a draft: as good as quality.h allows, and cut off if its
 * time runs out. A still is drawn in full. If that takes more than one frame, a draft stands in for
 * it meanwhile. */
#ifndef MOTE_APP_PLAYER_VIEWPORT_VIEWPORT_H
#define MOTE_APP_PLAYER_VIEWPORT_VIEWPORT_H

#include "app/player/preview/preview.h"
#include "app/player/viewport/quality.h"
#include "app/system/graphics/pace.h"
#include "render/driver/program.h"

/* All that decides a picture. */
typedef struct PictureKey {
    uint64_t revision; /* the playback's */
    Camera camera;
    Background background;
    bool overdraw, is_still;
    int width, height; /* of the window */
} PictureKey;

typedef enum PictureStage {
    PICTURE_DONE,
    PICTURE_OUTDATED, /* it needs new batches, which may be on their way */
    PICTURE_DRAFTED,  /* a still's draft is up, and its full picture is still to begin */
    PICTURE_REFINING
} PictureStage;

typedef struct Draft {
    RenderTarget target;
    double scale;     /* its side over the window's */
    bool has_palette; /* so it must be stretched without blending its colours */
    mote_gl_progress progress;
} Draft;

typedef struct Viewport {
    GLuint stretch_program, empty_array;
    PictureKey key;
    const mote_batch *batches; /* the playback's, for that key */
    PictureStage stage;
    RenderTarget full;
    double full_share; /* that has been drawn, while it is refining */
    Draft draft;
    bool shows_draft, has_failed;
    bool is_heavy; /* a full picture is not expected to fit in one frame */
    Pace pace;
    bool keeps_resolution; /* whatever the effect */
    Quality quality;
    FrameCost cost; /* of the next draft so far, or of the one just drawn */
    bool has_new_draft, was_slow;
} Viewport;

/* False if the driver refuses its shader, as `log` then says. Freeing a zeroed viewport is allowed.
 */
bool viewport_create(Viewport *viewport, bool keeps_resolution, char log[PROGRAM_LOG_BYTES]);
void viewport_free(Viewport *viewport);

/* Drops what was learnt of the effect's cost, for a new version of it. */
void viewport_forget(Viewport *viewport);

/* Spends one frame's share of time on bringing the picture up to date for a window of this size.
 * Returns false if memory runs out. */
bool viewport_update(Viewport *viewport, Preview *preview, const RenderTarget *window);

/* Stretches the picture over the target, and leaves that bound. */
void viewport_show(const Viewport *viewport, const RenderTarget *target);

/* Takes the real time that a whole frame took, apart from sleeping. */
void viewport_end_frame(Viewport *viewport, double seconds);

#endif
