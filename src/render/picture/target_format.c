#include "render/picture/target_format.h"

#include "render/color.h"
#include "render/sprites/entries.h"

/* Emitters are judged apart, so that bright ones hide no faint one. Beyond this many, they share.
 */
enum { TALLIES = 64, SAMPLES_A_BATCH = 32 };

typedef struct FormatRequest {
    bool linear;    /* the picture holds linear light, which may pass 1 */
    bool is_deep;   /* it needs more than 8 bits, whatever is drawn */
    float exposure; /* multiplies all light */
} FormatRequest;

typedef struct FormatLimit {
    GLenum format;
    float faintest;    /* the weakest layer that it adds to within a few hundredths */
    float most_layers; /* so few fainter ones cannot be more than a few levels off in all */
} FormatLimit;

/* Each layer may be half a step off. Leaving 8 bits costs a whole pass, so they are allowed the
 * most. Some GPUs round half floats down rather than to the nearest, so their step counts double.
 */
static const FormatLimit bytes = {GL_RGBA8, 1.0F / 16, 10}, shorts = {GL_RGBA16, 1.0F / 512, 1000},
                         halves = {GL_RGBA16F, 1.0F / 64, 32};

/* The most that a sprite or a ribbon segment changes a pixel by. */
static float strength_of(const mote_batch *batch, size_t i, const FormatRequest *request) {
    const mote_vertex *corner = batch->corners ? &batch->corners[4 * i] : NULL;
    const mote_color color = corner ? corner->color : entry_color(batch, i);
    if (batch->blend == MOTE_BLEND_ALPHA || batch->blend == MOTE_BLEND_PREMULTIPLIED)
        return color.alpha;
    if (batch->blend == MOTE_BLEND_MULTIPLY && batch->texture) return color.alpha;
    if (batch->blend == MOTE_BLEND_MULTIPLY)
        return color.alpha * (1 - fminf(color.red, fminf(color.green, color.blue)));
    const float intensity = corner ? corner->intensity : batch->intensity ? batch->intensity[i] : 1;
    const float brightest = fmaxf(color.red, fmaxf(color.green, color.blue));
    return (request->linear ? color_to_linear(brightest) : brightest) * color.alpha * intensity *
           request->exposure;
}

typedef struct Tally {
    float all, faint; /* counts of entries */
} Tally;

static void tally_batch(Tally *tally, const mote_batch *batch, const FormatRequest *request,
                        float faintest) {
    const size_t samples = batch->count < SAMPLES_A_BATCH ? batch->count : SAMPLES_A_BATCH;
    for (size_t k = 0; k < samples; k++) {
        const float strength =
            strength_of(batch, (2 * k + 1) * batch->count / (2 * samples), request);
        const float stands_for = (float)batch->count / (float)samples;
        tally->all += stands_for;
        if (strength > 0 && strength < faintest) tally->faint += stands_for;
    }
}

/* The last of a fade is always faint, so only an emitter that is mostly faint counts. */
static bool holds(const FormatLimit *limit, const mote_batch *batches,
                  const FormatRequest *request) {
    Tally tallies[TALLIES] = {{0}};
    for (const mote_batch *batch = batches; batch; batch = batch->next) {
        const size_t kind = 2 * batch->emitter + (batch->corners != NULL);
        tally_batch(&tallies[kind % TALLIES], batch, request, limit->faintest);
    }
    float layers = 0;
    for (const Tally *tally = tallies; tally < tallies + TALLIES; tally++)
        if (tally->faint >= tally->all / 2) layers += tally->faint;
    return layers <= limit->most_layers;
}

static GLenum format_for_effect(const mote_batch *batches, FormatRequest request) {
    if (!request.linear && !request.is_deep && holds(&bytes, batches, &request))
        return bytes.format;
    const FormatLimit *deep = request.linear ? &halves : &shorts;
    return holds(deep, batches, &request) ? deep->format : GL_RGBA32F;
}

/* Each effect is judged alone, since they need not lie over one another. */
GLenum target_format_choose(const EffectBatches *effects, size_t count, bool linear, bool is_deep) {
    GLenum chosen = format_for_effect(NULL, (FormatRequest){linear, is_deep, 1});
    for (size_t i = 0; i < count && chosen != GL_RGBA32F; i++) {
        chosen = format_for_effect(
            effects[i].first, (FormatRequest){linear, chosen != GL_RGBA8, effects[i].exposure});
    }
    return chosen;
}

GLenum target_format_available(GLenum format, bool linear, GlFormats formats) {
    if (format == GL_RGBA8 || (format == GL_RGBA16 && formats.has_shorts)) return format;
    if (format != GL_RGBA16F && formats.has_floats) return GL_RGBA32F;
    if (!linear && formats.has_shorts) return GL_RGBA16;
    if (formats.has_halves) return GL_RGBA16F;
    /* Light then stops at white, but its dark tones are kept. */
    return linear ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}
