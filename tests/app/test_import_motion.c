/* Converted effects against the reference steppers: counts, and the distributions of position,
 * size, rotation and colour, at several times. */
#include "app/foreign.h"
#include "app/reference.h"

#include <string.h>

#define TOLERANCE 0.04
#define PARTICLES 12000
#define MOMENTS TIMES(310, 870, 1630)

static const char *differences(const char *source, const char *text, size_t particles) {
    return reference_compare((ReferenceTrial){.source = source,
                                              .converted = text,
                                              .milliseconds = MOMENTS,
                                              .particles = particles,
                                              .tolerance = TOLERANCE});
}

/* More particles are for what is drawn only once a cycle. */
static void assert_agrees_over(const char *source, size_t particles) {
    const Converted result = foreign_convert(source);
    assert_int_equal(result.status, MOTE_OK);
    const char *faults = differences(source, result.text, particles);
    if (*faults) fail_msg("%s%s", faults, result.text);
}

static void assert_agrees(const char *source) {
    assert_agrees_over(source, PARTICLES);
}

static void assert_all_containers_agree(const char *changes) {
    assert_agrees(foreign_plist(changes));
    assert_agrees(foreign_plist(scratch_text("%s yCoordFlipped=-1", changes)));
    assert_agrees(foreign_pex(changes));
    assert_agrees(foreign_pex(scratch_text("%s yCoordFlipped=1", changes)));
}

static void test_the_comparison_sees_small_faults(void **state) {
    static const char *const faults[][2] = {{"rate = 400", "rate = 370"},
                                            {"angle = 60", "angle = 64"},
                                            {"tangential_accel = 150", "tangential_accel = -150"},
                                            {"size_end = 30", "size_end = 28"},
                                            {"rotation_end = -90", "rotation_end = 90"},
                                            {"alpha_end = 0", "alpha_end = 0.1"}};
    const char *source =
        foreign_plist("speed=100 angle=60 angleVariance=10 tangentialAcceleration=150 "
                      "finishParticleSize=30 rotationEnd=90 finishColorAlpha=0");
    const char *text = foreign_convert(source).tight;
    assert_string_equal(differences(source, text, PARTICLES), "");
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_string_not_equal(
            differences(source, foreign_replaced(text, faults[i][0], faults[i][1]), PARTICLES), "");
    }
}

static void test_gravity_mode(void **state) {
    assert_all_containers_agree(
        "speed=40 speedVariance=90 angle=50 angleVariance=-25 gravityx=60 gravityy=-170 "
        "sourcePositionx=160 sourcePositionVariancex=30 sourcePositionVariancey=8");
}

static void test_radial_and_tangential_acceleration(void **state) {
    assert_all_containers_agree(
        "speed=120 angle=20 angleVariance=15 radialAcceleration=-140 radialAccelVariance=60 "
        "tangentialAcceleration=110 tangentialAccelVariance=30 sourcePositionVariancex=25");
}

static void test_radius_mode(void **state) {
    assert_all_containers_agree(
        "emitterType=1 angle=30 angleVariance=20 maxRadius=120 maxRadiusVariance=30 minRadius=20 "
        "minRadiusVariance=10 rotatePerSecond=100 rotatePerSecondVariance=40 speed=500 "
        "gravityy=900");
    assert_agrees(foreign_plist("emitterType=1 angle=70 minRadius=150 rotatePerSecond=-200"));
    assert_agrees(foreign_plist(
        "emitterType=1 maxRadius=80 maxRadiusVariance=40 minRadius=-1 rotatePerSecond=90"));
    assert_agrees(foreign_plist("emitterType=1 angleVariance=270 maxRadius=90 minRadius=60"));
    assert_agrees(
        foreign_pex("emitterType=1 angle=40 maxRadius=-90 minRadius=-10 rotatePerSecond=50"));
}

static void test_starts_and_ends_are_drawn_independently(void **state) {
    assert_all_containers_agree(
        "startParticleSize=30 startParticleSizeVariance=25 finishParticleSize=30 "
        "finishParticleSizeVariance=25 rotationStart=20 rotationStartVariance=40 rotationEnd=100 "
        "rotationEndVariance=40 startColorRed=0.5 startColorVarianceRed=0.5 finishColorRed=0.5 "
        "finishColorVarianceRed=0.5 startColorGreen=0.2 finishColorAlpha=0.3 "
        "finishColorVarianceAlpha=0.3");
}

