/* Other tools' effect files, written from short descriptions, and their conversion. Nothing here
 * needs freeing. */
#ifndef MOTE_TESTS_FOREIGN_H
#define MOTE_TESTS_FOREIGN_H

#include "app/import/import.h"
#include "app/run.h"
#include "assets/image.h"

#define FIXTURES "tests/fixtures/import"

/* A white, opaque, additive, still effect of 400 particles that live a second, except for
 * `changes`, which are .plist keys as in "speed=90 gravityy=-10". */
char *foreign_plist(const char *changes);
char *foreign_pex(const char *changes);

/* One such libGDX emitter in the newest version. Each change replaces a block:
 *
 *     "Velocity: 0 0 50 90"            lowMin, lowMax, highMin, highMax
 *     "Rotation: 0 9 5 5 relative / 0 0, 1 1"      flags, then the curve's times and values
 *     "Delay: 100 200"    "Count: 0 50"    "Spawn Shape: ellipse true top"
 *     "Tint: 0 1 0 0, 1 0 0 1"    "Options: continuous additive random"    "Images: a.png b.png"
 *
 * WORDS("") changes nothing. */
char *foreign_gdx(const char *const *changes);

/* The text with every `from` replaced. Fails if there is none. */
char *foreign_replaced(const char *text, const char *from, const char *to);

typedef struct Converted {
    mote_status status;
    const char *text;  /* "" after a failure */
    const char *tight; /* the same with single spaces, for comparing lines */
    const char *said;  /* every diagnostic, as "LINE: MESSAGE (HINT)\n" */
    size_t image_count;
    ImportImage *images;
} Converted;

/* Converts bytes as if they were the file at `path`. */
Converted foreign_convert_bytes(const void *bytes, size_t size, const char *path);
Converted foreign_convert(const char *text);
Converted foreign_convert_file(const char *path);

/* The pixels of a converted image. */
Image foreign_pixels(const Converted *result, size_t index);

/* Writes a PNG of one colour, given as 0xRRGGBBAA, and returns its path. */
const char *foreign_write_png(const char *folder, const char *name, int width, int height,
                              uint32_t color);

#endif
