#include "assets/font.h"

#include "assets/bytes.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/utf8.h"

#include <stb/stb_truetype.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS_PER_EM 320.0 /* unless the image would be too large */
#define MARGIN_EMS 0.07
#define USUAL_CAP_EMS 0.7 /* for a font with no H */

/* In the font's units, with y up. */
typedef struct Box {
    double left, right, bottom, top;
} Box;

/* Steps through the glyphs of one line. */
typedef struct Cursor {
    const stbtt_fontinfo *font;
    const char *next, *end;
    int glyph;
    double x; /* of the glyph's origin */
} Cursor;

typedef struct Page {
    const stbtt_fontinfo *font;
    unsigned char *pixels, *scratch; /* each of the page's size */
    int width, height;
    double scale;    /* pixels to a unit */
    double baseline; /* of the first line, in pixels from the top */
} Page;

/* ---- Opening ---- */

static bool is_tag(const Bytes *file, size_t offset, const char *tag) {
    return offset + 4 <= file->size && memcmp(file->start + offset, tag, 4) == 0;
}

/* stb_truetype is never told a file's size, so every table must be there before it starts. */
static bool has_its_tables(Bytes *file, uint64_t start) {
    enum { HEADER_BYTES = 12, RECORD_BYTES = 16 };
    const uint32_t count = bytes_read(file, start + 4, 2);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t record = start + HEADER_BYTES + RECORD_BYTES * i;
        const uint64_t offset = bytes_read(file, record + 8, 4);
        if (offset + bytes_read(file, record + 12, 4) > file->size) return false;
    }
    return !file->overrun;
}

static mote_status open_font(stbtt_fontinfo *font, const mote_file *source,
                             char cause[CAUSE_BYTES]) {
    Bytes file = {.start = source->bytes, .size = source->size, .big_endian = true};
    if (file.size == 0) return cause_refuse(cause, "the file is empty");
    const uint32_t start = is_tag(&file, 0, "ttcf") ? bytes_read(&file, 12, 4) : 0;
    const bool is_font = bytes_read(&file, start, 4) == 0x10000 || is_tag(&file, start, "OTTO") ||
                         is_tag(&file, start, "true");
    if (!is_font && !file.overrun)
        return cause_refuse(cause,
                            "it is not a TrueType or OpenType font: not a TTF, OTF or TTC file");
    if (!has_its_tables(&file, start)) return cause_refuse(cause, "the file is cut off");
    if (!stbtt_InitFont(font, file.start, (int)start) ||
        !isfinite(stbtt_ScaleForMappingEmToPixels(font, 1))) {
        return cause_refuse(cause, "the font is damaged, or has no outlines for Unicode");
    }
    return MOTE_OK;
}

static mote_status check_characters(const stbtt_fontinfo *font, const char *text,
                                    char cause[CAUSE_BYTES]) {
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        const uint32_t character = unicode_next(&text, end);
        if (character <= ' ' || stbtt_FindGlyphIndex(font, (int)character)) continue;
        return cause_refuse(cause, "it has no '%.*s' (U+%04X)", (int)(text - start), start,
                            character);
    }
    return MOTE_OK;
}

/* ---- Layout ---- */

static double units_per_em(const stbtt_fontinfo *font) {
    return 1 / (double)stbtt_ScaleForMappingEmToPixels(font, 1);
}

static double line_pitch(const stbtt_fontinfo *font) {
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(font, &ascent, &descent, &gap);
    return ascent - descent + gap;
}

static Cursor line_at(const stbtt_fontinfo *font, const char *text) {
    return (Cursor){.font = font, .next = text, .end = text + strcspn(text, "\n"), .glyph = -1};
}

/* The line after this one, or NULL. A last newline starts no line. */
static const char *next_line(const char *text) {
    const char *end = text + strcspn(text, "\n");
    return end[0] && end[1] ? end + 1 : NULL;
}

/* Moves to the next glyph that has ink, and gives its box, or returns false at the line's end. */
static bool cursor_advance(Cursor *cursor, Box *ink) {
    while (cursor->next < cursor->end) {
        const uint32_t character = unicode_next(&cursor->next, cursor->end);
        const int glyph = stbtt_FindGlyphIndex(cursor->font, (int)character);
        if (cursor->glyph >= 0) {
            int advance;
            stbtt_GetGlyphHMetrics(cursor->font, cursor->glyph, &advance, NULL);
            cursor->x += advance + stbtt_GetGlyphKernAdvance(cursor->font, cursor->glyph, glyph);
        }
        cursor->glyph = glyph;
        if (glyph == 0 || stbtt_IsGlyphEmpty(cursor->font, glyph)) continue;
        int left = 0, bottom = 0, right = 0, top = 0;
        stbtt_GetGlyphBox(cursor->font, glyph, &left, &bottom, &right, &top);
        *ink = (Box){cursor->x + left, cursor->x + right, bottom, top};
        return true;
    }
    return false;
}