static void test_cocos_clamps_at_birth(void **state) {
    assert_agrees(
        foreign_plist("startColorVarianceBlue=0.8 finishColorBlue=0 finishColorVarianceBlue=1 "
                      "startParticleSizeVariance=40 finishParticleSizeVariance=30"));
    assert_agrees(foreign_plist("startParticleSizeVariance=8 finishParticleSize=-1"));
}

static void test_designer_timing(void **state) {
    static const char *const cases[] = {"particleLifespan=0.4 particleLifespanVariance=1.2",
                                        "particleLifespanVariance=0.6 maxParticles=300.7",
                                        "duration=0.6"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *changes = scratch_text("speed=100 finishColorAlpha=0 %s", cases[i]);
        assert_agrees(foreign_plist(changes));
        assert_agrees(foreign_pex(changes));
    }
    assert_agrees(foreign_plist("speed=100 maxParticles=15 particleLifespan=3"));
}

static void test_a_lifespan_of_zero_fills_the_pool(void **state) {
    const char *changes =
        "speed=100 angleVariance=180 particleLifespan=0 particleLifespanVariance=2";
    assert_agrees(foreign_plist(changes));
    assert_agrees(foreign_pex(changes));
    assert_agrees(foreign_plist(scratch_text("%s duration=0.01", changes)));
    assert_agrees(foreign_plist(scratch_text("%s duration=0.5", changes)));
}

static void test_rotation_from_the_launch(void **state) {
    const char *changes =
        "rotationIsDir=1 speed=90 angle=45 angleVariance=60 gravityy=-300 rotationEnd=40";
    assert_agrees(foreign_plist(changes));
    assert_agrees(foreign_plist(scratch_text("%s yCoordFlipped=-1", changes)));
}

static void test_gdx_velocities(void **state) {
    assert_agrees(foreign_gdx(WORDS("Velocity: 10 30 100 250 / 0 1, 0.4 0.2, 0.8 0.6",
                                    "Angle: 80 100 20 160 / 0 1, 0.5 0, 1 0.3",
                                    "Wind: -60 -60 90 140 / 0 0, 0.5 1, 1 0",
                                    "Gravity: 20 50 -300 -200 relative / 0 0, 1 1")));
    assert_agrees(foreign_gdx(
        WORDS("Velocity: 0 0 50 200 / 0 1, 1 0", "Angle: 0 90 -200 -100 relative / 0 0, 1 1")));
    assert_agrees(foreign_gdx(WORDS("Velocity: 20 80 100 200 / 0 0.4", "Gravity: 0 0 -90 -90")));
    /* Without a velocity, wind and gravity do nothing. */
    assert_agrees(
        foreign_gdx(WORDS("Wind: 0 0 200 200", "Gravity: 0 0 200 200", "X Offset: 5 40 99 99")));
}

static void test_gdx_looks(void **state) {
    assert_agrees(foreign_gdx(WORDS("X Scale: 5 15 30 60 / 0 0, 0.3 1, 1 0.2",
                                    "Y Scale: 0 0 10 40 / 0 1, 0.7 0.1",
                                    "Rotation: 0 40 30 120 relative / 0 0, 1 1",
                                    "Tint: 0 1 0.9 0.2, 0.3 0.9 0.3 0, 0.8 0.1 0.1 0.5",
                                    "Transparency: 0.1 0.2 0.5 0.9 relative / 0 0, 0.2 1, 1 0")));
    assert_agrees(foreign_gdx(
        WORDS("X Scale: 20 40 -15 -5 relative / 0 0, 1 1", "Rotation: 10 10 70 70 / 0 0.5")));
    /* Keys that are late, out of order and past the end. */
    assert_agrees(foreign_gdx(WORDS("X Scale: 30 30 60 60 / 0.2 0.3, 0.6 1, 0.4 0, 1.5 1")));
}

