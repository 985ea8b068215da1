/* The attribute table's rows keep the promises that the code built from them relies on. */
#include "core/playback.h"
#include "plan/plan.h"

typedef struct Claims {
    int count, slots[2 * ATTRIBUTE_COUNT + 16];
} Claims;

static void claim(Claims *claims, int slot) {
    assert_int_not_equal(slot, 0);       /* a row has left it out */
    assert_true(slot > (int)SLOT_BURST); /* bursts take every slot from there down */
    for (int i = 0; i < claims->count; i++) {
        if (claims->slots[i] == slot) fail_msg("two values share the random slot %d", slot);
    }
    claims->slots[claims->count++] = slot;
}

static void no_two_values_share_a_slot(void **state) {
    const int others[] = {SLOT_SHAPE_POINT,  SLOT_CONE_DIRECTION,    SLOT_TUMBLE_AXIS,
                          SLOT_RATE,         SLOT_RATE_PER_DISTANCE, SLOT_DELAY,
                          SLOT_DURATION,     SLOT_LOOP_GAP,          SLOT_MIRROR,
                          SLOT_MESH,         SLOT_MAP_OFFSET,        SLOT_MAP_SCROLL,
                          SLOT_SHADER_RANDOM};
    Claims claims = {0};
    EACH(i, others) claim(&claims, others[i]);
    EACH(i, attribute_rules) {
        const AttributeRule *rule = &attribute_rules[i];
        if (i == ATTRIBUTE_DECAY) continue; /* an emitter has this or a life, never both */
        claim(&claims, rule->slot);
        if (rule->form == FORM_TRACK || rule->form == FORM_COLOR_TRACK)
            claim(&claims, rule->end_slot);
    }
}

/* A stream's fallback is its key's default, or every emitter would fill the stream. */
static void a_value_stream_is_there_only_when_its_key_is_given(void **state) {
    EACH(i, value_streams) {
        const mote_batch *plain = batches_at(play("[emitter]\nburst = 1"), 0.1);
        assert_null(stream_values(plain, i));
        const mote_batch *given =
            batches_at(play("[emitter]\nburst = 1\n%s = 0.375", value_streams[i].name), 0.1);
        assert_non_null(stream_values(given, i));
        assert_near(stream_values(given, i)[0], 0.375, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_values_share_a_slot),
        cmocka_unit_test(a_value_stream_is_there_only_when_its_key_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
