/* Hints are given for likely slips, and not for other words that happen to be spelt alike. */
#include "core/loading.h"

#include "base/spelling.h"

#include <string.h>

static const char *nearest_key(const char *typed) {
    Spelling search = spelling_start(typed, strlen(typed));
    for (size_t i = 0; mote_key_at(i); i++) {
        if (strcmp(mote_key_at(i)->section, "emitter") == 0)
            spelling_offer(&search, mote_key_at(i)->name);
    }
    return search.nearest ? search.nearest : "";
}

static bool suggests(const char *typed, const char *meant) {
    Spelling search = spelling_start(typed, strlen(typed));
    spelling_offer(&search, meant);
    return search.nearest != NULL;
}

static void any_swapped_dropped_or_doubled_letter_of_a_key_is_forgiven(void **state) {
    for (size_t index = 0; mote_key_at(index); index++) {
        const char *key = mote_key_at(index)->name;
        for (int i = 0; key[i]; i++) {
            assert_true(suggests(scratch_text("%.*s%s", i + 1, key, key + i), key));
            if (i == 0) continue;
            /* One letter of two is too little to go by. */
            assert_int_equal(suggests(scratch_text("%.*s%s", i, key, key + i + 1), key),
                             strlen(key) > 2);
            char *swapped = scratch_text("%s", key);
            swapped[i] = key[i - 1];
            swapped[i - 1] = key[i];
            assert_true(suggests(swapped, key));
        }
    }
}

static void typos_find_their_word(void **state) {
    static const char *const keys[][2] = {{"ratr", "rate"},
                                          {"sise", "size"},
                                          {"lufe", "life"},
                                          {"drah", "drag"},
                                          {"spdead", "spread"},
                                          {"ahlpa", "alpha"},
                                          {"hieght", "height"},
                                          {"heigth", "height"},
                                          {"raduis", "radius"},
                                          {"ravity", "gravity"},
                                          {"velosity", "velocity"},
                                          {"sizes", "size"},
                                          {"maxParticles", "max_particles"},
                                          {"colour_over_lief", "color_over_life"},
                                          {"tangental_acel", "tangential_accel"}};
    EACH(i, keys) assert_string_equal(nearest_key(keys[i][0]), keys[i][1]);
    static const char *const words[][2] = {{"colour", "color"},    {"centre", "center"},
                                           {"grey", "gray"},       {"disk", "disc"},
                                           {"fuschia", "fuchsia"}, {"-size", "--size"},
                                           {"jet3", "jet1"},       {"turbulance", "turbulence"}};
    EACH(i, words) assert_true(suggests(words[i][0], words[i][1]));
}

static void other_words_get_no_hint(void **state) {
    static const char *const words[] = {"light", "loft",   "weight", "right", "shake", "flame",
                                        "laser", "mass",   "time",   "line",  "side",  "fade",
                                        "scale", "shadow", "smooth", "train", "date",  "sound",
                                        "mess",  "model",  "depth",  "order", "slow"};
    EACH(i, words) assert_string_equal(nearest_key(words[i]), "");
    assert_false(suggests("--fast", "--fps"));
    assert_false(suggests("--out", "--fit"));
    assert_false(suggests("b", "a"));
    assert_false(suggests("", "a"));
}

static void keys_keywords_names_and_colours_share_the_rule(void **state) {
    static const char *const lines[] = {"weight = 1",
                                        "shadow = 1",
                                        "shape = fox",
                                        "color = bold",
                                        "texture = king",
                                        "forces = kind\n[force wind]\ntype = vortex",
                                        "size = $meat\n[params]\nheat = 1"};
    EACH(i, lines) {
        const Loaded result = load_text(scratch_text("[emitter a]\nrate = 1\n%s", lines[i]));
        assert_int_equal(result.errors, 1);
        if (strstr(result.said, "did you mean")) fail_msg("%s", result.said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_swapped_dropped_or_doubled_letter_of_a_key_is_forgiven),
        cmocka_unit_test(typos_find_their_word),
        cmocka_unit_test(other_words_get_no_hint),
        cmocka_unit_test(keys_keywords_names_and_colours_share_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
