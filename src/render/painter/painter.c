/* Takes the schedule's spans into a chunk, and uploads and draws the chunk whenever it is full.
 *
 * A draw call cannot be taken back, so a slice of work may end within a run. Where chunks and runs
 * end never depends on the slices, and so neither does any pixel. */
#include "render/painter/painter.h"

#include "render/painter/chunk.h"
#include "render/painter/drawer.h"
#include "render/painter/host_target.h"
#include "render/painter/thinning.h"
#include "render/schedule/schedule.h"

#include <stdlib.h>

/* What measuring and packing an entry costs in software, against one pixel of a plain sprite. */
static const double entry_work = 4;

struct Painter {
    Drawer drawer;
    Schedule schedule;
    Array mixed_textures; /* Texture *, scratch */

    /* The picture under way. */
    size_t most_in_batch;
    bool has_textures;            /* those of the schedule's styles have been found */
    size_t next_span, next_entry; /* where filling goes on */
    size_t entries_done;          /* in earlier chunks */
    size_t entries_in_chunk;      /* that were added to it, or culled */
    bool is_uploaded;
    Chunk chunk;
};

Painter *painter_create(void) {
    Painter *painter = calloc(1, sizeof *painter);
    if (painter) drawer_create(&painter->drawer, &painter->chunk);
    return painter;
}

void painter_free(Painter *painter) {
    if (!painter) return;
    drawer_free(&painter->drawer);
    schedule_free(&painter->schedule);
    array_release(&painter->mixed_textures, &spans_allocator);
    free(painter);
}

TextureStore *painter_textures(Painter *painter) {
    return &painter->drawer.textures;
}

/* ---- Beginning ------------------------------------------------------------------------------- */

static const char *describe_pass(DrawPass *pass, const PaintView *view) {
    Matrices matrices = view->matrices; /* cglm takes no const */
    *pass = (DrawPass){.eye = matrices_eye(&matrices),
                       .linear = view->linear,
                       .overdraw = view->overdraw,
                       .hard_edges = view->hard_edges};
    glm_mat4_copy(matrices.view, pass->view);
    glm_mat4_copy(matrices.projection, pass->projection);
    glm_mat4_mul(matrices.projection, matrices.view, pass->world_to_clip);
    const char *cause = host_target_describe(pass);
    pass->has_depth = pass->has_depth && !view->ignores_depth;
    pass->screen = screen_make(pass->world_to_clip, pass->pixels);
    return cause;
}

static void count_entries(const Painter *painter, mote_gl_progress *progress) {
    const Span *spans = schedule_spans(&painter->schedule);
    for (size_t i = 0; i < painter->schedule.spans.count; i++) {
        const Span *span = &spans[i];
        const Thinning thinning = thinning_of(span->batch, painter->most_in_batch);
        progress->entries += span->end - span->first;
        progress->kept +=
            thinning_count(thinning, span->end) - thinning_count(thinning, span->first);
        if (span->end > progress->largest_batch) progress->largest_batch = span->end;
    }
}

static void empty_chunk(Painter *painter) {
    chunk_empty(&painter->chunk);
    painter->entries_in_chunk = 0;
    painter->is_uploaded = false;
}

const char *painter_begin(Painter *painter, const PaintView *view, const EffectBatches *effects,
                          size_t count) {
    DrawPass pass;
    const char *cause = describe_pass(&pass, view);
    const bool has_room = !cause && pass.pixels[0] > 0 && pass.pixels[1] > 0;
    if (!schedule_make(&painter->schedule, &pass, effects, has_room ? count : 0))
        cause = gl_no_memory;
    drawer_begin(&painter->drawer, &pass);
    painter->most_in_batch = view->most_in_batch;
    painter->has_textures = false;
    painter->next_span = painter->next_entry = painter->entries_done = 0;
    empty_chunk(painter);
    count_entries(painter, &painter->drawer.progress);
    return cause;
}

/* ---- Continuing ------------------------------------------------------------------------------ */

