/* Every source cut short, sources altered at random, and the fuzzer's inputs. A sanitizer build
 * adds leaks and stray reads to what is checked. */
#include "app/foreign.h"
#include "app/foreign_trial.h"

#include <stdlib.h>
#include <string.h>

#define SOURCES FIXTURES "/*.pex " FIXTURES "/*.plist " FIXTURES "/*.p"
#define FUZZ_INPUTS "tests/fuzz/inputs/pex/* tests/fuzz/inputs/plist/* tests/fuzz/inputs/p/*"

enum { ALTERATIONS = 40 };

/* The copy has no room to spare, so that a sanitizer sees a read past its end. */
static const char *fault_of(const char *bytes, size_t size) {
    const ImportOptions options = {.path = FIXTURES "/test.any", .files = mote_file_reader(NULL)};
    char *copy = malloc(size > 0 ? size : 1);
    assert_non_null(copy);
    const char *fault = foreign_trial(memcpy(copy, bytes, size), size, &options);
    free(copy);
    return fault;
}

static void a_source_may_be_cut_anywhere(void **state) {
    for (const char *const *path = scratch_glob(SOURCES); *path; path++) {
        size_t whole;
        const char *bytes = scratch_read(*path, &whole);
        for (size_t size = 0; size <= whole; size++) {
            const char *fault = fault_of(bytes, size);
            if (fault) fail_msg("%s, cut to %zu bytes: %s", *path, size, fault);
        }
    }
}

/* Most changes are to digits, since any other byte tends to end the conversion early. */
static void alter(char *bytes, size_t size, unsigned short seed[3]) {
    for (int i = 0; i < 8; i++) {
        char *digit = strpbrk(bytes + (size_t)nrand48(seed) % size, "0123456789");
        if (digit) *digit = "0123456789-"[nrand48(seed) % 11];
    }
    if (nrand48(seed) % 4 == 0) bytes[(size_t)nrand48(seed) % size] = (char)nrand48(seed);
}

static void a_source_may_be_altered_anywhere(void **state) {
    for (const char *const *path = scratch_glob(SOURCES " " FUZZ_INPUTS); *path; path++) {
        unsigned short seed[3] = {1, 2, 3};
        for (int round = 0; round < ALTERATIONS; round++) {
            size_t size;
            char *bytes = scratch_read(*path, &size);
            if (size > 0) alter(bytes, size, seed);
            const char *fault = fault_of(bytes, size);
            if (fault) fail_msg("%s, in round %d: %s\n%s", *path, round, fault, bytes);
        }
    }
}

static void what_the_fuzzer_found_stays_fixed(void **state) {
    for (const char *const *path = scratch_glob(FUZZ_INPUTS); *path; path++) {
        size_t size;
        const char *bytes = scratch_read(*path, &size);
        /* First as the fuzzer runs it, with no images to be found. */
        const char *fault = foreign_trial(bytes, size, &(ImportOptions){.path = "fuzzed"});
        if (!fault) fault = fault_of(bytes, size);
        if (fault) fail_msg("%s: %s", *path, fault);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_may_be_cut_anywhere),
        cmocka_unit_test(a_source_may_be_altered_anywhere),
        cmocka_unit_test(what_the_fuzzer_found_stays_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
