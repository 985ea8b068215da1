/* Texts in a font file. The font is made here, of rectangles, so that its areas are known. */
#include "app/run.h"
#include "assets/scene.h"
#include "base/limits.h"
#include "core/playback.h"

#include <unistd.h>

/* ---- The font ---- */

typedef struct Table {
    uint8_t bytes[1024];
    size_t size;
} Table;

static void put_words(Table *table, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        table->bytes[table->size++] = (uint16_t)words[i] >> 8;
        table->bytes[table->size++] = words[i] & 0xff;
    }
}

#define PUT(table, ...)                                                                            \
    put_words(table, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

enum { TABLE_COUNT = 8, RECTANGLE_WORDS = 17 };

static void put_rectangle(Table *glyphs, int width, int bottom, int top) {
    PUT(glyphs, 1, 0, bottom, width, top, 3, 0, 0x101, 0x101);
    PUT(glyphs, 0, 0, width, 0, bottom, top - bottom, 0, bottom - top);
}

static void add_table(Table *font, int index, const char *tag, const Table *table) {
    Table record = {.size = 4};
    memcpy(record.bytes, tag, 4);
    PUT(&record, 0, 0, 0, font->size, 0, table->size);
    memcpy(font->bytes + 12 + 16 * index, record.bytes, 16);
    memcpy(font->bytes + font->size, table->bytes, table->size);
    font->size += table->size;
}

/* An em is 1,000 units, and lines are 1,200 apart. Every advance is 600, but 100 less from H to é.
 * H is 400 by 700, and é is 200 wide and runs from -200 to 300. */
static Table make_font(void) {
    Table tables[TABLE_COUNT] = {0}, font = {0};
    PUT(&tables[0], 0, 1, 3, 10, 0, 12, 12, 0, 0, 52, 0, 0, 0, 3, 0, ' ', 0, ' ', 0, 1, 0, 'H', 0,
        'H', 0, 2, 0, 0xe9, 0, 0xe9, 0, 3);
    put_rectangle(&tables[1], 400, 0, 700);
    put_rectangle(&tables[1], 200, -200, 300);
    put_words(&tables[2], (const int[27]){[0] = 1, [9] = 1000}, 27);
    put_words(&tables[3], (const int[18]){[0] = 1, [2] = 900, [3] = -300, [17] = 4}, 18);
    PUT(&tables[4], 600, 0, 600, 0, 600, 0, 600, 0);
    PUT(&tables[5], 0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 3, -100);
    PUT(&tables[6], 0, 0, 0, RECTANGLE_WORDS, 2 * RECTANGLE_WORDS);
    PUT(&tables[7], 0, 0x5000, 4);
    PUT(&font, 1, 0, TABLE_COUNT, 0, 0, 0);
    font.size += (size_t)16 * TABLE_COUNT;
    const char *const tags[] = {"cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp"};
    EACH(i, tags) add_table(&font, i, tags[i], &tables[i]);
    return font;
}

/* ---- Setting ---- */

static const char *folder;

static int save_font(void **state) {
    const Table font = make_font();
    scratch_write_bytes(folder = scratch_folder(), "a.ttf", font.bytes, font.size);
    return 0;
}

static const char *effect_with(const char *font, const char *text) {
    return scratch_write(folder, "a.ini",
                         scratch_text("[texture t]\ntype = text\nfont = %s\ntext = %s\n"
                                      "[emitter]\nrate = 1\ntexture = t\n",
                                      font, text));
}

/* In pixels. */
typedef struct Ink {
    double image_width, image_height;
    double area, mean_x, mean_y;
    double width, height; /* of the rows and columns that are half covered somewhere */
} Ink;

static Ink measure(const float *values, int width, int height) {
    Ink ink = {width, height};
    int left = width, right = 0, top = height, bottom = 0;
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width;
        ink.area += values[i];
        ink.mean_x += values[i] * (x + 0.5);
        ink.mean_y += values[i] * (y + 0.5);
        if (values[i] > 0) assert_true(x > 0 && y > 0 && x < width - 1 && y < height - 1);
        if (values[i] < 0.5) continue;
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
    }
    ink.mean_x /= ink.area;
    ink.mean_y /= ink.area;
    ink.width = right - left + 1;
    ink.height = bottom - top + 1;
    return ink;
}

