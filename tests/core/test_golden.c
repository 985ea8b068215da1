/* Every built-in effect gives the same bits on every path. */
#include "core/playback.h"
#include "golden/golden.h"

static void hashes_hold(void **state) {
    assert_int_equal(golden_check(*state), 0);
}

int main(void) {
    struct CMUnitTest tests[sizeof golden_ways / sizeof *golden_ways];
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        tests[i] = (struct CMUnitTest){.name = golden_ways[i].name,
                                       .test_func = hashes_hold,
                                       .initial_state = (void *)&golden_ways[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
