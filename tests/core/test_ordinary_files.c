/* However a file was typed or saved, it reads as the clean one does. */
#include "core/loading.h"
#include "golden/digest.h"

#include <iconv.h>
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

static const char clean[] = "[effect]\nname = \"Fire; hot\"\n\n"
                            "[emitter flame] ; the café's\n"
                            "rate = 40.5\nlife = 0.6 .. 1.2\ngravity = 0, -1.5, 0\n"
                            "color_over_life = white, orange, #c02000\nshape = disc\n";

static uint64_t digest_of(const void *bytes, size_t size) {
    const Loaded result = load_bytes(bytes, size);
    expect_clean(result);
    mote_effect *effect;
    assert_ok(mote_effect_load("test.ini", &(mote_load_options){.text = bytes, .text_size = size},
                               &effect, NULL));
    mote_instance *instance = instance_of(effect, NULL);
    mote_effect_free(effect);
    assert_true(count_at(instance, 1, 0) > 20);
    return digest(instance);
}

static void expect_same(const void *bytes, size_t size) {
    assert_int_equal(digest_of(bytes, size), digest_of(clean, strlen(clean)));
}

static void every_way_of_typing_reads_alike(void **state) {
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", "\r\r\n"},
                                             {"\n", "  \t\n\n    "},
                                             {"\n", "\n# a remark = [x]\n"},
                                             {"\n", " # a remark\n"},
                                             {" = ", "="},
                                             {" = ", ": "},
                                             {" = ", "\t=\t"},
                                             {" ", "\u00A0"},
                                             {" ", "\u202F"},
                                             {"-", "−"},
                                             {"color", "colour"},
                                             {"rate", "RATE"},
                                             {"emitter ", " Emitter  "},
                                             {"disc", "DISC"},
                                             {"disc", "“disc”"},
                                             {"disc", "‘disc’ ; ‘quoted’"},
                                             {"flame", "\"flame\""},
                                             {"40.5", "'40.5';x"},
                                             {"orange, ", "orange, ; so\n\n  ; then\n  "},
                                             {"[effect]", "\uFEFF[effect]"},
                                             {"[emitter", "\uFEFF[emitter"},
                                             {"disc\n", "disc"},
                                             {"disc\n", "disc\n\x1a"}};
    EACH(i, changes) {
        const char *text = replaced(clean, changes[i][0], changes[i][1]);
        expect_same(text, strlen(text));
    }
}

static mote_file encoded(const char *text, const char *encoding) {
    iconv_t converter = iconv_open(encoding, "UTF-8");
    size_t left = strlen(text), room = 4 * left;
    char *start = scratch_memory(room), *out = start, *in = (char *)text;
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    return (mote_file){start, (size_t)(out - start), NULL};
}

static void every_encoding_reads_alike(void **state) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    EACH(i, encodings) {
        for (int has_mark = 0; has_mark < 2; has_mark++) {
            const char *text = replaced(replaced(clean, "\n", "\r\n"), "hot", "火🔥");
            const mote_file file =
                encoded(scratch_text("%s%s", has_mark ? "\uFEFF" : "", text), encodings[i]);
            expect_same(file.bytes, file.size);
            assert_string_equal(load_bytes(file.bytes, file.size).model->settings.name,
                                "Fire; 火🔥");
        }
    }
    const mote_file file =
        encoded(replaced(replaced(clean, "\"Fire; hot\"", "“é€”"), " ", "\u00A0"), "WINDOWS-1252");
    expect_same(file.bytes, file.size);
    assert_string_equal(load_bytes(file.bytes, file.size).model->settings.name, "é€");
}

/* inih by itself would split the lines, and cut the two names to one. */
static void long_lines_and_names_stay_whole(void **state) {
    const char *text = replaced(clean, " = ", scratch_text("%300s=%300s", "", ""));
    expect_same(text, strlen(text));
    text = replaced(clean, "the café's", scratch_text("%5000s", "life = 9"));
    expect_same(text, strlen(text));
    const char *name = repeated("n", 250);
    const Model *effect = clean_model(
        scratch_text("[params]\n%s = 7\n[emitter %s1]\nrate = $%s\n[emitter %s2]\nrate = 1", name,
                     name, name, name));
    assert_string_equal(effect->emitters[1].name, scratch_text("%s2", name));
    assert_near(effect->emitters[0].rate.least, 7, 0);
}

static void text_keeps_its_own_marks(void **state) {
    static const char *const names[][2] = {{"Bob’s fire", "Bob’s fire"},
                                           {"'Bob's' ; x", "Bob's"},
                                           {"No#1 = best: [x]", "No#1 = best: [x]"},
                                           {"\"a, \"", "a,"},
                                           {"\"a # b\" # c", "a # b"}};
    EACH(i, names) {
        const char *text = replaced(clean, "\"Fire; hot\"", names[i][0]);
        assert_string_equal(clean_model(text)->settings.name, names[i][1]);
    }
    assert_string_equal(clean_model("[emitter Пламя-2_火]\nrate = 1")->emitters->name,
                        "Пламя-2_火");
}

static void any_name_of_file_or_folder_will_do(void **state) {
    const char *folder = scratch_folder();
    scratch_write(folder, "мои эффекты/parts/火.INI",
                  "[emitter]\nrate = 1\ntexture = ..\\my art\\\\Bob’s.png");
    const Loaded result = load_file(
        scratch_write(folder, "мои эффекты/A B.INI", "[include i]\nfile = parts\\火.INI"));
    expect_clean(result);
    assert_string_equal(result.model->settings.name, "A B.INI");
    assert_string_equal(result.model->emitters->texture->path,
                        scratch_text("%s/мои эффекты/my art/Bob’s.png", folder));
}

static bool use_german(void) {
    if (setlocale(LC_ALL, "de_DE.UTF-8")) return true;
    const char *folder = scratch_folder();
    char *arguments[] = {
        "localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch_text("%s/de_DE", folder), NULL};
    pid_t child;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) != 0) return false;
    waitpid(child, NULL, 0);
    setenv("LOCPATH", folder, 1);
    return setlocale(LC_ALL, "de_DE") != NULL;
}

static void the_locale_has_no_say(void **state) {
    const uint64_t expected = digest_of(clean, strlen(clean));
    if (!use_german()) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_equal(digest_of(clean, strlen(clean)), expected);
    expect_error(load_text("[emitter]\nrate = -1 / 4"), "rate: -0.25 is out of range");
    expect_error(load_text("[emitter]\nrate = 1,5"), "write 1.5");
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_typing_reads_alike),
        cmocka_unit_test(every_encoding_reads_alike),
        cmocka_unit_test(long_lines_and_names_stay_whole),
        cmocka_unit_test(text_keeps_its_own_marks),
        cmocka_unit_test(any_name_of_file_or_folder_will_do),
        cmocka_unit_test(the_locale_has_no_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
