/* The system's fonts, found through fontconfig, and their letters as pixels. Where the system has
 * none, a small ASCII font stands in. Needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_TYPEFACE_H
#define MOTE_APP_PLAYER_TYPEFACE_H

#include <stdint.h>

typedef enum typeface { FACE_PLAIN, FACE_BOLD, FACE_CODE, FACE_COUNT } typeface;

typedef struct typefaces typefaces;

/* Null if memory runs out. Freeing null is allowed. */
typefaces *typefaces_create(void);
void typefaces_free(typefaces *fonts);

/* One letter at one size. Fonts are sized by the height of a small x, in whole pixels, which keeps
 * the tops of unhinted letters sharp. */
typedef struct letter_request {
    typeface face;
    uint32_t letter;
    int x_height;
    float shift; /* the pen's place within its pixel, 0 to 1 */
} letter_request;

/* In pixels, right and down from the pen on the baseline. */
typedef struct letter_bounds {
    int left, top, width, height;
} letter_bounds;

/* How many pixels the pen moves on. A letter that the face lacks comes from another font. */
float letter_advance(typefaces *fonts, letter_request request);
letter_bounds letter_measure(typefaces *fonts, letter_request request);

/* Writes coverage into zeroed pixels of the measured size, with rows `stride` bytes apart. */
void letter_paint(typefaces *fonts, letter_request request, uint8_t *pixels, int stride);

#endif