/* A line with no ink has a box that is inside out. */
static Box measure_line(const stbtt_fontinfo *font, const char *text) {
    Box line = {INFINITY, -INFINITY, INFINITY, -INFINITY}, ink;
    for (Cursor cursor = line_at(font, text); cursor_advance(&cursor, &ink);) {
        line = (Box){smaller(line.left, ink.left), larger(line.right, ink.right),
                     smaller(line.bottom, ink.bottom), larger(line.top, ink.top)};
    }
    return line;
}

/* Capitals and digits together, so that all numbers have one height. */
static Box measure_capitals(const stbtt_fontinfo *font) {
    const Box box = measure_line(font, "HO0123456789");
    return box.top > box.bottom ? box : (Box){.top = USUAL_CAP_EMS * units_per_em(font)};
}

/* The box's right is the width of the widest line. */
static Box measure_text(const stbtt_fontinfo *font, const char *text) {
    const Box capitals = measure_capitals(font);
    Box all = {.bottom = capitals.bottom, .top = capitals.top};
    for (int index = 0; text; text = next_line(text), index++) {
        const Box line = measure_line(font, text);
        const double baseline = -index * line_pitch(font);
        all.right = larger(all.right, line.right - line.left);
        all.top = larger(all.top, baseline + line.top);
        all.bottom = smaller(all.bottom, baseline + smaller(line.bottom, capitals.bottom));
    }
    return all;
}

static Page fit_page(const stbtt_fontinfo *font, Box ink) {
    const double margins = 2 * MARGIN_EMS * units_per_em(font), height = ink.top - ink.bottom;
    const double spare = 4; /* However small the letters get, a pixel at each edge stays empty. */
    const double scale =
        smaller(PIXELS_PER_EM / units_per_em(font),
                (LIMIT_PATTERN_SIDE - spare) / (larger(ink.right, height) + margins));
    Page page = {.font = font,
                 .width = (int)((ink.right + margins) * scale + spare),
                 .height = (int)((height + margins) * scale + spare),
                 .scale = scale};
    page.baseline = (page.height - height * scale) / 2 + ink.top * scale;
    return page;
}

/* ---- Drawing ---- */

/* A glyph is drawn aside, since its box may overlap the ink of its neighbours. */
static void draw_glyph(const Page *page, int glyph, double x, double y) {
    const float scale = (float)page->scale;
    const float shift_x = (float)(x - floor(x)), shift_y = (float)(y - floor(y));
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(page->font, glyph, scale, scale, shift_x, shift_y, &left, &top,
                                    &right, &bottom);
    const int width = right - left, height = bottom - top;
    left += (int)floor(x);
    top += (int)floor(y);
    if (width <= 0 || height <= 0 || left < 0 || top < 0) return;
    if (left + width > page->width || top + height > page->height) return;
    memset(page->scratch, 0, (size_t)width * (size_t)height);
    stbtt_MakeGlyphBitmapSubpixel(page->font, page->scratch, width, height, width, scale, scale,
                                  shift_x, shift_y, glyph);
    const unsigned char *from = page->scratch;
    for (int row = top; row < top + height; row++) {
        unsigned char *to = page->pixels + (ptrdiff_t)row * page->width + left;
        for (int i = 0; i < width; i++, from++) to[i] = (unsigned char)smaller(to[i] + *from, 255);
    }
}

static void draw_text(const Page *page, const char *text) {
    for (int index = 0; text; text = next_line(text), index++) {
        Box ink = measure_line(page->font, text);
        const double left = (page->width - (ink.left + ink.right) * page->scale) / 2;
        const double baseline = page->baseline + index * line_pitch(page->font) * page->scale;
        for (Cursor cursor = line_at(page->font, text); cursor_advance(&cursor, &ink);)
            draw_glyph(page, cursor.glyph, left + cursor.x * page->scale, baseline);
    }
}

mote_status font_draw(const mote_file *font, const char *text, mote_bitmap *bitmap,
                      unsigned char **pixels, char cause[CAUSE_BYTES]) {
    stbtt_fontinfo info;
    mote_status status = open_font(&info, font, cause);
    if (status == MOTE_OK) status = check_characters(&info, text, cause);
    if (status != MOTE_OK) return status;
    const Box ink = measure_text(&info, text);
    if (ink.right <= 0) return cause_refuse(cause, "it has no outlines for this text");

    Page page = fit_page(&info, ink);
    const size_t size = (size_t)page.width * (size_t)page.height;
    page.pixels = calloc(2, size);
    if (!page.pixels) return MOTE_ERROR_MEMORY;
    page.scratch = page.pixels + size;
    draw_text(&page, text);
    *pixels = page.pixels;
    *bitmap = (mote_bitmap){page.pixels, (unsigned)page.width, (unsigned)page.height};
    return MOTE_OK;
}
