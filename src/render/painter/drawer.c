#include "render/painter/drawer.h"

#include "base/wide/simd.h"
#include "render/surfaces/cost.h"
#include "render/surfaces/units.h"

/* What things cost in software, against one pixel of a plain sprite. */
static const double record_work = 200, call_work = 4000, image_pixel_work = 3, mixed_pixel_work = 6;
static const double surface_call_work = 20000, distorted_pixel_work = 8, samples_work = 2;

/* The chunk, which is still empty, holds the indices until they are uploaded. */
static void create_indices(Drawer *drawer) {
    static const GLuint quad[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    enum { COUNT = CHUNK_ENTRIES * QUAD_INDICES };
    _Static_assert(COUNT * sizeof(GLuint) <= RECORDS_MOST_BYTES, "the chunk must hold them");
    GLuint *indices = (void *)drawer->chunk->bytes;
    for (GLuint i = 0; i < COUNT; i++) indices[i] = i / QUAD_INDICES * 4 + quad[i % QUAD_INDICES];
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, COUNT * sizeof *indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

void drawer_create(Drawer *drawer, Chunk *chunk) {
    *drawer = (Drawer){.mixed = mixed_drawer_create(), .chunk = chunk};
    chunk->simd = simd_choose(simd_from_environment());
    run_drawer_create(&drawer->runs);
    surface_drawer_create(&drawer->surfaces);
    create_indices(drawer);
    records_create(&drawer->records);
}

void drawer_free(Drawer *drawer) {
    textures_free(&drawer->textures);
    run_drawer_free(&drawer->runs);
    mixed_drawer_free(&drawer->mixed);
    surface_drawer_free(&drawer->surfaces);
    records_free(&drawer->records);
    glDeleteBuffers(1, &drawer->index_buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
}

void drawer_begin(Drawer *drawer, const DrawPass *pass) {
    drawer->pass = *pass;
    drawer->progress = (mote_gl_progress){0};
    run_begin_pass(&drawer->runs);
    surface_begin_pass(&drawer->surfaces);
}

/* ---- State ----------------------------------------------------------------------------------- */

/* The state that each run starts from. */
static void reset_state(const Drawer *drawer) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    if (drawer->pass.has_depth) glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindVertexArray(drawer->vertex_array);
}

static bool must_switch_encoding(const DrawPass *pass) {
    return pass->color_format == GL_SRGB8_ALPHA8 && !gl_is_es();
}

/* A point can reach past the viewport, unless the scissor holds it in. */
void drawer_resume(const Drawer *drawer) {
    const DrawPass *pass = &drawer->pass;
    const GLint x = (GLint)pass->origin[0], y = (GLint)pass->origin[1];
    const GLsizei width = (GLsizei)pass->pixels[0], height = (GLsizei)pass->pixels[1];
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(x, y, width, height);
    glScissor(x, y, width, height);
    glEnable(GL_SCISSOR_TEST);
    if (must_switch_encoding(pass)) glEnable(GL_FRAMEBUFFER_SRGB);
    records_bind(&drawer->records, drawer->chunk->is_streamed);
    reset_state(drawer);
}

void drawer_pause(const Drawer *drawer) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    if (must_switch_encoding(&drawer->pass)) glDisable(GL_FRAMEBUFFER_SRGB);
    for (GLuint unit = 0; unit < UNIT_COUNT; unit++) glBindSampler(unit, 0);
}

void drawer_upload(Drawer *drawer) {
    Chunk *chunk = drawer->chunk;
    drawer->next_run = drawer->next_in_run = drawer->next_entry = 0;
    if (chunk->is_streamed)
        chunk->runs->places = records_upload_streams(&drawer->records, &chunk->runs->streamed);
    else if (chunk->entry_count > 0)
        records_upload(&drawer->records, chunk->bytes, chunk_close(chunk));
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static const mote_batch *surface_of(const Run *run) {
    return run->state && run->state->batch->material ? run->state->batch : NULL;
}

static double work_of_pixel(const Run *run, const DrawPass *pass) {
    if (pass->overdraw) return 1;
    if (!run->state) return run->mixes_images ? mixed_pixel_work : 1;
    if (surface_of(run)) return cost_of_pixel(surface_of(run));
    return run->state->texture ? image_pixel_work : 1;
}

/* Counts the work of the run's next entries until it reaches `limit`, and returns how many. */
static size_t take_entries(Drawer *drawer, const Run *run, double limit) {
    mote_gl_progress *progress = &drawer->progress;
    const mote_batch *surface = surface_of(run);
    const double pixel_work =
        work_of_pixel(run, &drawer->pass) + (drawer->pass.samples > 1 ? samples_work : 0);
    const double each = record_work + (surface ? cost_of_triangles(surface) : 0);
    size_t left = run->count - drawer->next_in_run, count = left;
    double room = limit - progress->work, fill = pixel_work * run->measures.coverage;
    if (drawer->next_in_run > 0 || fill + each * (double)count > room) {
        fill = 0;
        for (count = 0; count < left && fill + each * (double)count < room; count++)
            fill += pixel_work * drawer->chunk->coverage[drawer->next_entry + count];
    }
    progress->fill += fill;
    progress->work += fill + each * (double)count + (surface ? surface_call_work : call_work);
    return count;
}

static const char *apply_distortion(Drawer *drawer) {
    Distortion *distortion = &drawer->surfaces.distortion;
    if (!distortion->is_pending) return NULL;
    const bool is_applied = distortion_apply(distortion, &drawer->pass);
    reset_state(drawer);
    const double work = distorted_pixel_work * drawer->pass.pixels[0] * drawer->pass.pixels[1];
    drawer->progress.work += work;
    drawer->progress.fill += work;
    drawer->progress.draw_calls++;
    return is_applied ? NULL : program_failure(&distortion->program);
}

static const char *draw_part(Drawer *drawer, const RunPart *part) {
    const mote_batch *surface = surface_of(part->run);
    const bool distorts = surface && surface->blend == MOTE_BLEND_DISTORT;
    const char *cause = distorts ? NULL : apply_distortion(drawer);
    if (cause) return cause;
    if (!part->run->state)
        return mixed_draw(&drawer->mixed, part, chunk_directory_texel(drawer->chunk));
    if (!surface) return run_draw(&drawer->runs, part);
    cause = surface_draw(&drawer->surfaces, &drawer->textures, part);
    reset_state(drawer);
    return cause;
}

const char *drawer_draw(Drawer *drawer, double limit) {
    const Run *run = &drawer->chunk->runs[drawer->next_run];
    const size_t count = take_entries(drawer, run, limit);
    const RunPart part = {run, &drawer->pass, drawer->next_in_run, count,
                          &drawer->progress.draw_calls};
    const char *cause = part.count > 0 ? draw_part(drawer, &part) : NULL;
    drawer->next_entry += part.count;
    drawer->next_in_run += part.count;
    if (drawer->next_in_run == run->count) {
        drawer->next_in_run = 0;
        drawer->next_run++;
    }
    return cause;
}

const char *drawer_finish(Drawer *drawer) {
    return apply_distortion(drawer);
}
