#include "generate/patterns/lettering.h"

#include "base/geometry.h"
#include "base/limits.h"
#include "generate/patterns/spacing.h"

#include <string.h>

/* In the glyphs' units. */
#define LINE_PITCH 176.0
#define WORD_GAP 52.0
#define MARGIN 12.0

#define TEXELS_PER_UNIT 2.0 /* unless the image would be too large */
#define EDGE_TEXELS 1.5     /* the width of an antialiased edge */

/* The silhouettes of the glyphs that a text has used so far. */
typedef struct Font {
    Silhouette silhouettes[GLYPH_LAST - GLYPH_FIRST + 1];
    bool is_known[GLYPH_LAST - GLYPH_FIRST + 1];
} Font;

/* Steps through the glyphs of one line. */
typedef struct Cursor {
    const char *next;
    char character;
    const Silhouette *silhouette;
    double right; /* of the latest glyph's box or space, from the start of the line */
} Cursor;

typedef struct Page {
    unsigned width, height;
    double scale;    /* texels to a unit */
    double baseline; /* of the first line, in texels from the top */
} Page;

static const Silhouette *silhouette_of(Font *font, char character) {
    const int index = character - GLYPH_FIRST;
    if (!font->is_known[index]) font->silhouettes[index] = spacing_silhouette(character);
    font->is_known[index] = true;
    return &font->silhouettes[index];
}

/* Moves to the next glyph, or returns false at the end of the line. */
static bool cursor_advance(Cursor *cursor, Font *font) {
    const Silhouette *previous = cursor->silhouette;
    const char *start = cursor->next;
    for (; *cursor->next == ' '; cursor->next++) cursor->right += WORD_GAP;
    const bool follows_space = cursor->next != start;
    if (!*cursor->next || *cursor->next == '\n') return false;
    const unsigned char byte = (unsigned char)*cursor->next++;
    cursor->character = (char)(byte >= GLYPH_FIRST && byte <= GLYPH_LAST ? byte : '?');
    cursor->silhouette = silhouette_of(font, cursor->character);
    if (previous) {
        const double gap = spacing_between(previous, cursor->silhouette);
        cursor->right += follows_space ? gap / 2 : gap;
    }
    cursor->right += cursor->silhouette->right - cursor->silhouette->left;
    return true;
}

/* The line after the one whose end the cursor has reached, or NULL. */
static const char *next_line(const Cursor *cursor) {
    return cursor->next[0] && cursor->next[1] ? cursor->next + 1 : NULL;
}

/* A page for ink of a size, whose first baseline is `ascent` below its top. */
static Page fit_page(double width, double height, double ascent) {
    /* However small the letters get, a whole texel at each edge stays empty. */
    const double longest = larger(width, height) + 2 * MARGIN, spare = 4;
    const double scale = smaller(TEXELS_PER_UNIT, (LIMIT_PATTERN_SIDE - spare) / longest);
    Page page = {.width = (unsigned)((width + 2 * MARGIN) * scale + spare),
                 .height = (unsigned)((height + 2 * MARGIN) * scale + spare),
                 .scale = scale};
    page.baseline = (page.height - height * scale) / 2 + ascent * scale;
    return page;
}

static Page lay_out(const char *text, Font *font) {
    const double overhang = GLYPH_PEN_RADIUS * GLYPH_PEN_ASPECT + GLYPH_OVERSHOOT;
    double width = 0, top = GLYPH_CAP_HEIGHT + overhang, bottom = 0;
    for (size_t line = 0; text; line++) {
        const double baseline = -LINE_PITCH * (double)line;
        bottom = smaller(bottom, baseline - overhang);
        Cursor cursor = {.next = text};
        while (cursor_advance(&cursor, font)) {
            top = larger(top, baseline + cursor.silhouette->top);
            bottom = smaller(bottom, baseline + cursor.silhouette->bottom);
        }
        width = larger(width, cursor.right);
        text = next_line(&cursor);
    }
    return fit_page(width, top - bottom, top);
}

/* The segment is in texels. Heights are stretched until the pen is round. */
static void paint_segment(const Page *page, GlyphSegment segment, float *values) {
    const GlyphPoint from = segment.from, to = segment.to;
    const double stretch = 1 / GLYPH_PEN_ASPECT, reach = segment.radius + EDGE_TEXELS / 2;
    const double across = to.x - from.x, down = (to.y - from.y) * stretch;
    const double per_square = 1 / larger(across * across + down * down, LIMIT_TINY);
    const double fullest = smaller(2 * segment.radius, 1); /* a hairline fills no texel */
    const int left = (int)larger(smaller(from.x, to.x) - reach + 1, 0);
    const int right = (int)smaller(larger(from.x, to.x) + reach, page->width - 1);
    const int top = (int)larger(smaller(from.y, to.y) - reach + 1, 0);
    const int bottom = (int)smaller(larger(from.y, to.y) + reach, page->height - 1);
    for (int row = top; row <= bottom; row++) {
        float *texels = values + (size_t)row * page->width;
        for (int column = left; column <= right; column++) {
            if (texels[column] == 1) continue;
            double x = column - from.x, y = (row - from.y) * stretch;
            const double share = clamp((x * across + y * down) * per_square, 0, 1);
            x -= across * share;
            y -= down * share;
            if (x * x + y * y >= reach * reach) continue;
            const double cover = smaller((reach - sqrt(x * x + y * y)) / EDGE_TEXELS, fullest);
            texels[column] = (float)larger(cover, texels[column]);
        }
    }
}

/* `origin` is in texels, with their centres at whole numbers. */
static void paint_glyph(const Page *page, char character, GlyphPoint origin, float *values) {
    const double scale = page->scale;
    /* A chord's error goes with the square of its length. */
    const int steps = (int)ceil(GLYPH_SMOOTH_STEPS * sqrt(scale / TEXELS_PER_UNIT));
    Glyph glyph;
    glyph_trace(character, steps, &glyph);
    for (int i = 0; i < glyph.count; i++) {
        const GlyphSegment *drawn = &glyph.segments[i];
        const GlyphSegment placed = {
            {origin.x + drawn->from.x * scale, origin.y - drawn->from.y * scale},
            {origin.x + drawn->to.x * scale, origin.y - drawn->to.y * scale},
            drawn->radius * scale};
        paint_segment(page, placed, values);
    }
}

/* Returns the next line, or NULL. */
static const char *paint_line(const Page *page, Font *font, const char *text, double baseline,
                              float *values) {
    Cursor end = {.next = text}, cursor = end;
    while (cursor_advance(&end, font)) continue;
    const double left = (page->width - end.right * page->scale) / 2;
    while (cursor_advance(&cursor, font)) {
        const double x = left + (cursor.right - cursor.silhouette->right) * page->scale;
        paint_glyph(page, cursor.character, (GlyphPoint){x - 0.5, baseline - 0.5}, values);
    }
    return next_line(&end);
}

mote_pattern lettering_measure(const char *text) {
    Font font = {0};
    const Page page = lay_out(text, &font);
    return (mote_pattern){.width = page.width, .height = page.height};
}

void lettering_paint(const char *text, float *values) {
    Font font = {0};
    const Page page = lay_out(text, &font);
    memset(values, 0, (size_t)page.width * page.height * sizeof *values);
    for (size_t line = 0; text; line++) {
        const double baseline = page.baseline + LINE_PITCH * (double)line * page.scale;
        text = paint_line(&page, &font, text, baseline, values);
    }
}
