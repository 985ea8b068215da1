/* What a GIF needs beyond ffmpeg: a palette that keeps a few colours exactly, and frames that
 * replace one another. */
#ifndef MOTE_APP_EXPORT_GIF_H
#define MOTE_APP_EXPORT_GIF_H

#include "assets/image.h"

#include <stdatomic.h>

/* The palette's last entry, after all of the colours, is the transparent one. */
enum { GIF_MOST_COLORS = 255, GIF_PALETTE_BYTES = 4 * 256, GIF_SLOTS = 1024 };

/* The colours of an animation's frames, whose pixels are each opaque or else empty. */
typedef struct GifPalette {
    uint32_t colors[GIF_MOST_COLORS + 1]; /* 0xAARRGGBB, as ffmpeg's pal8 has them */
    unsigned count;
    uint8_t slots[GIF_SLOTS]; /* a hash table of their indices plus one */
    atomic_bool overflows;    /* there are too many; another thread may read this at any time */
} GifPalette;

void gif_palette_begin(GifPalette *palette);
void gif_palette_add(GifPalette *palette, const Image *frame);

/* Turns a frame into a byte for each pixel, at the start of its own pixels, and returns how many.
 */
size_t gif_palette_index(const GifPalette *palette, Image *frame);

/* Marks every frame of a GIF file to be cleared before the next. ffmpeg leaves an opaque one in
 * place, where it would show through those that follow. Returns 0, or else an errno value. */
int gif_clear_frames(const char *path);

#endif
