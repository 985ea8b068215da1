/* From particles to the streams of a batch.
 *
 * The work is done a chunk at a time, in passes. One loop for all of it would be a single long
 * chain of dependent operations, ending in stores whose very addresses depend on it; short loops
 * let the processor overlap many vectors. The passes here serve any keys. Those of fast_*.h take
 * their place where the keys allow; an attribute's `needs` turn them off. */
#include "batch/kernels/fast_edges.h"
#include "batch/kernels/mesh_choice.h"
#include "batch/kernels/values.h"

WIDE_CALLED void stage_any_ages(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const Moment when = chunk->view->when;
    const float *ahead = chunk_next_columns(chunk, COLUMN_BORN);
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = chunk_lanes(chunk, i);
        const Wide age = lanes_age(lanes, when);
        staging->shown[i] = lanes_are_alive(lanes, when, age);
        staging->share[i] = lanes_life_share(lanes, age);
        staging->age[i] = age;
        chunk_prefetch(ahead, i);
    }
}

WIDE_CALLED void stage_any_looks(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = chunk_lanes(chunk, i);
        const Wide size = look_size(lanes, staging->share[i]);
        const WideColor color = look_color(lanes, staging->share[i]);
        staging->streams[STREAM_SIZE][i] = size;
        staging->streams[STREAM_COLOR][i] = wide_from_bits(wide_to_bytes(
            color.red * 255.0F, color.green * 255.0F, color.blue * 255.0F, color.alpha * 255.0F));
        staging->streams[STREAM_ALPHA][i] = color.alpha;
        staging_store3(staging, STREAM_RGB, i, (Wide3){color.red, color.green, color.blue});
        staging->shown[i] &= sprite_is_visible(size, color.alpha, chunk_faintest_alpha(chunk));
    }
}

/* The flipbook's frame, and the attributes that go to the shader as they are. */
WIDE_CALLED void stage_values(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const uint32_t present = chunk->buffer->present;
    for (size_t i = 0; i < chunk->vectors && present >> STREAM_FRAME & 1; i++)
        staging->streams[STREAM_FRAME][i] = look_frame(chunk_lanes(chunk, i), staging->age[i]);
    for (uint32_t value = 0; value < VALUE_STREAM_COUNT; value++) {
        const Stream stream = STREAM_FIRST_VALUE + value;
        if (!(present >> stream & 1)) continue;
        Wide *values = staging->streams[stream];
        tracks_stage(chunk, streamed_attributes[value], staging->share, values);
        for (size_t i = 0; i < chunk->vectors; i++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): tracks_stage has written it. */
            values[i] = attribute_clamp(streamed_attributes[value], values[i]);
        }
    }
}

WIDE_CALLED void stage_any_motion(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        staging_store_motion(staging, i,
                             motion_at(chunk_lanes(chunk, i), chunk->view->when, staging->age[i]));
        chunk_prefetch(chunk_next_motion(chunk), i);
    }
}

WIDE_INLINE void stage_motion(const SpriteChunk *chunk, Staging *staging) {
    const Emitter *emitter = chunk->first.emitter;
    if (ballistics_apply(emitter)) {
        ballistics_stage(chunk, staging);
    } else if (layout_is_stepped(chunk->first.layout) && medium_is_shared(emitter) &&
               chunk->view->when.lead != 0) {
        medium_stage(chunk, staging);
    } else {
        stage_any_motion(chunk, staging);
    }
}

/* What is stored cannot overflow by itself, so squares need this only if they are transformed or
 * displaced. */
WIDE_CALLED void transform_squares(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Wide3 centre = view_position(chunk->view, chunk_lanes(chunk, i),
                                           staging_load3(staging, STREAM_X, i), staging->share[i]);
        staging_store3(staging, STREAM_X, i, centre);
        staging->streams[STREAM_SIZE][i] *= chunk->view->to_world.scale;
        staging->shown[i] &= sprite_is_finite(centre, staging->streams[STREAM_SIZE][i]);
    }
}

WIDE_CALLED void transform_with_edges(const SpriteChunk *restrict chunk,
                                      Staging *restrict staging) {
    const EmitterView *view = chunk->view;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = chunk_lanes(chunk, i);
        const WideMotion now = staging_load_motion(staging, i);
        Wide3 centre = view_position(view, lanes, now.position, staging->share[i]);
        const Edges edges = edges_of_sprite(view, lanes, now, centre, staging->age[i],
                                            staging->share[i], staging->streams[STREAM_SIZE][i]);
        if (view->emitter->plan->uses[ATTRIBUTE_PIVOT]) {
            centre = wide3_add_scaled(centre, edges.right, -lanes_load(lanes, COLUMN_PIVOT));
            centre = wide3_add_scaled(centre, edges.up, -lanes_load(lanes, COLUMN_PIVOT + 1));
        }
        staging_store3(staging, STREAM_X, i, centre);
        staging_store3(staging, STREAM_RIGHT, i, edges.right);
        staging_store3(staging, STREAM_UP, i, edges.up);
        staging->shown[i] &=
            sprite_is_finite(centre, wide3_extent(edges.right) + wide3_extent(edges.up));
    }
}

