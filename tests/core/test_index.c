/* The index that tools see: its sections, keys, names and literal parts, with their places. */
#include "core/loading.h"
#include "effect/index/index.h"

#include <stdio.h>
#include <stdlib.h>

static const EffectIndex *index_of_bytes(const char *text, size_t size) {
    const mote_load_options options = {lasting_allocator(), .text = text, .text_size = size};
    const EffectIndex *index = index_create("test.ini", &options);
    assert_non_null(index);
    return index;
}

static const EffectIndex *index_of(const char *text) {
    return index_of_bytes(text, strlen(text));
}

static void expect_text(Span span, const char *text) {
    assert_int_equal(span_length(span), strlen(text));
    assert_memory_equal(index_written(span), text, strlen(text));
}

static const IndexValue *value_of(const char *line) {
    static char text[256];
    snprintf(text, sizeof text, "[emitter]\n%s\n[params]\nheat = 2\n", line);
    return &index_of(text)->files->sections->keys[0]->value;
}

static void sections_have_their_own_and_inherited_keys(void **state) {
    const IndexFile *file = index_of("[template jet] ; fast\nspeed = 6\nsize = 1\n\n"
                                     "[ emitter left ]\nextends = jet\nsize = 2 ; big\n\n"
                                     "[nonsense]\nrate = 3\n")
                                ->files;
    assert_int_equal(file->section_count, 2);
    const IndexSection *jet = &file->sections[0], *left = &file->sections[1];
    assert_ptr_equal(left->base, jet);
    expect_text(left->name_text, "left");
    expect_text(left->whole, "[ emitter left ]\nextends = jet\nsize = 2");
    assert_int_equal(left->own_count, 2);
    assert_int_equal(left->key_count, 3);
    assert_ptr_equal(index_key(left, KEY_SPEED)->owner, jet);
    expect_text(index_key(left, KEY_SIZE)->value.text, "2");
    assert_int_equal(file->line_count, 8);
    assert_ptr_equal(index_section_at(file, index_offset(left->whole)), left);
    assert_ptr_equal(index_section_at(file, index_offset(left->whole) - 1), jet);
    assert_null(index_section_at(file, file->source->size));
}

static void numbers_have_their_signs_and_roles(void **state) {
    const IndexValue *value = value_of("spin = -1.5 .. 2 @ 3 | 5 +- 1");
    const char *texts[] = {"-1.5", "2", "3", "5", "1"};
    const NumberRole roles[] = {NUMBER_PLAIN, NUMBER_FAR_END, NUMBER_WEIGHT, NUMBER_PLAIN,
                                NUMBER_REACH};
    assert_int_equal(value->number_count, 5);
    for (size_t i = 0; i < 5; i++) {
        expect_text(value->numbers[i].text, texts[i]);
        assert_true(value->numbers[i].value == strtod(texts[i], NULL));
        assert_int_equal(value->numbers[i].role, roles[i]);
    }
    assert_false(value->has_expression);
    assert_true(value_of("spin = 1 + 2")->has_expression);
    assert_true(value_of("spin = -(2)")->has_expression);
    assert_true(value_of("spin = $heat")->has_expression);
    assert_int_equal(value_of("pivot = top")->number_count, 0);
}

static void gradients_have_their_keys_and_colours(void **state) {
    const IndexValue *value = value_of("color_over_life = smooth 0: red, 0.25: #00f8, ; blue\n"
                                       "  0.5: rgb(0, 255, 0), 0.75: (1, 1, 0), 1: (1 / 2, 0, 0)");
    const char *texts[] = {"red", "#00f8", "rgb(0, 255, 0)", "(1, 1, 0)"};
    assert_int_equal(value->style, CURVE_SMOOTH);
    assert_int_equal(value->key_count, 5);
    assert_int_equal(value->color_count, 4);
    for (size_t i = 0; i < 4; i++) {
        expect_text(value->colors[i].text, texts[i]);
        expect_text(value->keys[i].text, texts[i]);
        assert_int_equal(value->colors[i].notation, i);
        assert_true(value->keys[i].key.at == (double)i / 4);
    }
    expect_text(value->keys[1].position, "0.25");
    assert_true(value->colors[1].value[3] == 0x88 / 255.0);
    assert_true(curve_value(value->curve, 1, 0.5) == 1);
    assert_int_equal(value_of("color = 1, 0.5, 0")->colors->notation, NOTATION_BARE);
    assert_int_equal(value_of("color = 0 .. 1, 0.5, 0")->color_count, 0);
}

