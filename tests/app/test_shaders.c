/* The user's own GLSL when it is wrong, and what a save costs the driver. */
#include "app/studio.h"
#include "render/surfaces/programs/user_shader.h"

static const char good[] = "vec4 shade(Surface s) { return s.color; }\n";

static const char *folder_with(const char *shader) {
    const char *folder = scratch_folder();
    scratch_write(folder, "a.ini",
                  "[params]\nglow = 1\n[emitter a]\nburst = 1\nmesh = cube\nshader = a.glsl\n"
                  "[emitter b]\nextends = a\nalpha = $glow\n");
    scratch_write(folder, "a.glsl", shader);
    return folder;
}

static void a_mistake_has_the_users_own_file_and_line(void **state) {
    const char *const cases[][2] = {
        {"/* two\nlines */\nvec4 shade(Surface s) {\n    return $glow * s.colour;\n}\n",
         "a.glsl:4:"},
        {"#version 300 es\r\nvec4 shade(Surface s) {\r\n  return nothing;\r\n}\r\n", "a.glsl:3:"},
        {"vec4 shade(Surface s) {\n    return s.color\n}\n", "a.glsl:3:"},
        {"vec4 shade(Surface s) {\n    return s.color;\n", "a.glsl:2:"},
        {"\nvec3 shade(Surface s) { return s.normal; }\n", "a.glsl:2:"},
        {"vec4 shade(Surface s) { return s.color; }\nvec3 displace(Surface s) { return s.uv; }",
         "a.glsl:2:"},
        {"vec4 shade(vec2 uv) { return vec4(1.0); }\n", "a.ini:6:10:"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Outcome result = run_mote_in(folder_with(cases[i][0]), "check", "a.ini");
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(count_occurrences(result.err, "error: "), 1);
    }
    assert_contains(run_mote_in(folder_with(cases[0][0]), "check", "a.ini").err,
                    "$glow * s.colour");
    assert_status(run_mote_in(folder_with(good), "check", "--strict", "a.ini"), 0);
}

static void a_link_error_names_the_shader_and_its_cause(void **state) {
    const char *const cases[][2] = {
        {"#if 0\nvec3 displace(Surface s) { return s.normal; }\n#endif\n"
         "vec4 shade(Surface s) { return s.color; }\n",
         "hint: define vec3 displace(Surface s), or comment it out: an #if"},
        {"#if 0\nvec4 shade(Surface s) { return s.color; }\n#endif\n", "hint: define vec4 shade"},
        {"float shaded(float x);\nvec4 shade(Surface s) { return s.color * shaded(1.0); }\n",
         "shaded"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Outcome result = run_mote_in(folder_with(cases[i][0]), "check", "a.ini");
        assert_status(result, 1);
        assert_contains(result.err, "a.ini:6:10: error: cannot link 'a.glsl': ");
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(count_occurrences(result.err, "hint: "), i < 2);
    }
}

static void every_shader_is_compiled_once_the_rest_is_right(void **state) {
    const char *folder = folder_with("vec4 shade(Surface s) { return nothing; }\n");
    scratch_write(folder, "b.glsl", "\nvec4 shade(Surface s) { return s.colour; }\n");
    scratch_write(
        folder, "b.ini",
        "[emitter a]\nburst = 1\nshader = a.glsl\n[emitter b]\nburst = 1\nshader = b.glsl\n");
    const Outcome result = run_mote_in(folder, "check", "b.ini");
    assert_contains(result.err, "a.glsl:1:");
    assert_contains(result.err, "b.glsl:2:");
}

static void a_bad_shader_exports_nothing(void **state) {
    const char *folder = folder_with("vec4 shade(Surface s) { return 1; }\n");
    const Outcome result = run_mote_in(folder, "render", "a.ini", "-o", "a.png");
    assert_status(result, 1);
    assert_contains(result.err, "a.glsl:1:");
    assert_string_equal(scratch_list(folder), "a.glsl a.ini");
    assert_status(run_mote_in(folder, "dump", "a.ini"), 0);
}

static void check_says_when_it_has_no_opengl(void **state) {
    Launch how = {.words = WORDS(mote_path(), "check", "a.ini"),
                  .folder = folder_with(good),
                  .environment = WORDS("MESA_GL_VERSION_OVERRIDE=2.1", "MOTE_GL=core",
                                       "__EGL_VENDOR_LIBRARY_FILENAMES=none")};
    const Outcome result = run_launch(how);
    assert_status(result, 0);
    assert_contains(result.err, "a.ini:6:10: warning: no shader was checked");
    how.words = WORDS(mote_path(), "check", "--strict", "a.ini");
    assert_status(run_launch(how), 1);
    how.words = WORDS(mote_path(), "check", "--strict", "fire");
    assert_status(run_launch(how), 0);
}

static void each_drivers_log_is_understood(void **state) {
    const mote_shader shader = {.path = "a.glsl", .written = "one\n  two\nthree\n"};
    const char *const *logs = WORDS(
        "0:1(1): warning: idle\n0:2(3): error: no such name\n0:3(1): error: more\n",
        "0(2) : error C1008: no such name\n", "WARNING: 0:1: idle\nERROR: 0:2: no such name\n");
    for (; *logs; logs++) {
        ShaderError error;
        user_shader_read_log(&shader, *logs, &error);
        assert_string_equal(error.diagnostic.message, "no such name");
        assert_string_equal(error.diagnostic.place.text, "  two");
        assert_int_equal(error.diagnostic.place.line, 2);
        assert_int_equal(error.diagnostic.place.column, 3);
    }
}

static int compiles, uploads;
static PFNGLCOMPILESHADERPROC real_compile;
static PFNGLTEXIMAGE3DPROC real_upload;

static void count_compile(GLuint shader) {
    compiles++;
    real_compile(shader);
}

static void count_upload(GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height,
                         GLsizei depth, GLint border, GLenum format, GLenum type,
                         const void *data) {
    uploads += level == 0;
    real_upload(target, level, inner, width, height, depth, border, format, type, data);
}

static Image draw_with(int frequency, double number) {
    compiles = uploads = 0;
    return studio_draw("[params]\nglow = %2$g\n"
                       "[texture noise]\ntype = noise\nfrequency = %1$d, 4\ntile = %2$g, 1\n"
                       "scroll = %2$g, 0\nlevels = 0, %2$g\n" ONE("a") //
                       "mesh = torus\ntexture = noise\nmask = smoke\ndissolve = %2$g / 4\n"
                       "dissolve_edge = %2$g / 9\nalpha_over_v = 1, %2$g\nshader = a.glsl\n",
                       frequency, number);
}

static void new_numbers_compile_and_paint_nothing(void **state) {
    studio_write("a.glsl", "vec4 shade(Surface s) { return s.color * $glow; }");
    const Image first = draw_with(4, 0.5);
    real_compile = glad_glCompileShader;
    real_upload = glad_glTexImage3D;
    glad_glCompileShader = count_compile;
    glad_glTexImage3D = count_upload;
    assert_true(pixels_worst_difference(first, draw_with(4, 0.9)) > 10);
    assert_int_equal(compiles + uploads, 0);
    draw_with(5, 0.9);
    assert_int_equal(compiles, 0);
    assert_int_equal(uploads, 1);
    studio_write("a.glsl", "vec4 shade(Surface s) { return s.color + $glow; }");
    draw_with(5, 0.9);
    assert_int_equal(compiles, 2);
    assert_int_equal(uploads, 0);
    glad_glCompileShader = real_compile;
    glad_glTexImage3D = real_upload;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_has_the_users_own_file_and_line),
        cmocka_unit_test(a_link_error_names_the_shader_and_its_cause),
        cmocka_unit_test(every_shader_is_compiled_once_the_rest_is_right),
        cmocka_unit_test(a_bad_shader_exports_nothing),
        cmocka_unit_test(check_says_when_it_has_no_opengl),
        cmocka_unit_test(each_drivers_log_is_understood),
        cmocka_unit_test(new_numbers_compile_and_paint_nothing),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
