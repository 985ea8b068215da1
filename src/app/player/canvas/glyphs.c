#include "app/player/canvas/glyphs.h"

#include <SDL.h>
#include <fontconfig/fontconfig.h>
#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <stdbool.h>
#include <stdlib.h>

static const char *const patterns[FACE_COUNT] = {
    [FACE_PLAIN] = "sans-serif", [FACE_BOLD] = "sans-serif:bold", [FACE_CODE] = "monospace"};

/* The stand-in font's letters, in its own pixels. */
enum { EASY_X_HEIGHT = 5, EASY_BASELINE = 7, EASY_WIDTH = 8, EASY_HEIGHT = 12, EASY_STROKES = 32 };

typedef struct FontFile {
    bool was_tried;
    unsigned char *bytes; /* null if it is unusable */
    stbtt_fontinfo info;
    float x_height; /* in the font's units */
} FontFile;

/* The best match for a face and then its fallbacks, each read when first needed. */
typedef struct FontList {
    FcFontSet *matches;
    FontFile *files;
} FontList;

struct Typefaces {
    FcConfig *config;
    FontList lists[FACE_COUNT];
};

static void find_fonts(FontList *list, FcConfig *config, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern) return;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    list->matches = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (list->matches) list->files = calloc((size_t)list->matches->nfont + 1, sizeof *list->files);
}

Typefaces *typefaces_create(void) {
    Typefaces *fonts = calloc(1, sizeof *fonts);
    if (!fonts) return NULL;
    fonts->config = FcInitLoadConfigAndFonts();
    for (int face = 0; fonts->config && face < FACE_COUNT; face++) {
        find_fonts(&fonts->lists[face], fonts->config, patterns[face]);
    }
    return fonts;
}

void typefaces_free(Typefaces *fonts) {
    if (!fonts) return;
    for (int face = 0; face < FACE_COUNT; face++) {
        const FontList *list = &fonts->lists[face];
        for (int i = 0; list->files && i < list->matches->nfont; i++) {
            SDL_free(list->files[i].bytes);
        }
        free(list->files);
        if (list->matches) FcFontSetDestroy(list->matches);
    }
    if (fonts->config) FcConfigDestroy(fonts->config);
    free(fonts);
}

static void read_font(FontFile *file, const FcPattern *match) {
    file->was_tried = true;
    FcChar8 *path;
    if (FcPatternGetString(match, FC_FILE, 0, &path) != FcResultMatch) return;
    int index = 0; /* its upper half picks a variation, which stb_truetype cannot apply */
    FcPatternGetInteger(match, FC_INDEX, 0, &index);
    size_t size;
    unsigned char *bytes = SDL_LoadFile((const char *)path, &size);
    const int offset = bytes && size > 16 ? stbtt_GetFontOffsetForIndex(bytes, index & 0xffff) : -1;
    if (offset < 0 || !stbtt_InitFont(&file->info, bytes, offset)) {
        SDL_free(bytes);
        return;
    }
    file->bytes = bytes;
    int top = 0;
    if (stbtt_FindGlyphIndex(&file->info, 'x')) {
        stbtt_GetCodepointBox(&file->info, 'x', NULL, NULL, NULL, &top);
    }
    file->x_height = top > 0 ? (float)top : 0.53F / stbtt_ScaleForMappingEmToPixels(&file->info, 1);
}

static const FontFile *font_with(const FontList *list, uint32_t letter) {
    for (int i = 0; list->files && i < list->matches->nfont; i++) {
        FcCharSet *letters;
        if (FcPatternGetCharSet(list->matches->fonts[i], FC_CHARSET, 0, &letters) !=
                FcResultMatch ||
            !FcCharSetHasChar(letters, letter)) {
            continue;
        }
        if (!list->files[i].was_tried) read_font(&list->files[i], list->matches->fonts[i]);
        if (list->files[i].bytes) return &list->files[i];
    }
    return NULL;
}

/* Where a letter comes from. Without a `font` it is the stand-in's, in `ascii`. */
typedef struct LetterSource {
    const stbtt_fontinfo *font;
    int glyph;
    float scale;
    char ascii[2];
} LetterSource;

static char nearest_ascii(uint32_t letter) {
    switch (letter) {
    case 0xb7:
    case 0x2013:
    case 0x2212: return '-';
    case 0xd7: return 'x';
    case 0x2026: return '~';
    default: return (char)(letter >= ' ' && letter < 0x7f ? letter : '?');
    }
}

static LetterSource source_of(const Typefaces *fonts, LetterRequest request) {
    const FontList *list = &fonts->lists[request.face];
    uint32_t letter = request.letter;
    const FontFile *file = font_with(list, letter);
    if (!file) {
        letter = (uint32_t)nearest_ascii(letter);
        file = font_with(list, letter);
    }
    if (!file) {
        const int zoom = SDL_max((request.x_height + 1) / EASY_X_HEIGHT, 1);
        return (LetterSource){.scale = (float)zoom, .ascii = {(char)letter}};
    }
    return (LetterSource){.font = &file->info,
                          .glyph = stbtt_FindGlyphIndex(&file->info, (int)letter),
                          .scale = (float)request.x_height / file->x_height};
}

float letter_advance(Typefaces *fonts, LetterRequest request) {
    LetterSource source = source_of(fonts, request);
    if (!source.font) return source.scale * (float)stb_easy_font_width(source.ascii);
    int advance;
    stbtt_GetGlyphHMetrics(source.font, source.glyph, &advance, NULL);
    return source.scale * (float)advance;
}

LetterBounds letter_measure(Typefaces *fonts, LetterRequest request) {
    const LetterSource source = source_of(fonts, request);
    if (!source.font) {
        const int zoom = (int)source.scale;
        return (LetterBounds){0, -EASY_BASELINE * zoom, EASY_WIDTH * zoom, EASY_HEIGHT * zoom};
    }
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(source.font, source.glyph, source.scale, source.scale,
                                    request.shift, 0, &left, &top, &right, &bottom);
    return (LetterBounds){left, top, right - left, bottom - top};
}

static void paint_stand_in(LetterSource source, uint8_t *pixels, int stride) {
    struct {
        float x, y, z;
        uint32_t color;
    } strokes[EASY_STROKES][4];
    const int zoom = (int)source.scale;
    const int count = stb_easy_font_print(0, 0, source.ascii, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const int right = SDL_min((int)strokes[i][2].x, EASY_WIDTH) * zoom;
        const int bottom = SDL_min((int)strokes[i][2].y, EASY_HEIGHT) * zoom;
        for (int y = (int)strokes[i][0].y * zoom; y < bottom; y++) {
            for (int x = (int)strokes[i][0].x * zoom; x < right; x++) pixels[y * stride + x] = 255;
        }
    }
}

void letter_paint(Typefaces *fonts, LetterRequest request, uint8_t *pixels, int stride) {
    const LetterSource source = source_of(fonts, request);
    if (!source.font) {
        paint_stand_in(source, pixels, stride);
        return;
    }
    const LetterBounds bounds = letter_measure(fonts, request);
    stbtt_MakeGlyphBitmapSubpixel(source.font, pixels, bounds.width, bounds.height, stride,
                                  source.scale, source.scale, request.shift, 0, source.glyph);
}