WIDE_CALLED void transform_meshes(const SpriteChunk *restrict chunk, Staging *restrict staging) {
    const EmitterView *view = chunk->view;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const Lanes lanes = chunk_lanes(chunk, i);
        const WideMotion now = staging_load_motion(staging, i);
        Wide3 origin = view_position(view, lanes, now.position, staging->share[i]);
        const MeshAxes axes = axes_of_mesh(view, lanes, now, origin, staging->age[i],
                                           staging->share[i], staging->streams[STREAM_SIZE][i]);
        const Wide chosen = mesh_choose(lanes);
        if (view->emitter->plan->look.has_pivot)
            origin = wide3_subtract(origin,
                                    axes_place(axes, mesh_pivot(lanes, mesh_box(lanes, chosen))));
        staging_store3(staging, STREAM_X, i, origin);
        staging_store3(staging, STREAM_RIGHT, i, axes.right);
        staging_store3(staging, STREAM_UP, i, axes.up);
        staging_store3(staging, STREAM_FRONT, i, axes.front);
        staging->streams[STREAM_MESH][i] = chosen;
        staging->shown[i] &= sprite_is_finite(
            origin, wide3_extent(axes.right) + wide3_extent(axes.up) + wide3_extent(axes.front));
    }
}

/* A material's values are too many to stage, and are packed as they are found. */
WIDE_CALLED void pack_material(const SpriteChunk *restrict chunk, const Staging *restrict staging) {
    const SpriteBuffer *buffer = chunk->buffer;
    float *next = buffer->streams[STREAM_MATERIAL] + chunk->at;
    for (size_t i = 0; i < chunk->vectors; i++) {
        const uint32_t shown = mask_lanes(staging->shown[i]);
        const WidePacking packing = wide_packing_of(shown);
        Wide values[MOTE_VALUE_COUNT];
        WIDE_NAME(kernel_find_values)
        (chunk->first.emitter->plan->look.material, chunk_lanes(chunk, i), chunk->view->when,
         values);
        for (size_t row = 0; row < buffer->value_count; row++)
            wide_pack(next + row * buffer->capacity, values[row], packing);
        next += mask_count_bits(shown);
    }
}

WIDE_INLINE void begin_chunk(const SpriteChunk *chunk, Staging *staging, bool needs_drag_terms) {
    if (chunk->vectors == 0) __builtin_unreachable(); /* for the analyser */
    if (needs_drag_terms) {
        ages_stage_with_drag(chunk, staging);
    } else {
        (ages_are_simple(chunk->first.layout) ? ages_stage : stage_any_ages)(chunk, staging);
    }
    staging->shown[chunk->vectors - 1] &= mask_first(chunk->in_last);
    staging->shown[chunk->vectors] = mask_none(); /* for a pass that works a vector ahead */
    staging->share[chunk->vectors] = WIDE_ZERO;
    if (chunk->buffer->present >> STREAM_FRAME != 0) stage_values(chunk, staging);
    if (!chunk->first.emitter->plan->look_table.apart) return;
    const LookArrays apart = looks_in_staging(staging);
    looks_stage_apart(chunk, staging->share, &apart);
}

WIDE_INLINE void stage_looks(const SpriteChunk *chunk, Staging *staging) {
    (looks_are_tabled(chunk->first.emitter) ? looks_stage : stage_any_looks)(chunk, staging);
}

/* Each of these returns how many sprites they wrote. */
static size_t build_squares(const SpriteChunk *chunk, Staging *staging) {
    const bool are_ballistic = squares_are_ballistic(chunk->first.emitter);
    const uint32_t others = chunk->buffer->present & ~(uint32_t)STREAMS_OF_SQUARES;
    begin_chunk(chunk, staging, are_ballistic);
    if (squares_are_lean(chunk)) return squares_pack_lean(chunk, staging);
    if (!are_ballistic && !squares_are_stored(chunk->view)) stage_motion(chunk, staging);
    const size_t count = squares_pack(chunk, staging);
    return others ? chunk_pack(chunk, staging, others) : count;
}

