#include "sim/time/step.h"

#include "plan/forecast.h"
#include "sim/births/death.h"
#include "sim/births/emission.h"
#include "sim/births/family.h"
#include "sim/motion/riding.h"
#include "sim/motion/spaces.h"
#include "sim/world/surroundings.h"
#include "sim/world/witness.h"

enum { SMALL_POOL = 256 };

/* Work on each of an emitter's blocks, which threads share a slice at a time. */
typedef struct BlockJob {
    void (*work)(const struct BlockJob *job, Block *block);
    const Emitter *emitter;
    const Tick *tick;
    const FloatPose *to_scope; /* for trails */
    bool calls_host;           /* so it must stay on the host's thread */
    size_t slices;
} BlockJob;

static void run_slice(void *context, size_t slice) {
    const BlockJob *job = context;
    const Pool *pool = &job->emitter->pool;
    const size_t end = threads_slice_start(pool->blocks.count, job->slices, slice + 1);
    for (size_t i = threads_slice_start(pool->blocks.count, job->slices, slice); i < end; i++)
        job->work(job, pool_block(pool, i));
}

static void run_job(BlockJob job, Threads *threads) {
    job.slices = job.calls_host ? 1 : threads_slice_count(threads, job.emitter->pool.stored);
    threads_run(threads, &job.tick->allocator, run_slice, &job, job.slices);
}

/* After a seek's jump, a block is long overdue rather than far from due. */
static bool is_sweep_due(const Emitter *emitter, const Block *block, int64_t tick) {
    return block->sweep_due - (uint32_t)tick - 1 >= emitter->plan->first_sweep_ticks;
}

static bool is_any_sweep_due(const Emitter *emitter, int64_t tick) {
    for (size_t i = 0; i < emitter->pool.blocks.count; i++) {
        if (is_sweep_due(emitter, pool_block(&emitter->pool, i), tick)) return true;
    }
    return false;
}

static void sweep_and_move(const BlockJob *job, Block *block) {
    const Emitter *emitter = job->emitter;
    const Tick *tick = job->tick;
    if (is_sweep_due(emitter, block, tick->number)) {
        tick->kernels->sweep(emitter, block, tick->number - 1);
        block->sweep_due = (uint32_t)tick->number + emitter->plan->sweep_ticks;
    }
    if (emitter_moves(emitter)) tick->kernels->move(emitter, block, 0, false, tick->number);
}

static void lay_trails(const BlockJob *job, Block *block) {
    job->tick->kernels->lay_trail(job->emitter, block, job->tick->number, job->to_scope);
}

static void prepare_forces(Emitter *emitter, const Tick *tick) {
    const EmitterPlan *plan = emitter->plan;
    for (uint32_t i = 0; i < plan->motion.forces.count; i++) {
        const Force *force = &emitter->forces[plan->motion.forces.items[i]];
        const ForceKind *kind = tick->kernels->forces[force->plan->keys.type];
        if (kind->begin_tick) kind->begin_tick(force, tick->number);
    }
    /* Forces stay put while a local emitter goes along its path. */
    if (plan->motion.forces.count > 0 && plan->is_local && plan->timing.path) {
        Pose along = POSE_IDENTITY;
        along.offset = path_of_emitter(emitter, (Moment){tick->number, 0.5F}).position;
        emitter->to_file = pose_narrow(&along);
    }
}

/* A small pool's columns are too short for the processor to find a pattern in. Fetched together,
 * their lines cost one wait rather than dozens. */
static void fetch_if_small(const Pool *pool) {
    const ColumnLayout *layout = pool->layout;
    if (pool->blocks.count != 1 || pool->stored > SMALL_POOL) return;
    const float *data = pool_block(pool, 0)->data;
    const size_t bytes = (pool->stored + 1) * sizeof(float);
    for (size_t offset = (size_t)layout->offset[COLUMN_BORN]; offset < layout->trail_offset;
         offset += layout->stride)
        memory_fetch(data + offset, bytes);
}

static void age_particles(Emitter *emitter, Tick *tick, Threads *threads) {
    Pool *pool = &emitter->pool;
    fetch_if_small(pool);
    if (layout_is_stepped(pool->layout)) {
        emitter->anchor_tick = tick->number - 1;
        prepare_forces(emitter, tick);
        if (emitter->surroundings) surroundings_follow_file(emitter);
    }
    if (pool->stored > 0 && (emitter_moves(emitter) || is_any_sweep_due(emitter, tick->number))) {
        run_job((BlockJob){.work = sweep_and_move,
                           .emitter = emitter,
                           .tick = tick,
                           .calls_host = emitter_meets_level(emitter)},
                threads);
        pool_tidy(pool);
    }
    if (emitter->plan->family.carries) riding_link(emitter, tick->number);
    emitter->first_newborn = pool_end(pool);
    emitter->first_unheard = (ParticleIndex){0, 0};
    emitter->last_lead = 1;
    emitter->newborn_are_unsorted = false;
    death_begin_tick(emitter, tick);
    const uint64_t cycles = emitter->private_cycles.count * PRIVATE_CYCLE_WEIGHT;
    tick->budget.cycles += cycles;
    tick->budget.carried_over += pool->stored * emitter_weight(emitter) + cycles;
}

