/* A picture that needs no finishing goes straight into the host's framebuffer. Any other is blended
 * in a target of our own, over a backdrop or a copy of the host's picture. Pixel art over the
 * host's picture is drawn transparent, so that only the effect is held to its grid and its palette.
 */
#include "render/renderer.h"

#include "render/painter/host_target.h"
#include "render/picture/backdrop.h"
#include "render/picture/finish.h"

#include <stdlib.h>

/* What a pixel of the target costs apart from the sprites, against one of a plain sprite. */
static const double direct_pixel_work = 1, finished_pixel_work = 12, sampled_pixel_work = 6,
                    palette_color_work = 0.5;

/* A game's frame may have a picture of each kind, and none should take another's framebuffers. */
typedef enum PictureKind { PICTURE_CLASSIC, PICTURE_HDR, PICTURE_GRID, PICTURE_KINDS } PictureKind;

struct Renderer {
    Painter *painter;
    Finisher finisher;
    HostPicture host_picture;
    PictureTargets kept_targets[PICTURE_KINDS];
    GLuint empty_array;

    /* The picture under way. */
    PictureTargets *targets; /* null if the painter draws all of it */
    mote_gl_look look;       /* as it is drawn */
    bool is_over_host;
    PixelArea area; /* where its grid goes */
};

Renderer *renderer_create(void) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) renderer->painter = painter_create();
    if (!renderer || !renderer->painter) {
        free(renderer);
        return NULL;
    }
    const GlFormats formats = gl_formats();
    for (PictureKind kind = 0; kind < PICTURE_KINDS; kind++)
        renderer->kept_targets[kind].formats = formats;
    finisher_create(&renderer->finisher, formats);
    renderer->host_picture = host_picture_create();
    glGenVertexArrays(1, &renderer->empty_array);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) return;
    painter_free(renderer->painter);
    finisher_free(&renderer->finisher);
    host_picture_free(&renderer->host_picture);
    for (PictureKind kind = 0; kind < PICTURE_KINDS; kind++)
        targets_free(&renderer->kept_targets[kind]);
    glDeleteVertexArrays(1, &renderer->empty_array);
    free(renderer);
}

TextureStore *renderer_textures(Renderer *renderer) {
    return painter_textures(renderer->painter);
}

/* ---- Beginning ------------------------------------------------------------------------------- */

/* Gives the look a grid that covers the viewport from its lower left corner, and perhaps more. */
static void spread_grid(Renderer *renderer, const RenderTarget *viewport, unsigned pixel_size,
                        Matrices *matrices) {
    mote_gl_look *look = &renderer->look;
    int factor = renderer->area.factor > 0 ? renderer->area.factor : 1;
    if (pixel_size > 0 && pixel_art_has_grid(&look->art)) factor = (int)pixel_size;
    look->art.width = (viewport->width + factor - 1) / factor;
    look->art.height = (viewport->height + factor - 1) / factor;
    look->backdrop = MOTE_GL_BACKDROP_NONE;
    look->premultiplied = true;
    const int width = look->art.width * factor, height = look->art.height * factor;
    renderer->area = (PixelArea){0, viewport->height - height, width, height, factor};
    matrices_scale_picture(matrices, (float)viewport->width / (float)width,
                           (float)viewport->height / (float)height);
}

/* A grid has the same pixels at any size of target, and in the window as in an export. */
static void settle_look(Renderer *renderer, const PictureRequest *request,
                        const RenderTarget *viewport, Matrices *matrices) {
    mote_gl_look *look = &renderer->look;
    *look = *request->look;
    renderer->is_over_host = look->backdrop == MOTE_GL_BACKDROP_HOST && !look->overdraw;
    if (look->overdraw && look->backdrop == MOTE_GL_BACKDROP_HOST)
        look->backdrop = MOTE_GL_BACKDROP_COLOR;
    renderer->area = pixel_art_area(&look->art, viewport->width, viewport->height);
    if (renderer->is_over_host) {
        look->supersample = 1;
        if (pixel_art_has_grid(&look->art) || pixel_art_needs_coverage(&look->art))
            spread_grid(renderer, viewport, request->frame->pixel_size, matrices);
    }
    if (!pixel_art_has_grid(&look->art)) return;
    look->stretch = 1;
    look->supersample = 1;
    look->precise = true;
}

static const char *take_palette(Renderer *renderer, const mote_gl_pixel_art *art) {
    Palette listed;
    if (art->colors) palette_from_list(&listed, art->colors, art->color_count);
    const Palette *palette =
        art->colors ? &listed : textures_palette(renderer_textures(renderer), art->image);
    if (!palette) return textures_unknown;
    palette_table_set(&renderer->finisher.palette, palette);
    return NULL;
}

/* Fills the first target with what the particles go over, and leaves it bound. */
static const char *lay_backdrop(Renderer *renderer, const HostLayers *layers) {
    const PictureTargets *targets = renderer->targets;
    const mote_gl_look blending = finish_blending_look(&renderer->look);
    glBindVertexArray(renderer->empty_array);
    if (!layers->has_colors && !layers->has_depth)
        return finish_draw_backdrop(&renderer->finisher, targets_first(targets), &blending,
                                    blending.hdr);
    if (targets->is_direct) return NULL;
    const char *cause = host_picture_take(&renderer->host_picture, layers);
    if (!cause && layers->has_colors && blending.bloom > 0) {
        HostLayers colors = *layers;
        colors.has_depth = false;
        target_bind(&targets->under);
        cause = host_picture_lay(&renderer->host_picture, &colors);
        renderer->finisher.draw_calls++;
    }
    target_bind(targets_first(targets));
    renderer->finisher.draw_calls++;
    return cause ? cause : host_picture_lay(&renderer->host_picture, layers);
}