static size_t build_turned(const SpriteChunk *chunk, Staging *staging) {
    const EmitterPlan *plan = chunk->first.emitter->plan;
    const bool are_ballistic = squares_are_ballistic(chunk->first.emitter);
    begin_chunk(chunk, staging, are_ballistic);
    if (!are_ballistic && !squares_are_stored(chunk->view)) stage_motion(chunk, staging);
    stage_looks(chunk, staging);
    if (edges_rotate(plan)) turns_stage(chunk, staging);
    for (size_t i = 0; plan->look.meshes.count > 1 && i < chunk->vectors; i++)
        staging->streams[STREAM_MESH][i] = mesh_choose(chunk_lanes(chunk, i));
    (plan->look.meshes.count > 0 ? turned_pack_meshes : turned_pack_sprites)(
        chunk, staging, heights_stage(chunk, staging));
    return chunk_pack(chunk, staging, chunk->buffer->present & STREAMS_AFTER_AXES);
}

static size_t build_streaks(const SpriteChunk *chunk, Staging *staging) {
    begin_chunk(chunk, staging, false);
    stage_motion(chunk, staging);
    stage_looks(chunk, staging);
    streaks_place(chunk, staging);
    streaks_pack(chunk, staging, heights_stage(chunk, staging));
    return chunk_pack(chunk, staging, chunk->buffer->present & STREAMS_AFTER_AXES);
}

static size_t build_any_sprites(const SpriteChunk *chunk, Staging *staging) {
    const Emitter *emitter = chunk->first.emitter;
    begin_chunk(chunk, staging, false);
    stage_motion(chunk, staging);
    stage_looks(chunk, staging);
    if (emitter->plan->look.has_edges) {
        (emitter->plan->look.meshes.count > 0 ? transform_meshes : transform_with_edges)(chunk,
                                                                                         staging);
    } else if (chunk->view->to_world.changes || emitter->plan->motion.is_displaced) {
        transform_squares(chunk, staging);
    }
    return chunk_pack(chunk, staging, chunk->buffer->present);
}

typedef size_t ChunkBuilder(const SpriteChunk *chunk, Staging *staging);

WIDE_INLINE ChunkBuilder *choose_builder(const EmitterView *view) {
    if (squares_apply(view)) return build_squares;
    if (turned_apply(view)) return build_turned;
    return streaks_apply(view->emitter->plan) ? build_streaks : build_any_sprites;
}

/* Cuts `count` lanes into even chunks of whole cache lines, and returns the first one's length.
 * Each chunk fetches as much as it uses, so they had better be alike. */
WIDE_INLINE uint32_t first_chunk_length(uint32_t count) {
    if (count <= CHUNK_PARTICLES) return count;
    const uint32_t chunks = (count + CHUNK_PARTICLES - 1) / CHUNK_PARTICLES;
    return (count / chunks + CACHE_LINE_FLOATS - 1) / CACHE_LINE_FLOATS * CACHE_LINE_FLOATS;
}

/* A pool is unlikely to be in any cache by the time it is drawn, if it and its sprites are this
 * large. */
WIDE_INLINE bool needs_fetching(const Pool *pool, const SpriteBuffer *buffer) {
    const size_t floats = pool->layout->columns + (size_t)__builtin_popcount(buffer->present);
    return pool->layout->stride == LARGEST_STRIDE &&
           pool->stored * floats * sizeof(float) > 6 << 20;
}

/* The lanes from number `lane` of a block on, which may be the next block's first. */
WIDE_INLINE const float *data_from(const Block *block, uint32_t lane, const Block *end) {
    if (lane < block->count) return block->data + lane;
    return (block + 1 < end ? block + 1 : block)->data;
}

static size_t build_sprites(const EmitterView *view, const Block *blocks, size_t block_count,
                            const SpriteBuffer *buffer, size_t at) {
    const bool fetches = needs_fetching(&view->emitter->pool, buffer);
    ChunkBuilder *build = choose_builder(view);
    size_t written = 0;
    Staging staging;
    for (const Block *block = blocks, *end = blocks + block_count; block < end; block++) {
        for (uint32_t lane = 0, count = 0; lane < block->count; lane += count) {
            count = first_chunk_length(block->count - lane);
            const SpriteChunk chunk = {.view = view,
                                       .first = lanes_at(view->emitter, block, lane),
                                       .vectors = lanes_vector_count(count),
                                       .in_last = (count - 1) % WIDE_LANES + 1,
                                       .next = fetches ? data_from(block, lane + count, end) : NULL,
                                       .buffer = buffer,
                                       .at = at + written};
            written += build(&chunk, &staging);
            if (RARELY(buffer->value_count > 0)) pack_material(&chunk, &staging);
        }
    }
    return written;
}

const BatchKernels WIDE_NAME(batch_kernels) = {build_sprites, WIDE_NAME(kernel_bound)};
