/* Writes each emitter of a libGDX file, and how its particles move and look. */
#include "app/import/gdx/gdx.h"

#include "app/import/common/ini.h"
#include "app/import/gdx/value.h"
#include "app/import/textures/texture.h"

static void write_signed(ImportJob *job, const GdxValue *value, const char *key, double fallback,
                         bool has_over_life) {
    gdx_write_over_life(job, value,
                        (GdxLifeKey){key, fallback, -INFINITY, INFINITY, has_over_life});
}

static void write_heading(ImportJob *job, const GdxEmitter *emitter) {
    if (gdx_launches_outward(emitter)) {
        ini_line(job, "direction", "outward");
    } else {
        write_signed(job, &emitter->angle, "angle", INI_ALWAYS, false);
    }
}

/* `aligned` adds the heading to the rotation, but only in the updates that set both. */
static bool follows_heading(const GdxEmitter *emitter) {
    if (!emitter->aligned) return false;
    if (emitter->angle.keyed) return emitter->velocity.active && emitter->rotation.keyed;
    return emitter->velocity.active || (emitter->rotation.active && !emitter->rotation.keyed);
}

static void write_motion(ImportJob *job, const GdxEmitter *emitter) {
    const bool moves = !gdx_value_is_zero(&emitter->velocity);
    const Interval headings = gdx_value_bounds(&emitter->angle);
    const bool one_heading = !interval_varies(headings) && !gdx_launches_outward(emitter);
    const bool faces = follows_heading(emitter) && !one_heading;
    if (moves || faces) write_heading(job, emitter);
    /* speed_over_life would scale the drift too. */
    if (moves) write_signed(job, &emitter->velocity, "speed", 0, false);
    if (emitter->velocity.active) {
        write_signed(job, &emitter->wind, "drift_x", 0, true);
        write_signed(job, &emitter->gravity, "drift_y", 0, true);
    }

    /* It is the texture's right side that libGDX turns to the heading, not its top. */
    const double turn = faces ? 90 : follows_heading(emitter) ? headings.low : 0;
    const GdxValue rotation = gdx_value_plus(emitter->rotation, turn);
    if (faces) ini_line(job, "facing", "launch");
    write_signed(job, &rotation, "rotation", 0, false);
}

static void write_extent(ImportJob *job, const GdxValue *scale, const char *key, double factor) {
    const Interval bounds = gdx_value_bounds(scale);
    if (bounds.low < 0) {
        job_warn(job, scale->line, "a %s below 0 mirrors the sprite in libGDX, but not here", key);
    }
    const GdxValue extent = gdx_value_times(*scale, interval_middle(bounds) < 0 ? -factor : factor);
    gdx_write_over_life(job, &extent, (GdxLifeKey){key, INI_ALWAYS, 0, INFINITY, true});
}

static TextureInfo write_sprite(ImportJob *job, const GdxEmitter *emitter) {
    const bool one_image = emitter->sprite_mode == GDX_SINGLE && emitter->image_count > 0;
    const TextureRequest request = {.names = emitter->images,
                                    .count = one_image ? 1 : emitter->image_count,
                                    .data = "",
                                    .line = emitter->images_line,
                                    .shared_scale = emitter->sprite_mode == GDX_ANIMATED,
                                    .free_height = emitter->y_scale.active,
                                    .opaque = emitter->premultiplied && emitter->additive};
    const TextureInfo texture = texture_write(job, &request);
    if (texture.cells > 1 && emitter->sprite_mode == GDX_RANDOM) {
        ini_line(job, "frame", "0 .. %zu", texture.cells - 1);
    } else if (texture.cells > 1) {
        ini_line(job, "frame_blend", "no");
    }
    write_extent(job, &emitter->x_scale, "size", texture.width_scale);
    if (emitter->y_scale.active) {
        write_extent(job, &emitter->y_scale, "height", texture.height_scale);
    } else {
        ini_number_line(job, "aspect", texture.aspect, 1);
    }
    return texture;
}

/* Gives the brightest component. */
static double write_tint(ImportJob *job, Polyline tint) {
    double brightest = 0;
    for (size_t i = 0; i < tint.count; i++) {
        const double *color = tint.keys[i].value;
        brightest = fmax(brightest, fmax(color[0], fmax(color[1], color[2])));
    }
    if (tint.count > 1) {
        ini_curve_line(job, "color_over_life", tint, INI_COLORS, 1);
    } else if (tint.count == 1) {
        const double *color = tint.keys[0].value;
        ini_color_line(job, "color",
                       (const Interval[]){interval_of(color[0]), interval_of(color[1]),
                                          interval_of(color[2])});
    }
    return brightest;
}

static void write_look(ImportJob *job, const GdxEmitter *emitter) {
    const TextureInfo texture = write_sprite(job, emitter);
    const double brightest = write_tint(job, emitter->tint);
    gdx_write_over_life(job, &emitter->transparency, (GdxLifeKey){"alpha", 1, 0, 1, true});
    mote_blend blend = emitter->additive ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA;
    /* The dot that stands in for a missing image is not premultiplied. */
    if (blend == MOTE_BLEND_ALPHA && emitter->premultiplied && texture.found) {
        blend = MOTE_BLEND_PREMULTIPLIED;
    }
    ini_blend_line(job, blend);
    texture_note_light(job, blend, brightest * texture.brightness);
}

void gdx_convert(ImportJob *job) {
    GdxFile file;
    GdxEmitter emitter;
    if (!gdx_open(job, &file)) return;
    if (job->options->y_axis == IMPORT_Y_DOWN) {
        job_warn(job, 0, "y always points up in a libGDX effect, so it is not turned over");
    }
    for (size_t count = 1; gdx_read(&file, &emitter); count++) {
        if (count > LIMIT_EMITTERS) {
            job_fail(job, emitter.delay.line, "", "there are more than the limit of %d emitters",
                     LIMIT_EMITTERS);
            return;
        }
        ini_section(job, emitter.name);
        GdxCycle cycle = gdx_write_timing(job, &emitter);
        gdx_write_shape(job, &emitter, &cycle);
        if (*cycle.drawn && cycle.repeat > 1) {
            job_warn(job, emitter.duration.line,
                     "%u short cycles are joined into one, so they share its draw of %s",
                     cycle.repeat, cycle.drawn);
        }
        if (*cycle.drawn) ini_line(job, "per_cycle", "%s", cycle.drawn);
        write_motion(job, &emitter);
        write_look(job, &emitter);
    }
}