/* The atlas must not change under a chunk, so it takes all of the picture's textures first. */
static const char *find_textures(Painter *painter) {
    Drawer *drawer = &painter->drawer;
    Style *styles = painter->schedule.styles.items;
    const size_t count = painter->schedule.styles.count;
    if (!array_reserve(&painter->mixed_textures, &spans_allocator, count, sizeof(Texture *)))
        return gl_no_memory;
    Texture **mixed = (Texture **)painter->mixed_textures.items;
    size_t mixed_count = 0;
    for (size_t i = 0; i < count; i++) {
        const char *cause = state_find_texture(&styles[i].state, &drawer->textures, &drawer->pass);
        if (cause) return cause;
        if (styles[i].is_mixed && styles[i].state.texture)
            mixed[mixed_count++] = styles[i].state.texture;
    }
    painter->has_textures = true;
    glBindVertexArray(drawer->vertex_array);
    return mixed_count > 0 ? atlas_take(&drawer->mixed.atlas, mixed, mixed_count,
                                        &drawer->progress.finishing_calls)
                           : NULL;
}

/* Adds the next entries that lie in a row. False if the chunk is full, or none are left. */
static bool fill_chunk(Painter *painter) {
    if (painter->next_span == painter->schedule.spans.count) return false;
    Drawer *drawer = &painter->drawer;
    const Span *span = &schedule_spans(&painter->schedule)[painter->next_span];
    const Thinning thinning = thinning_of(span->batch, painter->most_in_batch);
    const size_t first = thinning_next(
        thinning, painter->next_entry > span->first ? painter->next_entry : span->first);
    if (first >= span->end) {
        painter->next_span++;
        painter->next_entry = 0;
        return true;
    }
    Style *style = schedule_style(&painter->schedule, span);
    const Texture *texture = style->state.texture;
    const Addition addition = {.batch = span->batch,
                               .style = style,
                               .first = first,
                               .count = thinning_row(thinning, first, span->end),
                               .is_mixed = span->is_mixed &&
                                           (!texture || atlas_holds(&drawer->mixed.atlas, texture)),
                               .may_stream = drawer->records.streams.is_usable};
    const size_t added = chunk_add(&painter->chunk, &addition, &drawer->pass);
    painter->next_entry = first + added;
    painter->entries_in_chunk += added;
    drawer->progress.work += entry_work * (double)added;
    return added > 0;
}

static bool is_done(const Painter *painter) {
    return painter->entries_done == painter->drawer.progress.kept;
}

static const char *go_on(Painter *painter, double limit) {
    if (!painter->is_uploaded) {
        painter->is_uploaded = !fill_chunk(painter);
        if (painter->is_uploaded) drawer_upload(&painter->drawer);
        return NULL;
    }
    const char *cause = drawer_draw(&painter->drawer, limit);
    if (!drawer_has_drawn_chunk(&painter->drawer)) return cause;
    painter->entries_done += painter->entries_in_chunk;
    empty_chunk(painter);
    return cause;
}

const char *painter_continue(Painter *painter, double work) {
    if (is_done(painter)) return NULL;
    const char *cause = painter->has_textures ? NULL : find_textures(painter);
    const double limit = painter->drawer.progress.work + work;
    drawer_resume(&painter->drawer);
    while (!cause && !is_done(painter) && painter->drawer.progress.work < limit)
        cause = go_on(painter, limit);
    if (!cause && is_done(painter)) cause = drawer_finish(&painter->drawer);
    drawer_pause(&painter->drawer);
    return cause ? cause : gl_take_error();
}

mote_gl_progress painter_progress(const Painter *painter) {
    mote_gl_progress progress = painter->drawer.progress;
    double done = (double)painter->entries_done;
    if (painter->is_uploaded) {
        /* The extra entry keeps the share below 1 while runs without any remain. */
        done += (double)painter->entries_in_chunk * (double)painter->drawer.next_entry /
                (double)(painter->chunk.entry_count + 1);
    }
    progress.share = is_done(painter) ? 1 : done / (double)progress.kept;
    return progress;
}
