#include "render/picture/targets.h"

#include "render/picture/target_format.h"

/* Beyond this many samples, full floats would take more than 256 MiB. */
enum { MOST_FULL_FLOAT_SAMPLES = 1 << 24 };

/* Beyond this many pixels, the samples of a deep format would take more than 768 MiB. */
enum { MOST_MULTISAMPLED_PIXELS = 1 << 24 };

static GLenum wanted_format(const PictureNeeds *needs, int64_t samples) {
    const RenderLook *look = needs->look;
    if (look->overdraw) return GL_RGBA16F;
    if (look->hdr && look->precise && samples <= MOST_FULL_FLOAT_SAMPLES) return GL_RGBA32F;
    const bool is_deep = look->precise || needs->finishing;
    return target_format_choose(needs->batches,
                                (FormatRequest){look->hdr, is_deep, look->exposure});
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
                         const PixelArt *art) {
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
static bool wants_smooth_edges(const RenderLook *look) {
    return look->supersample <= 1 && !look->overdraw && !pixel_art_has_grid(&look->art);
}

bool targets_prepare(PictureTargets *targets, const RenderTarget *callers,
                     const PictureNeeds *needs) {
    if (!choose_final(targets, callers, &needs->look->art)) return false;
    const RenderTarget *final = &targets->final;
    const int scale = needs->look->supersample > 1 ? needs->look->supersample : 1;
    const int width = final->width * scale, height = final->height * scale;
    const int64_t pixels = (int64_t)width * height;
    const bool multisamples =
        needs->depth && wants_smooth_edges(needs->look) && pixels <= MOST_MULTISAMPLED_PIXELS;
    const GLenum format = choose_format(needs, targets->formats, pixels, multisamples);
    /* Samples resolve only into their own format, and a window's is not known. */
    targets->is_direct =
        format == GL_RGBA8 && !needs->finishing && (!needs->depth || final->format == format);
    if (!targets->is_direct && !target_resize(&targets->blended, width, height, format))
        return false;
    if (!needs->depth) {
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
    target_free(&targets->grid);
}

const RenderTarget *targets_flat(const PictureTargets *targets) {
    return targets->is_direct ? &targets->final : &targets->blended;
}

void targets_enlarge(const PictureTargets *targets, const PixelArt *art) {
    const RenderTarget *grid = &targets->grid, *enlarged = &targets->enlarged;
    const PixelArea area = pixel_art_area(art, enlarged->width, enlarged->height);
    const int bottom = enlarged->height - area.top - area.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, grid->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, enlarged->framebuffer);
    glBlitFramebuffer(0, 0, grid->width, grid->height, area.left, bottom, area.left + area.width,
                      bottom + area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
