#include "app/player/picture.h"

static const mote_color dark_ground = {0.11F, 0.12F, 0.14F, 1};
static const mote_color light_ground = {0.86F, 0.87F, 0.89F, 1};

static RenderLook look_of(const Player *self) {
    if (!self->instance) return (RenderLook){.background = dark_ground, .exposure = 1};
    RenderLook look = render_look_from_settings(mote_instance_settings(self->instance));
    look.overdraw = self->shows[TOGGLE_OVERDRAW];
    if (self->ground == BACKDROP_DARK) look.background = dark_ground;
    if (self->ground == BACKDROP_LIGHT) look.background = light_ground;
    if (self->ground == BACKDROP_CHECKER) look.backdrop = RENDER_BACKDROP_CHECKER;
    return look;
}

static bool is_light(const RenderLook *look) {
    const mote_color ground = look->background;
    return look->backdrop == RENDER_BACKDROP_COLOR && !look->overdraw &&
           0.21F * ground.red + 0.72F * ground.green + 0.07F * ground.blue > 0.55F;
}

static bool draw_effect(Player *self, const RenderTarget *surface, const RenderLook *look) {
    const Camera nowhere = {.position = {0, 0, 1}, .up = {0, 1, 0}, .fov = 45};
    if (!self->instance) return renderer_draw(self->painter, surface, &nowhere, NULL, look);

    const double start = clock_seconds();
    const mote_view view = camera_view(&self->eye);
    const mote_batch *batches = NULL;
    const bool has_batches = mote_draw(self->instance, &view, &batches) == MOTE_OK;
    const bool drawn = renderer_draw(self->painter, surface, &self->eye, batches, look);
    /* The true time needs a wait for the driver, which is worth it only while it is shown. */
    if (self->shows[TOGGLE_EMITTERS] && self->shows[TOGGLE_OVERLAY]) {
        glFinish();
        if (self->head.paused) self->costs.draw = 0; /* too few frames to smooth */
        cost_record(&self->costs.draw, clock_seconds() - start);
    }
    return has_batches && drawn;
}

bool picture_draw(Player *self, const RenderTarget *surface, bool with_overlay) {
    const RenderLook look = look_of(self);
    const bool drawn = draw_effect(self, surface, &look);
    const float scale = window_overlay_scale(&self->window);
    const Box screen = {0, 0, (float)surface->width / scale, (float)surface->height / scale};
    target_bind(surface);
    canvas_begin(self->sheet, surface->width, surface->height, scale);
    if (self->instance) guides_draw(self, screen, is_light(&look));
    if (with_overlay) overlay_draw(self, screen);
    canvas_end(self->sheet);
    return drawn;
}
