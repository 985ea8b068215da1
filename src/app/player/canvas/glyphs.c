#include "app/player/canvas/glyphs.h"

#include <SDL.h>
#include <fontconfig/fontconfig.h>
#include <stb/stb_easy_font.h>
#include <stb/stb_truetype.h>
#include <stdlib.h>

static const char *const patterns[FACE_COUNT] = {
    [FACE_PLAIN] = "sans-serif", [FACE_BOLD] = "sans-serif:bold", [FACE_CODE] = "monospace"};

/* The measures of the stand-in, stb_easy_font, in its own pixels. */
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

struct Fonts {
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

Fonts *fonts_create(void) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts) return NULL;
    fonts->config = FcInitLoadConfigAndFonts();
    for (int face = 0; fonts->config && face < FACE_COUNT; face++) {
        find_fonts(&fonts->lists[face], fonts->config, patterns[face]);
    }
    return fonts;
}

void fonts_free(Fonts *fonts) {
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

static const FontFile *font_with(const FontList *list, uint32_t code) {
    for (int i = 0; list->files && i < list->matches->nfont; i++) {
        FcCharSet *codes;
        if (FcPatternGetCharSet(list->matches->fonts[i], FC_CHARSET, 0, &codes) != FcResultMatch ||
            !FcCharSetHasChar(codes, code)) {
            continue;
        }
        if (!list->files[i].was_tried) read_font(&list->files[i], list->matches->fonts[i]);
        if (list->files[i].bytes) return &list->files[i];
    }
    return NULL;
}

/* Where a glyph comes from. Without a `font` it is the stand-in's, in `ascii`. */
typedef struct GlyphSource {
    const stbtt_fontinfo *font;
    int index;
    float scale;
    char ascii[2];
} GlyphSource;

static char nearest_ascii(uint32_t code) {
    switch (code) {
    case 0xb7:
    case 0x2013:
    case 0x2212: return '-';
    case 0xd7: return 'x';
    case 0x2026: return '~';
    default: return (char)(code >= ' ' && code < 0x7f ? code : '?');
    }
}

static GlyphSource source_of(const Fonts *fonts, Glyph glyph) {
    const FontList *list = &fonts->lists[glyph.face];
    uint32_t code = glyph.code;
    const FontFile *file = font_with(list, code);
    if (!file) {
        code = (uint32_t)nearest_ascii(code);
        file = font_with(list, code);
    }
    if (!file) {
        const int zoom = SDL_max((glyph.x_height + 1) / EASY_X_HEIGHT, 1);
        return (GlyphSource){.scale = (float)zoom, .ascii = {(char)code}};
    }
    return (GlyphSource){.font = &file->info,
                         .index = stbtt_FindGlyphIndex(&file->info, (int)code),
                         .scale = (float)glyph.x_height / file->x_height};
}

float glyph_advance(Fonts *fonts, Glyph glyph) {
    GlyphSource source = source_of(fonts, glyph);
    if (!source.font) return source.scale * (float)stb_easy_font_width(source.ascii);
    int advance;
    stbtt_GetGlyphHMetrics(source.font, source.index, &advance, NULL);
    return source.scale * (float)advance;
}

GlyphBounds glyph_measure(Fonts *fonts, Glyph glyph) {
    const GlyphSource source = source_of(fonts, glyph);
    if (!source.font) {
        const int zoom = (int)source.scale;
        return (GlyphBounds){0, -EASY_BASELINE * zoom, EASY_WIDTH * zoom, EASY_HEIGHT * zoom};
    }
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(source.font, source.index, source.scale, source.scale,
                                    glyph.shift, 0, &left, &top, &right, &bottom);
    return (GlyphBounds){left, top, right - left, bottom - top};
}

/* `pixels` is the glyph's top left in the atlas, which is still zeroed there. */
static void rasterize_stand_in(GlyphSource source, uint8_t *pixels) {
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
            for (int x = (int)strokes[i][0].x * zoom; x < right; x++)
                pixels[y * GLYPH_ATLAS_SIDE + x] = 255;
        }
    }
}

static bool make_room(GlyphAtlas *atlas, GlyphEntry *entry) {
    const int width = entry->bounds.width + 1, height = entry->bounds.height + 1;
    if (atlas->shelf_x + width > GLYPH_ATLAS_SIDE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (width > GLYPH_ATLAS_SIDE || atlas->shelf_y + height > GLYPH_ATLAS_SIDE) return false;
    entry->x = atlas->shelf_x;
    entry->y = atlas->shelf_y;
    atlas->shelf_x += width;
    if (height > atlas->shelf_height) atlas->shelf_height = height;
    return true;
}

const GlyphEntry *glyph_atlas_find(GlyphAtlas *atlas, Fonts *fonts, Glyph glyph) {
    const int shift = (int)(glyph.shift * GLYPH_SHIFTS);
    glyph.shift = (float)shift / GLYPH_SHIFTS;
    const uint64_t key = (uint64_t)glyph.x_height << 40 | (uint64_t)glyph.face << 36 |
                         (uint64_t)shift << 32 | glyph.code;
    size_t bucket = (key * UINT64_C(0x9e3779b97f4a7c15) >> 48) % GLYPH_BUCKETS;
    for (; atlas->entries[bucket].key; bucket = (bucket + 1) % GLYPH_BUCKETS) {
        if (atlas->entries[bucket].key == key) return &atlas->entries[bucket];
    }
    GlyphEntry entry = {.key = key, .bounds = glyph_measure(fonts, glyph)};
    if (atlas->entry_count >= GLYPH_BUCKETS * 3 / 4 || !make_room(atlas, &entry)) return NULL;
    const GlyphSource source = source_of(fonts, glyph);
    uint8_t *pixels = &atlas->pixels[entry.y * GLYPH_ATLAS_SIDE + entry.x];
    if (source.font) {
        stbtt_MakeGlyphBitmapSubpixel(source.font, pixels, entry.bounds.width, entry.bounds.height,
                                      GLYPH_ATLAS_SIDE, source.scale, source.scale, glyph.shift, 0,
                                      source.index);
    } else {
        rasterize_stand_in(source, pixels);
    }
    atlas->has_changed = true;
    atlas->entry_count++;
    atlas->entries[bucket] = entry;
    return &atlas->entries[bucket];
}