static Emitter *turn_to(const Simulation *simulation, uint32_t index) {
    simulation_turn_to(simulation, index);
    return &simulation->emitters[index];
}

static void pass_on_events(Simulation *simulation) {
    Emitter *emitters = simulation->emitters;
    Tick *tick = &simulation->tick;
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (uint32_t i = 0; i < simulation->emitter_count; i++) {
            if (emitters[i].respawns.count > 0)
                has_news |= emit_respawns(turn_to(simulation, i), &simulation->host, tick);
            if (emitters[i].plan->family.has_listeners)
                has_news |= family_tell(turn_to(simulation, i), emitters, tick);
        }
    }
}

static void sort_newborn(Emitter *emitter, Tick *tick) {
    if (!emitter->newborn_are_unsorted || emitter->pool.stored == 0) return;
    tick->is_out_of_memory |= !pool_sort_newborn(&emitter->pool, &tick->allocator,
                                                 emitter->first_newborn, &tick->sort_space);
    if (emitter->plan->family.carries) riding_link(emitter, tick->number);
}

static void finish_tick(Emitter *emitter, Tick *tick, Threads *threads, bool is_warming_up) {
    Pool *pool = &emitter->pool;
    sort_newborn(emitter, tick);
    if (is_warming_up) tick->is_out_of_memory |= !pool_keep_headroom(pool, &tick->allocator);
    const ColumnLayout *layout = pool->layout;
    if (layout->trail_points > 0 && pool->stored > 0 && tick->number % layout->trail_ticks == 0) {
        const Pose pose = space_particle_pose(emitter, (Moment){tick->number, 0});
        const FloatPose to_scope = pose_narrow(&pose);
        run_job(
            (BlockJob){.work = lay_trails, .emitter = emitter, .tick = tick, .to_scope = &to_scope},
            threads);
    }
}

/* A seek is silent up to its goal, but its last tick may run on beyond that. */
static void list_events(Simulation *simulation) {
    const bool is_silent = simulation->is_seeking && !simulation->events.is_catching_up;
    if (is_silent && simulation->tick.number < simulation->shown.tick) return;
    const Witness witness = {simulation->plan, simulation->emitters, &simulation->host,
                             &simulation->tick, is_silent ? simulation->time : 0};
    witness_tick(&witness, &simulation->events);
}

void step_tick(Simulation *simulation) {
    Tick *tick = &simulation->tick;
    Host *host = &simulation->host;
    Emitter *emitters = simulation->emitters;
    const uint32_t count = simulation->emitter_count;
    if (simulation->next_plan) simulation_adopt_plan(simulation);
    if (host->needs_latch) host_latch(host, emitters, count, tick);
    if (simulation->scenery.edition > 0)
        surroundings_latch(&simulation->scenery, host, emitters, count, tick);
    tick->number++;
    tick->budget.carried_over = tick->budget.cycles = tick->budget.added = 0;
    tick->budget.is_exact = false;

    for (uint32_t i = 0; i < count; i++)
        age_particles(turn_to(simulation, i), tick, &simulation->threads);
    for (uint32_t i = 0; i < count; i++) emit_scheduled(turn_to(simulation, i), host, tick);
    for (size_t i = 0; i < host->bursts.count; i++) {
        const HostBurst *burst = (const HostBurst *)host->bursts.items + i;
        emit_host_burst(turn_to(simulation, burst->emitter), burst, tick);
    }
    host->bursts.count = 0;
    pass_on_events(simulation);
    simulation_turn_to(simulation, MOTE_ALL_EMITTERS);
    if (simulation->events.is_listening) list_events(simulation);
    if (simulation->plan->has_riders)
        riding_move_all(simulation->plan, emitters, (Moment){tick->number, 0});
    for (uint32_t i = 0; i < count; i++)
        finish_tick(turn_to(simulation, i), tick, &simulation->threads,
                    tick->number < simulation->warm_tick);
    simulation_turn_to(simulation, MOTE_ALL_EMITTERS);
}