static void three_numbers_are_a_colour_unless_used_as_a_vector(void **state) {
    const IndexParameter *parameters =
        index_of("[params]\ntint = 1, 0.5, 0\naim = 0, 1, 0\nk = 2 in 0 .. 4\n"
                 "[emitter]\nrate = oops\ncolor = $tint\ndirection = $aim\n")
            ->files->parameters;
    assert_int_equal(parameters[0].value.color_count, 1);
    assert_false(parameters[1].is_color);
    assert_int_equal(parameters[1].value.number_count, 3);
    expect_text(parameters[2].range_text, "in 0 .. 4");
    assert_true(parameters[2].quantity.value[0] == 2 && parameters[2].range.high == 4);
}

static void uses_lead_to_what_they_name(void **state) {
    const EffectIndex *index = index_of("[params]\nk = 2\n[emitter a]\nnonsense = $k.x + $no\n"
                                        "parent = a\ntexture = art/b.png\n"
                                        "[include left]\nfile = fire\n$heat = 1\n");
    const IndexUse *uses = index->uses;
    expect_text(uses[0].text, "k");
    assert_ptr_equal(uses[0].parameter, index->files->parameters);
    assert_null(uses[1].parameter);
    assert_ptr_equal(uses[2].section, &index->files->sections[1]);
    assert_ptr_equal(uses[3].parameter->file, &index->files[1]);
    assert_string_equal(uses[4].path, "art/b.png");
    assert_string_equal(uses[5].path, "builtin:effects/fire.ini");
}

static void emitters_are_those_of_the_effect(void **state) {
    const char text[] = "[include a]\nfile = fire\n[emitter b]\nrate = 1\n[include c]\nfile = fire";
    const EffectIndex *index = index_of(text);
    const mote_load_options options = {.text = text, .text_size = strlen(text), .surfaces = true};
    mote_effect *effect;
    assert_int_equal(mote_effect_load("test.ini", &options, &effect, NULL), MOTE_OK);
    for (size_t i = 0; i < index->emitter_count; i++)
        assert_string_equal(index->emitters[i].name, mote_effect_emitter(effect, i));
    assert_null(mote_effect_emitter(effect, index->emitter_count));
    mote_effect_free(effect);
}

static void spans_are_found_in_the_saved_bytes(void **state) {
    const char text[] = "\xEF\xBB\xBF[emitter]\r\nsize_over_life = 1, ; \xC3\xA9\r\n  0\r\n";
    const Span span = index_of(text)->files->sections->keys[0]->value.text;
    mote_byte_range range;
    assert_true(index_find_bytes(span, text, strlen(text), &range));
    assert_int_equal(range.offset, strchr(text, '1') - text);
    assert_int_equal(range.offset + range.size, strlen(text) - 2);
}

static void every_cut_of_a_file_has_an_index(void **state) {
    const mote_builtin *fire = mote_builtin_find(MOTE_BUILTIN_EFFECT, "fire");
    for (size_t size = 0; size <= fire->size; size += 3) {
        const mote_load_options options = {.text = fire->bytes, .text_size = size};
        EffectIndex *index = index_create("test.ini", &options);
        assert_int_equal(index->file_count, 1);
        for (size_t i = 0; i < index->use_count; i++)
            assert_true(index_offset(index->uses[i].text) < size);
        index_free(index);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_have_their_own_and_inherited_keys),
        cmocka_unit_test(numbers_have_their_signs_and_roles),
        cmocka_unit_test(gradients_have_their_keys_and_colours),
        cmocka_unit_test(three_numbers_are_a_colour_unless_used_as_a_vector),
        cmocka_unit_test(uses_lead_to_what_they_name),
        cmocka_unit_test(emitters_are_those_of_the_effect),
        cmocka_unit_test(spans_are_found_in_the_saved_bytes),
        cmocka_unit_test(every_cut_of_a_file_has_an_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
