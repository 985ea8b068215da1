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

bool targets_prepare(PictureTargets *targets, const RenderTarget *final,
                     const PictureNeeds *needs) {
    const int scale = needs->look->supersample > 1 ? needs->look->supersample : 1;
    const int width = final->width * scale, height = final->height * scale;
    const int64_t pixels = (int64_t)width * height;
    /* A supersampled picture is smooth already, and the overdraw view counts whole fragments. */
    const bool multisamples =
        needs->depth && scale == 1 && !needs->look->overdraw && pixels <= MOST_MULTISAMPLED_PIXELS;
    const GLenum format = choose_format(needs, targets->formats, pixels, multisamples);
    targets->final = *final;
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
}

const RenderTarget *targets_flat(const PictureTargets *targets) {
    return targets->is_direct ? &targets->final : &targets->blended;
}
