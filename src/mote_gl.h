/* libmote_gl: the player's own renderer, for a program that has an OpenGL 3.3 or ES 3.0 context.
 *
 *     mote_gl *gl;
 *     mote_gl_effect *fire;
 *     mote_instance *torch;
 *     mote_gl_create(SDL_GL_GetProcAddress, &gl);
 *     mote_gl_load(gl, "fire.ini", NULL, &fire);
 *     mote_instance_create(mote_gl_current(fire), NULL, &torch);
 *     for (;;) {
 *         mote_gl_frame frame = mote_gl_frame_defaults();
 *         ... draw the level, and copy its matrices to frame.view and frame.projection ...
 *         mote_advance(torch, seconds_since_last_frame);
 *         mote_gl_draw(gl, &frame, &torch, 1);
 *     }
 *
 * Context. A renderer and its effects are used with the context that made it current, and so by one
 * thread at a time. Every call leaves OpenGL's state as it was, but takes any errors left unread.
 *
 * Failure. Nothing here prints or exits. A null handle or an impossible value gives
 * MOTE_ERROR_ARGUMENT, a failed allocation MOTE_ERROR_MEMORY, and whatever the driver or the
 * framebuffer cannot do MOTE_ERROR_GRAPHICS. The renderer stays usable after any of them. An effect
 * uses the allocator that it was loaded with, and all else uses malloc.
 *
 * Growth is as in mote.h: start each struct that you pass from its function.
 */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "mote.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The renderer ---------------------------------------------------------------------------- */

typedef struct mote_gl mote_gl;

/* Finds an OpenGL function. SDL's fits as it is, and GLFW's and EGL's with a cast. All renderers
 * share what it finds, so do not make one while another draws on a second thread. */
typedef void *mote_gl_loader(const char *name);

MOTE_API mote_status mote_gl_create(mote_gl_loader *loader, mote_gl **gl);

/* Unloads its effects too. Their instances live on, but cannot be drawn. Null is allowed. */
MOTE_API void mote_gl_free(mote_gl *gl);

/* What the latest load, reload or drawing had to say: a file's errors and warnings as the player
 * prints them, or the cause of a failure, with no newline at the end. "" if it had nothing. It
 * lasts until the next. */
MOTE_API const char *mote_gl_message(const mote_gl *gl);

/* ---- Effects --------------------------------------------------------------------------------- */

/* An effect's file, with the images, models, fonts and shaders that it names. */
typedef struct mote_gl_effect mote_gl_effect;

/* Loads all of that or nothing, and compiles the effect's own shaders to find their mistakes.
 * `options` may be null; its `surfaces` and `decoder` are replaced. They are copied for reloads,
 * so what the reader's and the allocator's `user` point to must last. */
MOTE_API mote_status mote_gl_load(mote_gl *gl, const char *path, const mote_load_options *options,
                                  mote_gl_effect **effect);

/* Its instances can still be drawn, for as long as they last. Null is allowed. */
MOTE_API void mote_gl_unload(mote_gl_effect *effect);

/* The version to make instances of. It lasts until the next reload, or the unload. */
MOTE_API const mote_effect *mote_gl_current(const mote_gl_effect *effect);

/* Whether any of its files on disk has changed since it was last read, and has been written whole.
 * A file that is deleted counts only once it is back. It is cheap enough for every frame. With a
 * `reader` it needs `follows_links`, or it is false. */
MOTE_API bool mote_gl_changed(mote_gl_effect *effect);

/* Loads it again, and gives the new version with mote_swap to those of `instances` that play an
 * older one. The rest of them, and null ones, are passed over. If the load fails the old version
 * stays, and any instance that is not swapped goes on being drawn as it was. */
MOTE_API mote_status mote_gl_reload(mote_gl_effect *effect, mote_instance *const *instances,
                                    size_t count);

/* The diagnostics in mote_gl_message, by index; NULL past the last. They last until the next load
 * or reload. */
MOTE_API const mote_diagnostic *mote_gl_diagnostic(const mote_gl *gl, size_t index);

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef struct mote_gl_frame {
    /* Column by column, as glUniformMatrix4fv takes them. They may scale or mirror, and the world
     * may be left-handed. Clip space is OpenGL's usual one, in which less depth is nearer. */
    float view[16], projection[16];

    /* The world's y runs down, as in many 2D games. Effects are then drawn mirrored in y, so that
     * they stand upright: give an instance at (x, y) the position (x, -y). */
    bool y_down;

    bool ignores_depth; /* the framebuffer's depth, if it has any, is not the level's */

    /* false: the framebuffer holds a finished sRGB picture, and each effect gets the blending,
     * bloom and tone curve that it has in the player. The picture itself gets none of them, and its
     * depth is only read. true: it holds linear light, to which effects add theirs with no bloom,
     * tone curve or pixel art. What is opaque then writes its depth. */
    bool linear;

    bool multisamples;       /* give meshes smooth edges, as the player does, unless linear; true */
    float exposure;          /* multiplies each effect's own; 1 */
    float bloom;             /* below 0: the mean of the effects' own, by their particles; -1 */
    const mote_light *light; /* if not null, it replaces each effect's own */

    /* The pixels each way that one of an effect with `pixels` takes. 0: as in the player, the most
     * with which its grid would fit the viewport. */
    unsigned pixel_size;
    void *reserved[8];
} mote_gl_frame;

