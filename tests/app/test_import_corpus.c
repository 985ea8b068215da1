/* Other people's effects, if ../shared/corpus is there: each imports, checks, draws something, and
 * agrees with its reference stepper. */
#include "app/foreign.h"
#include "app/reference.h"

#include <glob.h>
#include <string.h>

#define CORPUS "../shared/corpus"

static const char *faults_of(const char *path, const char *out) {
    const char *source = scratch_read(path, NULL);
    const Outcome imported = run_mote("import", path, "-o", out);
    const Outcome checked = run_mote("check", out);
    if (imported.status || checked.status) return scratch_text("%s%s", imported.err, checked.err);
    if (strstr(imported.err, "nothing is emitted"))
        return strstr(source, "\nmax: 0\n") ? "" : imported.err;
    if (strstr(checked.err, "warning")) return checked.err;

    const char *text = scratch_read(out, NULL);

    return reference_compare((ReferenceTrial){
        .source = source,
        .converted = text,
        .milliseconds = TIMES(170, 630, 1450),
        .particles = 8000,
        .tolerance = strstr(imported.err, "approximate") ? 0.3 : 0.05,
        .skips_color = strstr(imported.err, "a colour can be drawn outside") != NULL,
        .skips_height = strstr(text, "\naspect") != NULL});
}

static void check_all(const char *pattern) {
    glob_t found;
    if (!scratch_exists(CORPUS)) skip();
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    const char *folder = scratch_folder();
    size_t failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *faults = faults_of(found.gl_pathv[i], scratch_text("%s/%zu.ini", folder, i));
        if (*faults) print_error("%s:\n%s", found.gl_pathv[i], faults);
        failures += *faults != '\0';
    }
    globfree(&found);
    assert_int_equal(failures, 0);
}

static void test_pex_files(void **state) {
    check_all(CORPUS "/pex/*/*.pex");
}

static void test_plist_files(void **state) {
    check_all(CORPUS "/plist/*/*.plist");
}

static void test_gdx_files(void **state) {
    check_all(CORPUS "/libgdx/*/*.p");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pex_files),
        cmocka_unit_test(test_plist_files),
        cmocka_unit_test(test_gdx_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