static Ink ink_of(const char *text) {
    Scene scene;
    assert_ok(scene_load(&scene, effect_with("a.ttf", text), NULL, NULL));
    assert_string_equal(scene.files[1], scratch_text("%s/a.ttf", folder));
    const mote_pattern *pattern = mote_effect_material(scene.effect, 0, NULL)->maps->pattern;
    float *values = scratch_memory(sizeof(float) * pattern->width * pattern->height);
    assert_ok(mote_pattern_paint(pattern, NULL, values));
    const Ink ink = measure(values, pattern->width, pattern->height);
    scene_free(&scene);
    return ink;
}

static const char *complaint_about(const char *font, const char *text) {
    Scene scene;
    assert_int_equal(scene_load(&scene, effect_with(font, text), NULL, NULL), MOTE_ERROR_INPUT);
    assert_int_equal(scene.diagnostic_count, 1);
    assert_int_equal(scene.diagnostics->place.line, 3);
    const char *message = scratch_text("%s", scene.diagnostics->message);
    scene_free(&scene);
    return message;
}

/* ---- Tests ---- */

static void a_glyph_keeps_its_shape_in_the_middle_of_a_small_margin(void **state) {
    const Ink ink = ink_of("H");
    const double scale = sqrt(ink.area / (400 * 700));
    assert_near(ink.width, 400 * scale, 1);
    assert_near(ink.height, 700 * scale, 1);
    assert_near(ink.mean_x, ink.image_width / 2, 0.05);
    assert_near(ink.mean_y, ink.image_height / 2, 0.05);
    assert_true(ink.height > 200 && ink.image_height < 1.3 * ink.height);
}

static void advances_kerning_and_lines_are_the_fonts_own(void **state) {
    const double scale = sqrt(ink_of("H").area / (400 * 700));
    assert_near(ink_of("H H").width, 1600 * scale, 1);
    assert_near(ink_of("éH").width, 1000 * scale, 1);
    const Ink kerned = ink_of("Hé");
    assert_near(kerned.width, 700 * scale, 1);
    assert_near(kerned.height, 900 * scale, 1);
    assert_near(kerned.area / (scale * scale), 400 * 700 + 200 * 500, 500);
    assert_near(ink_of("é").image_height, kerned.image_height, 0);
    const Ink lines = ink_of("HHH\\né");
    assert_near(lines.height, (700 + 1200 + 200) * scale, 1);
    assert_near(lines.mean_x, lines.image_width / 2, 0.05);
}

static void the_longest_text_shrinks_to_the_limit(void **state) {
    char text[LIMIT_PATTERN_CHARACTERS + 1] = "";
    const Ink ink = ink_of(memset(text, 'H', LIMIT_PATTERN_CHARACTERS));
    assert_near(ink.image_width, LIMIT_PATTERN_SIDE, 1);
    const double scale = ink.width / (600 * (LIMIT_PATTERN_CHARACTERS - 1) + 400);
    assert_near(ink.area / (scale * scale * 400 * 700), LIMIT_PATTERN_CHARACTERS, 2);
}

static void a_bad_font_or_a_character_that_it_lacks_is_an_error_on_its_line(void **state) {
    assert_contains(complaint_about("a.ttf", "HéЖ"), "it has no 'Ж' (U+0416)");
    assert_contains(complaint_about("gone.ttf", "H"), "no such file");
    assert_contains(complaint_about("a.ini", "H"), "not a TrueType or OpenType font");
    Table font = make_font();
    for (size_t size = 0; size < font.size; size++) {
        scratch_write_bytes(folder, "b.ttf", font.bytes, size);
        assert_contains(complaint_about("b.ttf", "H"), size ? "is cut off" : "is empty");
    }
    font.bytes[12] = 'x';
    const char *path = scratch_write_bytes(folder, "b.ttf", font.bytes, font.size);
    assert_contains(complaint_about("b.ttf", "H"), "damaged");
    assert_int_equal(truncate(path, LIMIT_FONT_BYTES + 1), 0);
    assert_contains(complaint_about("b.ttf", "H"), "the limit is 128 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glyph_keeps_its_shape_in_the_middle_of_a_small_margin),
        cmocka_unit_test(advances_kerning_and_lines_are_the_fonts_own),
        cmocka_unit_test(the_longest_text_shrinks_to_the_limit),
        cmocka_unit_test(a_bad_font_or_a_character_that_it_lacks_is_an_error_on_its_line),
    };
    return cmocka_run_group_tests(tests, save_font, NULL);
}