/* Its matrices are all 0, and must be filled in. */
MOTE_API mote_gl_frame mote_gl_frame_defaults(void);

/* Sets the matrices to the player's camera for an effect, in a viewport whose width is `aspect`
 * times its height. It may play the effect to frame it, so keep the result. */
MOTE_API mote_status mote_gl_look_at(mote_gl_frame *frame, const mote_effect *effect, float aspect);

/* Draws instances over what the bound draw framebuffer holds, within the viewport. That has one
 * draw buffer, which is also its read buffer. Its depth hides particles, and fades `soft` ones.
 *
 * Instances that are out of view are culled, and null ones passed over. The rest are sorted by
 * depth together, each keeping its own order. Unless the frame is linear, effects that are finished
 * differently cannot be: pixel art is drawn first, then those without `hdr`, then those with it.
 * It calls mote_allow_strips and mote_draw for each instance. */
MOTE_API mote_status mote_gl_draw(mote_gl *gl, const mote_gl_frame *frame,
                                  mote_instance *const *instances, size_t count);

/* What the latest drawing has done. An entry is a sprite, a mesh or a ribbon's segment. Work is
 * estimated before it is issued, in units of what one pixel of a plain sprite costs. */
typedef struct mote_gl_progress {
    size_t instances;       /* that were not culled */
    size_t draw_calls;      /* for entries, and for applying their distortion */
    size_t finishing_calls; /* all the others: for bloom, the tone curve and copies */
    size_t entries;         /* in all the batches */
    size_t kept;            /* those of them that `most_in_batch` leaves */
    size_t largest_batch;   /* before that thinning */
    double share;           /* of the kept entries that are drawn; exactly 1 once all are */
    double work;            /* issued so far, and for one finishing */
    double fill;            /* the part of that work which fills the entries' pixels */
    double passes;          /* the part that goes over the whole viewport */
} mote_gl_progress;

MOTE_API const mote_gl_progress *mote_gl_drawn(const mote_gl *gl);

/* ---- Whole pictures in slices, for tools ----------------------------------------------------- */

/* The player and its exports draw with what follows. mote_gl_draw does the same in one go. */

typedef enum mote_gl_backdrop {
    MOTE_GL_BACKDROP_COLOR,   /* `background`, opaque */
    MOTE_GL_BACKDROP_CHECKER, /* grey squares */
    MOTE_GL_BACKDROP_NONE,    /* transparent; light takes its alpha from its brightness */
    MOTE_GL_BACKDROP_HOST     /* what the framebuffer holds, with its depth */
} mote_gl_backdrop;

/* These are mote_settings' own. A zeroed one asks for nothing. */
typedef struct mote_gl_pixel_art {
    int width, height; /* of the grid that the picture is drawn on, or 0 */
    bool has_palette, dither, has_outline;
    mote_color outline;
    const mote_color *colors; /* borrowed; null if the palette is the image */
    size_t color_count;
    const mote_texture *image;
} mote_gl_pixel_art;

typedef struct mote_gl_look {
    mote_gl_backdrop backdrop;
    mote_color background;
    bool hdr;
    float bloom, exposure;
    mote_light light;
    bool has_solids; /* meshes or anything opaque, for which the picture gets depth and samples */
    bool overdraw;   /* show how many times each pixel is drawn, from blue (1) to white (256) */
    mote_gl_pixel_art art; /* except over the host's picture, its grid is centred in the viewport */

    /* For export. */
    bool precise;       /* always blend in a deeper format than the screen's */
    bool premultiplied; /* of a transparent picture: leave its colours multiplied by its alpha */
    bool cut_out; /* of a transparent picture: make each pixel opaque or else empty, as in a GIF */
    bool contain_bloom; /* fade bloom out towards the edges, where a sheet would cut it */
    int supersample;    /* 2 to 16: draw this many times larger each way, and average; not over the
                           host's picture */

    /* For a draft, which is drawn in haste. */
    float stretch;        /* above 1: it will be shown this many times larger each way */
    size_t most_in_batch; /* above 0: thin each larger batch evenly to about this many entries */
    void *reserved[6];
} mote_gl_look;

/* The look that an effect asks for, over its own background. With null, a plain black one. */
MOTE_API mote_gl_look mote_gl_look_defaults(const mote_settings *settings);

/* The view to pass to mote_draw for a frame. */
MOTE_API mote_status mote_gl_view(const mote_gl_frame *frame, mote_view *view);

/* A driver cannot take back what it has been given, so a program that must never wait long begins a
 * picture, and continues it by about so much `work` until mote_gl_drawn has a share of 1. Slicing
 * changes no pixel, and nothing here waits for the driver. Resolving makes the viewport that was
 * bound at the beginning show what is drawn so far, and the picture can go on after it, unless its
 * backdrop is the host's.
 *
 * `batches` may be null. They and the framebuffer must stay as they are for as long as the picture
 * goes on. A load, a reload, an unload or mote_gl_draw ends it. */
MOTE_API mote_status mote_gl_begin(mote_gl *gl, const mote_gl_frame *frame,
                                   const mote_gl_look *look, const mote_batch *batches);
MOTE_API mote_status mote_gl_continue(mote_gl *gl, double work);
MOTE_API mote_status mote_gl_resolve(mote_gl *gl);

#ifdef __cplusplus
}
#endif

#endif