static void test_gdx_alignment(void **state) {
    static const char *const cases[][3] = {
        {"Velocity: 0 0 -50 150", "Angle: 0 0 10 120", "Gravity: 0 0 -300 -300 / 0 0, 1 1"},
        {"Velocity: 0 0 90 90", "Angle: 0 0 30 30", "Rotation: 0 0 10 50"},
        {"Velocity: 0 0 90 90", "Angle: 0 40 90 170 / 0 0, 1 1", "Rotation: 0 0 30 30 / 0 0, 1 1"},
        {"Velocity: 0 0 90 90", "Angle: 0 40 90 170 / 0 0, 1 1", "Rotation: 0 0 30 30"},
        {"", "Angle: 0 0 10 120", "Rotation: 0 0 30 30"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_agrees(foreign_gdx(
            WORDS("Options: continuous aligned", cases[i][0], cases[i][1], cases[i][2])));
    }
}

static void test_gdx_shapes(void **state) {
    static const char *const shapes[] = {"line",
                                         "square",
                                         "ellipse false both",
                                         "ellipse true both",
                                         "ellipse true top",
                                         "ellipse true bottom"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const char *shape = scratch_text("Spawn Shape: %s", shapes[i]);
        assert_agrees(
            foreign_gdx(WORDS(shape, "Spawn Width: 0 0 200 200", "Spawn Height: 0 0 70 70",
                              "X Offset: -40 -10 0 0", "Y Offset: 25 25 0 0")));
        assert_agrees(foreign_gdx(WORDS(shape, "Spawn Width: 0 0 120 120 / 0 0.1, 0.6 1",
                                        "Spawn Height: 0 0 120 120 / 0 0.1, 0.6 1",
                                        "Velocity: 0 0 60 60 / 0 1, 1 0", "Angle: 0 0 45 45")));
    }
    assert_agrees(foreign_gdx(WORDS("Spawn Shape: line", "Spawn Height: 0 0 -90 -90")));
}

static void test_gdx_timing(void **state) {
    static const char *const cases[][3] = {
        {"Options:", "Delay: 200 200", "Duration: 600 600"},
        {"Delay: 200 200", "Duration: 400 400", "Life: 0 0 700 700 / 0 0.3, 1 1"},
        {"Emission: 100 100 600 600 / 0 0, 0.5 1, 1 0", "Duration: 700 700",
         "Life: 0 0 300 900 independent"},
        {"Count: 0 150", "Life: 0 0 500 1500 independent", ""},
        {"Count: 200 300", "Emission: 0 0 50 50", "Life: 0 0 500 1500 independent"},
        {"Count: 120 120", "Emission: 0 0 0 0", "Life: 0 0 700 700"},
        {"Duration: 0 0", "Emission: 50 50 300 300 / 0 1, 1 0.5", "Life: 0 0 400 1200"},
        {"Duration: 100 100", "Emission: 0 0 45 45 / 0 1, 1 0.5", ""},
        {"Duration: 700 700", "Emission: 0 0 300 300 / 0 1, 0.5 1, 0.51 0", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_agrees(foreign_gdx(WORDS("Velocity: 0 0 100 100", "Angle: 0 0 0 90", cases[i][0],
                                        cases[i][1], cases[i][2])));
    }
}

static void test_gdx_draws_once_a_cycle(void **state) {
    const char *source = foreign_gdx(WORDS("Velocity: 0 0 100 100", "Emission: 0 0 50 50",
                                           "Life: 0 0 300 1200", "Spawn Shape: ellipse false both",
                                           "Spawn Width: 0 0 20 90", "Spawn Height: 0 0 40 200"));
    assert_agrees_over(source, 4 * PARTICLES);
    assert_contains(foreign_convert(source).tight, "per_cycle = life, shape_scale\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_comparison_sees_small_faults),
        cmocka_unit_test(test_gravity_mode),
        cmocka_unit_test(test_radial_and_tangential_acceleration),
        cmocka_unit_test(test_radius_mode),
        cmocka_unit_test(test_starts_and_ends_are_drawn_independently),
        cmocka_unit_test(test_cocos_clamps_at_birth),
        cmocka_unit_test(test_designer_timing),
        cmocka_unit_test(test_a_lifespan_of_zero_fills_the_pool),
        cmocka_unit_test(test_rotation_from_the_launch),
        cmocka_unit_test(test_gdx_velocities),
        cmocka_unit_test(test_gdx_looks),
        cmocka_unit_test(test_gdx_alignment),
        cmocka_unit_test(test_gdx_shapes),
        cmocka_unit_test(test_gdx_timing),
        cmocka_unit_test(test_gdx_draws_once_a_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
