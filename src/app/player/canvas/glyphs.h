/* The system's fonts, found through fontconfig, and their letters as pixels. Where the system has
 * none, a small ASCII font stands in. Needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_CANVAS_GLYPHS_H
#define MOTE_APP_PLAYER_CANVAS_GLYPHS_H

#include <stdint.h>

typedef enum Typeface { FACE_PLAIN, FACE_BOLD, FACE_CODE, FACE_COUNT } Typeface;

typedef struct Typefaces Typefaces;

/* Null if memory runs out. Freeing null is allowed. */
Typefaces *typefaces_create(void);
void typefaces_free(Typefaces *fonts);

/* One letter at one size. Fonts are sized by the height of a small x, in whole pixels, which keeps
 * the tops of unhinted letters sharp. */
typedef struct LetterRequest {
    Typeface face;
    uint32_t letter;
    int x_height;
    float shift; /* the pen's place within its pixel, 0 to 1 */
} LetterRequest;

/* In pixels, right and down from the pen on the baseline. */
typedef struct LetterBounds {
    int left, top, width, height;
} LetterBounds;

/* How many pixels the pen moves on. A letter that the face lacks comes from another font. */
float letter_advance(Typefaces *fonts, LetterRequest request);
LetterBounds letter_measure(Typefaces *fonts, LetterRequest request);

/* Writes coverage into zeroed pixels of the measured size, with rows `stride` bytes apart. */
void letter_paint(Typefaces *fonts, LetterRequest request, uint8_t *pixels, int stride);

#endif
