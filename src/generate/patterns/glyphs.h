/* The built-in font: a bold, rounded sans serif, drawn as the middle lines of a pen's strokes.
 *
 * y is up. The middle lines of capitals and digits run from 0 to 100, those of small letters up to
 * 70, of ascenders to 104 and of descenders down to -32. Round letters overshoot. x may start
 * anywhere, as the spacing is worked out from the shapes. */
#ifndef MOTE_GENERATE_PATTERNS_GLYPHS_H
#define MOTE_GENERATE_PATTERNS_GLYPHS_H

enum {
    GLYPH_FIRST = '!',
    GLYPH_LAST = '~',
    GLYPH_CAP_HEIGHT = 100,
    GLYPH_OVERSHOOT = 2,
    GLYPH_LOWEST = -50, /* no ink lies outside these */
    GLYPH_HIGHEST = 130,
    GLYPH_MOST_SEGMENTS = 192
};

/* The pen is an ellipse, since level strokes look heavier than upright ones of the same width. */
#define GLYPH_PEN_RADIUS 11.0 /* across */
#define GLYPH_PEN_ASPECT 0.92 /* its height over its width */

typedef struct GlyphPoint {
    double x, y;
} GlyphPoint;

typedef struct GlyphSegment {
    GlyphPoint from, to;
    double radius; /* of the pen, across */
} GlyphSegment;

typedef struct Glyph {
    GlyphSegment segments[GLYPH_MOST_SEGMENTS];
    int count;
} Glyph;

/* `character` is from GLYPH_FIRST to GLYPH_LAST. Each curve is cut into `steps` segments, from 1
 * to GLYPH_SMOOTH_STEPS. */
enum { GLYPH_SMOOTH_STEPS = 14 };
void glyph_trace(char character, int steps, Glyph *glyph);

#endif