static const char *prepare_picture(Renderer *renderer, const PictureRequest *request,
                                   const DrawPass *host, PaintView *view) {
    const RenderTarget viewport = {.width = (int)host->pixels[0],
                                   .height = (int)host->pixels[1],
                                   .framebuffer = host->framebuffer,
                                   .format = host->color_format,
                                   .left = (int)host->origin[0],
                                   .bottom = (int)host->origin[1]};
    settle_look(renderer, request, &viewport, &view->matrices);
    const mote_gl_look *look = &renderer->look;
    const HostLayers layers = {.host = host,
                               .has_colors = look->backdrop == MOTE_GL_BACKDROP_HOST,
                               .has_depth = renderer->is_over_host && !view->ignores_depth,
                               .linear = look->hdr,
                               .pixel_size = renderer->area.factor};
    const PictureNeeds needs = {look,
                                request->effects,
                                request->count,
                                layers.has_depth,
                                request->frame->multisamples,
                                finish_is_needed(look),
                                host->samples <= 1};
    const PictureKind kind = pixel_art_has_grid(&look->art) ? PICTURE_GRID
                             : look->hdr                    ? PICTURE_HDR
                                                            : PICTURE_CLASSIC;
    renderer->targets = &renderer->kept_targets[kind];
    if (!layers.has_depth) matrices_free_depth(&view->matrices, look->has_solids);
    view->linear = look->hdr;
    view->ignores_depth = !layers.has_depth && !look->has_solids;
    view->overdraw = look->overdraw;
    view->hard_edges = pixel_art_has_grid(&request->look->art);
    const char *cause = look->art.has_palette ? take_palette(renderer, &look->art) : NULL;
    if (!cause && !targets_prepare(renderer->targets, &viewport, &needs)) cause = gl_too_large;
    return cause ? cause : lay_backdrop(renderer, &layers);
}

const char *renderer_begin(Renderer *renderer, const PictureRequest *request) {
    DrawPass host = {.linear = true}; /* so that an sRGB format is described as such */
    const char *cause = host_target_describe(&host);
    PaintView view = {.matrices = request->matrices,
                      .linear = true,
                      .ignores_depth = request->frame->ignores_depth || !host.has_depth,
                      .most_in_batch = request->look->most_in_batch};
    renderer->targets = NULL;
    renderer->finisher.draw_calls = 0;
    if (!cause && !request->frame->linear && host.pixels[0] > 0 && host.pixels[1] > 0)
        cause = prepare_picture(renderer, request, &host, &view);
    else if (view.ignores_depth)
        matrices_free_depth(&view.matrices, false);
    if (!cause) cause = painter_begin(renderer->painter, &view, request->effects, request->count);
    return cause ? cause : gl_take_error();
}

/* ---- Going on -------------------------------------------------------------------------------- */

const char *renderer_continue(Renderer *renderer, double work) {
    return painter_continue(renderer->painter, work);
}

const char *renderer_resolve(Renderer *renderer) {
    const PictureTargets *targets = renderer->targets;
    const mote_gl_look *look = &renderer->look;
    if (!targets) return NULL;
    glBindVertexArray(renderer->empty_array);
    if (targets->deep.color.framebuffer && (!targets_map_samples(targets, look) || look->bloom > 0))
        depth_target_resolve(&targets->deep, targets_flat(targets));
    const char *cause = targets->is_direct ? NULL
                                           : finish_picture(&renderer->finisher, targets, look,
                                                            &renderer->host_picture);
    if (!cause && pixel_art_has_grid(&look->art)) {
        target_bind(&targets->enlarged);
        if (!renderer->is_over_host)
            backdrop_clear(&targets->enlarged, look, target_encodes(&targets->enlarged));
        cause = finish_enlarge(&renderer->finisher, targets, renderer->area);
    }
    return cause ? cause : gl_take_error();
}

static double work_of_passes(const Renderer *renderer) {
    const PictureTargets *targets = renderer->targets;
    const mote_gl_pixel_art *art = &renderer->look.art;
    if (!targets) return 0;
    const RenderTarget *blended = targets_flat(targets), *enlarged = &targets->enlarged;
    double pixel_work = targets->is_direct ? direct_pixel_work : finished_pixel_work;
    if (targets->deep.is_multisampled) pixel_work += sampled_pixel_work;
    if (art->has_outline) pixel_work *= 5; /* it finishes its neighbours too */
    if (art->has_palette)
        pixel_work += palette_color_work * (double)renderer->finisher.palette.palette.count;
    const double enlarging = pixel_art_has_grid(art) ? direct_pixel_work : 0;
    return pixel_work * blended->width * blended->height +
           enlarging * enlarged->width * enlarged->height;
}

mote_gl_progress renderer_progress(const Renderer *renderer) {
    mote_gl_progress progress = painter_progress(renderer->painter);
    progress.passes = work_of_passes(renderer);
    progress.work += progress.passes;
    progress.finishing_calls += renderer->finisher.draw_calls;
    return progress;
}
