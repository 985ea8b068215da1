/* Writes a Particle Designer file's emitter: when its particles are born, and how they move. */
#include "app/import/designer/designer.h"

#include "app/import/common/ini.h"
#include "app/import/common/text.h"
#include "app/system/files/path.h"

/* Seconds. A first birth that is later than this is worth a line. */
#define NOTICEABLE_DELAY 0.02

/* Seconds. Starling raises a shorter lifespan to this, which refills the pool on every frame. */
#define SHORTEST_LIFESPAN 0.01

enum { SAME_AS_START = -1 };

static double number(const Designer *designer, DesignerKey key) {
    return designer->settings[key].number;
}

static size_t line_of(const Designer *designer, DesignerKey key) {
    return designer->settings[key].line;
}

/* A value, plus or minus its variance. */
static Interval varied(const Designer *designer, DesignerKey key) {
    return interval_around(number(designer, key), number(designer, key + 1));
}

/* Births a second, or infinity if every free place is filled on every frame. */
static double rate_of(const Designer *designer, double capacity) {
    const double stated = number(designer, DESIGNER_EMISSION_RATE);
    const double lifespan = number(designer, DESIGNER_LIFE);
    if (stated > 0) return fmin(stated, LIMIT_RATE);
    if (lifespan <= (designer->is_plist ? 0 : SHORTEST_LIFESPAN)) return INFINITY;
    const double rate = (designer->is_plist || capacity < 2 ? capacity : capacity - 1) / lifespan;
    return rate > LIMIT_RATE ? INFINITY : rate;
}

static double duration_of(const Designer *designer) {
    const DesignerSetting *duration = &designer->settings[DESIGNER_DURATION];
    if (duration->number < 0 || (!duration->line && !designer->is_plist)) return INFINITY;
    return duration->number < LIMIT_SHORTEST_CYCLE ? IMPORT_FRAME_SECONDS : duration->number;
}

static void write_rate(ImportJob *job, const Designer *designer, double capacity, double rate) {
    double duration = duration_of(designer);
    /* cocos2d saves up for its first birth; Starling, like mote, has it at once. */
    const double wait = designer->is_plist && 1 / rate > NOTICEABLE_DELAY ? 1 / rate : 0;
    if (wait > duration) {
        job_warn(job, line_of(designer, DESIGNER_DURATION),
                 "the duration is over before the first birth, so nothing is emitted");
        return;
    }
    ini_number_line(job, "rate", rate, INI_ALWAYS);
    ini_number_line(job, "delay", fmin(wait, LIMIT_NUMBER), 0);
    if (isfinite(duration)) {
        if (wait > 0) duration = (floor(duration * rate + 1e-6) - 0.5) / rate;
        ini_number_line(job, "duration", duration, INI_ALWAYS);
    }
    const double longest = fmin(varied(designer, DESIGNER_LIFE).high, duration);
    if (ini_rounded(rate) * ini_rounded(longest) > capacity + 1e-6) {
        ini_line(job, "max_particles", "%.0f", capacity);
    }
}

static void write_timing(ImportJob *job, const Designer *designer) {
    const double capacity = floor(number(designer, DESIGNER_MAX_PARTICLES));
    const double rate = rate_of(designer, capacity), duration = duration_of(designer);
    const Interval life = interval_within(varied(designer, DESIGNER_LIFE), 0, INFINITY);
    if (capacity < 1 || life.high == 0) {
        const bool empty = capacity < 1;
        job_warn(job, line_of(designer, empty ? DESIGNER_MAX_PARTICLES : DESIGNER_LIFE),
                 "%s is 0, so nothing is emitted", empty ? "maxParticles" : "the lifespan");
    } else if (isfinite(rate)) {
        write_rate(job, designer, capacity, rate);
    } else if (duration <= IMPORT_FRAME_SECONDS) {
        ini_line(job, "burst", "%.0f", capacity);
    } else {
        ini_line(job, "min_particles", "%.0f", capacity);
        if (isfinite(duration)) ini_number_line(job, "duration", duration, INI_ALWAYS);
    }
    ini_variance_line(job, "life", life, 1);
}

