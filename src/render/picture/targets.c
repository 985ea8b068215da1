#include "render/picture/targets.h"

#include "render/picture/target_format.h"

/* Beyond this many samples, full floats would take more than 256 MiB. */
enum { MOST_FULL_FLOAT_SAMPLES = 1 << 24 };

/* Beyond this many pixels, the samples of a deep format would take more than 768 MiB. */
enum { MOST_MULTISAMPLED_PIXELS = 1 << 24 };

static GLenum wanted_format(const PictureNeeds *needs, int64_t samples) {
    const mote_gl_look *look = needs->look;
    if (look->overdraw) return GL_RGBA16F;
    if (look->hdr && look->precise && samples <= MOST_FULL_FLOAT_SAMPLES) return GL_RGBA32F;
    const bool is_deep = look->precise || needs->finishing;
    return target_format_choose(needs->effects, needs->effect_count, look->hdr, is_deep);
}

/* Where the driver cannot have both, smooth edges count for more than full floats. */
static GLenum choose_format(const PictureNeeds *needs, GlFormats formats, int64_t pixels,
                            bool multisamples) {
    if (formats.has_floats && multisamples)
        formats.has_floats = depth_target_can_multisample(GL_RGBA32F);
    const GLenum wanted = wanted_format(needs, pixels * (multisamples ? DEPTH_TARGET_SAMPLES : 1));
    return target_format_available(wanted, needs->look->hdr || needs->look->overdraw, formats);
}

static bool choose_final(PictureTargets *targets, const RenderTarget *callers,
                         const PictureNeeds *needs) {
    const mote_gl_pixel_art *art = &needs->look->art;
    targets->final = targets->enlarged = *callers;
    if (!pixel_art_has_grid(art)) {
        target_free(&targets->grid);
        return true;
    }
    const bool fits = target_resize(&targets->grid, art->width, art->height, GL_RGBA8);
    targets->final = targets->grid;
    return fits;
}

/* A supersampled picture is smooth already, and the overdraw view counts whole fragments. */
static bool wants_smooth_edges(const mote_gl_look *look) {
    return look->supersample <= 1 && !look->overdraw && !pixel_art_has_grid(&look->art);
}

/* Samples resolve only into their own format and place, and the host's depth is never written. */
static bool can_be_direct(const PictureNeeds *needs, const RenderTarget *final) {
    if (needs->finishing || final->format == GL_SRGB8_ALPHA8) return false;
    if (!needs->look->has_solids)
        return !needs->host_depth || !pixel_art_has_grid(&needs->look->art);
    return needs->look->backdrop != MOTE_GL_BACKDROP_HOST && final->format == GL_RGBA8 &&
           final->framebuffer != 0 && final->left == 0 && final->bottom == 0 &&
           needs->has_plain_pixels;
}

bool targets_prepare(PictureTargets *targets, const RenderTarget *callers,
                     const PictureNeeds *needs) {
    if (!choose_final(targets, callers, needs)) return false;
    const RenderTarget *final = &targets->final;
    const int scale = needs->look->supersample > 1 ? needs->look->supersample : 1;
    const int width = final->width * scale, height = final->height * scale;
    const int64_t pixels = (int64_t)width * height;
    const bool multisamples = needs->look->has_solids && needs->multisamples &&
                              wants_smooth_edges(needs->look) && pixels <= MOST_MULTISAMPLED_PIXELS;
    const GLenum format = choose_format(needs, targets->formats, pixels, multisamples);
    targets->is_direct = format == GL_RGBA8 && can_be_direct(needs, final);
    if (!targets->is_direct && !target_resize(&targets->blended, width, height, format))
        return false;
    const bool needs_under =
        needs->look->backdrop == MOTE_GL_BACKDROP_HOST && needs->look->bloom > 0;
    if (needs_under && !target_resize(&targets->under, width, height, format)) return false;
    if (!needs->look->has_solids && (!needs->host_depth || targets->is_direct)) {
        depth_target_free(&targets->deep);
        target_bind(targets_flat(targets));
        return true;
    }
    if (!depth_target_resize(&targets->deep, targets_flat(targets),
                             multisamples && depth_target_can_multisample(format)))
        return false;
    depth_target_clear(&targets->deep);
    return true;
}

void targets_free(PictureTargets *targets) {
    depth_target_free(&targets->deep);
    target_free(&targets->blended);
    target_free(&targets->under);
    target_free(&targets->grid);
}

const RenderTarget *targets_flat(const PictureTargets *targets) {
    return targets->is_direct ? &targets->final : &targets->blended;
}

const RenderTarget *targets_first(const PictureTargets *targets) {
    return targets->deep.color.framebuffer ? &targets->deep.color : targets_flat(targets);
}
