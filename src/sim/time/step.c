#include "sim/time/step.h"

#include "sim/births/death.h"
#include "sim/births/emission.h"
#include "sim/births/family.h"
#include "sim/motion/spaces.h"
#include "sim/sharing.h"

enum { SMALL_POOL = 256 };

typedef struct SliceJob {
    const mote_instance *self;
    const Emitter *source;
    size_t slices;
    bool moves;
    FloatPose to_scope;
} SliceJob;

/* After a seek's jump, a block is long overdue rather than far from due. */
static bool is_sweep_due(const Emitter *source, const Block *particles, int64_t tick) {
    return particles->sweep_due - (uint32_t)tick - 1 >= source->plan->first_sweep_ticks;
}

static void age_slice(void *context, size_t slice) {
    const SliceJob *job = context;
    const Pool *particles = &job->source->particles;
    const int64_t tick = job->self->tick;
    const size_t end = slice_start(particles->blocks.count, job->slices, slice + 1);
    for (size_t index = slice_start(particles->blocks.count, job->slices, slice); index < end;
         index++) {
        Block *next = pool_block(particles, index);
        if (is_sweep_due(job->source, next, tick)) {
            job->self->kernels->sweep(job->source, next, tick - 1);
            next->sweep_due = (uint32_t)tick + job->source->plan->sweep_ticks;
        }
        if (job->moves) job->self->kernels->move(job->source, next, 0, false, tick);
    }
}

static void trail_slice(void *context, size_t slice) {
    const SliceJob *job = context;
    const Pool *particles = &job->source->particles;
    const size_t end = slice_start(particles->blocks.count, job->slices, slice + 1);
    for (size_t index = slice_start(particles->blocks.count, job->slices, slice); index < end;
         index++) {
        job->self->kernels->lay_trail(job->source, pool_block(particles, index), job->self->tick,
                                      &job->to_scope);
    }
}

static void prepare_forces(mote_instance *self, Emitter *source) {
    const IndexList *forces = &source->model->forces;
    for (uint32_t i = 0; i < forces->count; i++) {
        const uint32_t force = forces->items[i];
        if (source->plan->forces[force].type == FORCE_TURBULENCE)
            turbulence_set_tick(&self->fields[force], self->tick);
    }
    if (forces->count > 0 && source->model->local && source->model->path) {
        Pose along = POSE_IDENTITY;
        along.offset = carrier_on_path(self, source, (Moment){self->tick, 0.5F}).place;
        source->to_file = pose_narrow(&along);
    }
}

/* A small pool's columns are too short for the processor to find a pattern in. Fetched together,
 * their lines cost one wait rather than dozens. */
static void fetch_if_small(const Emitter *source) {
    const Pool *particles = &source->particles;
    const Layout *shape = particles->layout;
    if (particles->blocks.count != 1 || particles->stored > SMALL_POOL) return;
    const float *data = pool_block(particles, 0)->data;
    const size_t bytes = (particles->stored + 1) * sizeof(float);
    for (size_t offset = (size_t)shape->offset[COLUMN_BORN]; offset < shape->trail_offset;
         offset += shape->stride)
        memory_fetch(data + offset, bytes);
}

static bool is_any_sweep_due(const Emitter *source, int64_t tick) {
    for (size_t index = 0; index < source->particles.blocks.count; index++) {
        if (is_sweep_due(source, pool_block(&source->particles, index), tick)) return true;
    }
    return false;
}

static void age_particles(mote_instance *self, Emitter *source) {
    Pool *particles = &source->particles;
    fetch_if_small(source);
    if (layout_is_stepped(particles->layout)) {
        source->anchor_tick = self->tick - 1;
        prepare_forces(self, source);
    }
    if (particles->stored > 0 && (emitter_moves(source) || is_any_sweep_due(source, self->tick))) {
        SliceJob job = {.self = self,
                        .source = source,
                        .slices = sharing_slices(self, particles),
                        .moves = emitter_moves(source)};
        sharing_run(self, age_slice, &job, job.slices);
        pool_tidy(particles);
    }
    source->first_newborn = pool_end(particles);
    source->first_unheard = (Seat){0, 0};
    source->last_lead = 1;
    source->newborn_are_unsorted = false;
    death_begin_tick(self, source);
    self->held.cycles += source->cycles.count * PRIVATE_CYCLE_WEIGHT;
    self->held.carried_over +=
        particles->stored * emitter_weight(source) + source->cycles.count * PRIVATE_CYCLE_WEIGHT;
}

static void finish_tick(mote_instance *self, Emitter *source) {
    Pool *particles = &source->particles;
    if (source->newborn_are_unsorted && particles->stored > 0) {
        self->is_out_of_memory |= !pool_sort_newborn(particles, &self->allocator,
                                                     source->first_newborn, &self->sort_space);
    }
    if (self->tick < self->warm_tick)
        self->is_out_of_memory |= !pool_keep_headroom(particles, &self->allocator);
    const Layout *shape = particles->layout;
    if (shape->trail_points > 0 && particles->stored > 0 && self->tick % shape->trail_ticks == 0) {
        const Pose to_scope = carrier_to_scope(self, source, 0);
        SliceJob job = {self, source, sharing_slices(self, particles), false,
                        pose_narrow(&to_scope)};
        sharing_run(self, trail_slice, &job, job.slices);
    }
}

void step_tick(mote_instance *self) {
    if (self->next_design) instance_adopt(self, self->next_design);
    carrier_latch(self);
    self->tick++;
    self->held = (Load){0};
    Emitter *const first = self->emitters, *const end = first + self->emitter_count;
    for (Emitter *source = first; source < end; source++) age_particles(self, source);
    for (Emitter *source = first; source < end; source++) emit_scheduled(self, source);
    emit_host_bursts(self);
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (Emitter *source = first; source < end; source++) {
            if (source->respawns.count > 0) has_news |= emit_respawns(self, source);
            if (source->plan->has_listeners) has_news |= family_tell(self, source);
        }
    }
    for (Emitter *source = first; source < end; source++) finish_tick(self, source);
}