static bool y_points_down(const ImportJob *job, const Designer *designer) {
    if (job->options->y_axis != IMPORT_Y_AS_FILE) return job->options->y_axis == IMPORT_Y_DOWN;
    return !designer->is_plist && number(designer, DESIGNER_Y_FLIPPED) != 1;
}

static bool is_flipped(const ImportJob *job, const Designer *designer) {
    return designer->is_plist && number(designer, DESIGNER_Y_FLIPPED) == -1 &&
           job->options->y_axis == IMPORT_Y_AS_FILE;
}

/* Shifts the angles by whole turns, until their middle is from 0 to 360. */
static Interval within_turn(Interval angles) {
    return interval_plus(angles, -360 * floor(interval_middle(angles) / 360));
}

static bool is_whole_turns(Interval angles) {
    const double turns = interval_half_width(angles) / 180;
    return turns > 0.5 && fabs(turns - round(turns)) < 1e-4;
}

static void write_gravity_mode(ImportJob *job, const Designer *designer) {
    /* A mirror reverses turning. A flip negates all movement, so pulls become pushes. */
    const double mirror = y_points_down(job, designer) ? -1 : 1;
    const double flip = is_flipped(job, designer) ? -1 : 1;
    const double width = 2 * fabs(number(designer, DESIGNER_BOX_X));
    const double height = 2 * fabs(number(designer, DESIGNER_BOX_Y));
    if (ini_rounded(width) > 0 || ini_rounded(height) > 0) {
        ini_line(job, "shape", "box");
        ini_vector_line(job, "box_size", interval_of(width), interval_of(height));
    }
    const Interval speed = varied(designer, DESIGNER_SPEED);
    const Interval angle = interval_times(varied(designer, DESIGNER_ANGLE), mirror);
    if (!interval_is(speed, 0) && is_whole_turns(angle)) {
        ini_line(job, "angle", "0 .. 360");
    } else if (!interval_is(speed, 0)) {
        ini_variance_line(job, "angle", within_turn(interval_plus(angle, flip < 0 ? 180 : 0)),
                          INI_ALWAYS);
    }
    ini_variance_line(job, "speed", speed, 0);
    ini_vector_line(job, "gravity", interval_of(number(designer, DESIGNER_GRAVITY_X) * flip),
                    interval_of(number(designer, DESIGNER_GRAVITY_Y) * flip * mirror));
    ini_variance_line(job, "radial_accel", interval_times(varied(designer, DESIGNER_RADIAL), flip),
                      0);
    ini_variance_line(job, "tangential_accel",
                      interval_times(varied(designer, DESIGNER_TANGENTIAL), flip * mirror), 0);
}

/* cocos2d-x reads these three of a Particle Designer 2 file as integers. */
static Interval radius_mode_interval(const Designer *designer, DesignerKey key) {
    const bool truncated = designer->is_plist && line_of(designer, DESIGNER_CONFIG_NAME);
    const double value = number(designer, key);
    return interval_around(truncated ? trunc(value) : value, number(designer, key + 1));
}

static void write_arc(ImportJob *job, Interval angles) {
    if (is_whole_turns(angles)) return;
    if (interval_half_width(angles) < 180) {
        ini_range_line(job, "arc_start", within_turn(interval_of(angles.low)), 0);
        ini_number_line(job, "arc", angles.high - angles.low, 360);
    } else { /* the ends overlap, and that part gets more births */
        ini_variance_line(job, "arc_start", within_turn(angles), 0);
        ini_line(job, "arc", "0");
    }
}

static void write_radius_mode(ImportJob *job, const Designer *designer) {
    const double mirror = y_points_down(job, designer) || is_flipped(job, designer) ? -1 : 1;
    Interval start = radius_mode_interval(designer, DESIGNER_START_RADIUS);
    Interval end = radius_mode_interval(designer, DESIGNER_END_RADIUS);
    const bool keeps = designer->is_plist && number(designer, DESIGNER_END_RADIUS) == SAME_AS_START;
    if (keeps) end = start;
    double opposite = 180; /* a particle starts across the centre from its angle */
    if (start.high <= 0 && end.high <= 0 && start.low + end.low < 0) {
        start = interval_times(start, -1);
        end = interval_times(end, -1);
        opposite = 0;
    }
    if (start.low < 0 || end.low < 0) {
        job_warn(job,
                 line_of(designer, start.low < 0 ? DESIGNER_START_RADIUS : DESIGNER_END_RADIUS),
                 "a radius below 0 stops at the centre here, instead of passing through it");
    }
    ini_line(job, "shape", "disc");
    ini_line(job, "fill", "edge");
    ini_variance_line(job, "radius", interval_within(start, 0, INFINITY), INI_ALWAYS);
    if (!keeps) ini_end_line(job, "radius_end", start, interval_within(end, 0, INFINITY));
    write_arc(job,
              interval_times(interval_plus(varied(designer, DESIGNER_ANGLE), opposite), mirror));
    ini_variance_line(job, "orbit",
                      interval_times(radius_mode_interval(designer, DESIGNER_ORBIT), mirror), 0);
}

static void write_size(ImportJob *job, const Designer *designer) {
    const Interval start = interval_within(varied(designer, DESIGNER_START_SIZE), 0, INFINITY);
    const Interval end = interval_within(varied(designer, DESIGNER_END_SIZE), 0, INFINITY);
    ini_variance_line(job, "size", start, INI_ALWAYS);
    if (designer->is_plist && number(designer, DESIGNER_END_SIZE) == SAME_AS_START) return;
    ini_end_line(job, "size_end", start, end);
}

static void write_rotation(ImportJob *job, const Designer *designer) {
    /* Clockwise on the screen in the source, whichever way its y points. */
    const Interval start = interval_times(varied(designer, DESIGNER_START_ROTATION), -1);
    const Interval end = interval_times(varied(designer, DESIGNER_END_ROTATION), -1);
    const Interval speed = varied(designer, DESIGNER_SPEED);
    if (number(designer, DESIGNER_ROTATION_IS_DIRECTION) == 0 || interval_is(speed, 0)) {
        ini_variance_line(job, "rotation", start, 0);
        ini_end_line(job, "rotation_end", start, end);
        return;
    }
    if ((interval_varies(start) && interval_varies(end)) || (speed.low < 0 && speed.high > 0)) {
        job_warn(job, line_of(designer, DESIGNER_ROTATION_IS_DIRECTION),
                 "with rotationIsDir, the spread of rotations is approximate");
    }
    /* The source turns the texture's right side, not its top, to the launch velocity. */
    const bool backwards = (interval_middle(speed) < 0) != is_flipped(job, designer);
    ini_line(job, "facing", "launch");
    ini_line(job, "rotation", backwards ? "-90" : "90");
    ini_variance_line(job, "rotation_change", interval_sum(end, interval_times(start, -1)), 0);
}

void designer_convert(ImportJob *job) {
    Designer designer;
    if (!designer_read(job, &designer)) return;
    const char *file = text_base_name(job->options->path);
    const DesignerSetting *name = &designer.settings[DESIGNER_CONFIG_NAME];
    ini_section(job,
                name->line ? name->text : job_format(job, "%.*s", path_stem_length(file), file));
    write_timing(job, &designer);
    if (designer.is_radius_mode) {
        write_radius_mode(job, &designer);
    } else {
        write_gravity_mode(job, &designer);
    }
    write_size(job, &designer);
    write_rotation(job, &designer);
    designer_write_look(job, &designer);
}
