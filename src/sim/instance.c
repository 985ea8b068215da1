/* Making, changing and freeing instances. */
#include "sim/instance.h"

#include "base/limits.h"
#include "base/random.h"
#include "sim/motion/spaces.h"
#include "sim/time/loop.h"
#include "sim/time/seek.h"

#include <stdlib.h>

static mote_simd simd_from_environment(void) {
    const char *name = getenv("MOTE_SIMD"); // NOLINT(concurrency-mt-unsafe): nothing here sets one
    if (!name) return MOTE_SIMD_BEST;
    if (strcmp(name, "off") == 0) return MOTE_SIMD_OFF;
    if (strcmp(name, "baseline") == 0) return MOTE_SIMD_BASELINE;
    return strcmp(name, "avx2") == 0 ? MOTE_SIMD_AVX2 : MOTE_SIMD_BEST;
}

mote_instance_options mote_instance_defaults(void) {
    return (mote_instance_options){
        .max_particles = LIMIT_PARTICLES, .threads = 1, .simd = simd_from_environment()};
}

static bool has_turbulence(const Model *whole) {
    for (uint32_t i = 0; i < whole->force_count; i++) {
        if (whole->forces[i].type == FORCE_TURBULENCE) return true;
    }
    return false;
}

/* Points the instance at its program, and works out what depends on that and the seed. */
static void bind(mote_instance *self) {
    const Program *design = self->design;
    self->settings = design->settings;
    if (self->options.has_seed) self->settings.seed = self->options.seed;
    for (uint32_t i = 0; self->fields && i < design->model->force_count; i++) {
        if (design->model->forces[i].type == FORCE_TURBULENCE)
            turbulence_create(&self->fields[i], design, i, self->settings.seed);
    }
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        Emitter *next = &self->emitters[i];
        next->plan = &design->plans[i];
        next->model = next->plan->model;
        next->key = (uint32_t)hash_combine(next->plan->name_hash, self->settings.seed);
        next->tick_rate = (float)design->tick_rate;
        next->fields = self->fields;
        const Timing rules = timing_of(next);
        next->clock = cycle_first(&rules, 0);
    }
    self->host.needs_latch = true;
}

mote_status instance_allocate(const mote_effect *effect, const mote_instance_options *options,
                              Program *own_design, mote_instance **created) {
    const Program *design = own_design ? own_design : effect->as_loaded;
    const uint32_t count = design->model->emitter_count;
    mote_instance *self = memory_allocate_zeroed(&effect->allocator, 1, sizeof *self);
    if (!self) {
        program_free(own_design);
        return MOTE_ERROR_MEMORY;
    }
    *self = (mote_instance){
        .design = design,
        .own_design = own_design,
        .kernels = kernels_choose(options->simd),
        .options = *options,
        .allocator = effect->allocator,
        .handle_allocator = effect->allocator,
        .effect = effect_hold(effect),
        .host = {.is_emitting = true, .has_meddled = true, .placement = mote_placement_defaults()}};
    const bool needs_fields = has_turbulence(design->model);
    self->emitters = memory_allocate_zeroed(&self->allocator, count, sizeof *self->emitters);
    if (needs_fields)
        self->fields =
            memory_allocate(&self->allocator, design->model->force_count, sizeof *self->fields);
    if (!self->emitters || (needs_fields && !self->fields)) {
        mote_instance_free(self);
        return MOTE_ERROR_MEMORY;
    }
    self->emitter_count = count;
    bind(self);
    *created = self;
    return MOTE_OK;
}

static bool motion_differs(const Layout *old, const Layout *fresh) {
    for (Column which = COLUMN_GRAVITY; which < COLUMN_SPEED; which++) {
        if (old->uniform[which] != fresh->uniform[which]) return true;
    }
    return layout_is_stepped(fresh);
}

static void convert_particles(mote_instance *self, Emitter *source, const Plan *fresh) {
    if (source->particles.stored > 0 && motion_differs(source->particles.layout, &fresh->storage))
        carrier_anchor(self, source);
    Layout shape = fresh->storage;
    if (source->particles.stored > 0) layout_add_inherited(&shape, source->particles.layout);
    if (source->is_carried) layout_add_placed(&shape, fresh);
    if (source->particles.stored == 0) {
        pool_reset(&source->particles, &self->allocator, &fresh->storage);
        source->is_anchored = false;
        if (!source->is_carried) return;
    }
    if (!pool_change_layout(&source->particles, &self->allocator, &shape)) {
        pool_reset(&source->particles, &self->allocator, &fresh->storage);
        self->is_out_of_memory = true;
    }
}

void instance_adopt(mote_instance *self, Program *design) {
    for (uint32_t i = 0; i < self->emitter_count; i++)
        convert_particles(self, &self->emitters[i], &design->plans[i]);
    program_free(self->own_design);
    self->design = self->own_design = design;
    self->next_design = NULL;
    bind(self);
}

void mote_instance_free(mote_instance *self) {
    if (!self) return;
    const mote_allocator allocator = self->allocator;
    workers_free(self->crew, &allocator);
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        Emitter *next = &self->emitters[i];
        Array *lists[] = {&next->cycles,    &next->respawns, &next->deaths,
                          &next->vacancies, &next->ribbons,  &next->sorted_ribbons};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            array_release(lists[list], &allocator);
        pool_release(&next->particles, &allocator);
        memory_release(&allocator, next->sprites.memory);
        memory_release(&allocator, next->sorted_sprites.memory);
    }
    Array *lists[] = {&self->batches,       &self->host.bursts, &self->overrides, &self->sort_space,
                      &self->vacancy_space, &self->owners,      &self->parts};
    for (size_t list = 0; list < COUNT_OF(lists); list++) array_release(lists[list], &allocator);
    if (!self->is_recording) tape_free(self->tape, &allocator);
    memory_release(&allocator, self->fields);
    program_free(self->own_design);
    program_free(self->next_design);
    mote_effect_free(self->effect);
    memory_release(&allocator, self->emitters);
    const mote_allocator handle_allocator = self->handle_allocator;
    memory_release(&handle_allocator, self);
}

static bool options_are_valid(const mote_instance_options *options) {
    return options->threads >= 1 && options->threads <= LIMIT_THREADS &&
           options->max_particles <= LIMIT_PARTICLES_HIGHEST &&
           (unsigned)options->simd <= MOTE_SIMD_AVX512 && options->loop >= 0 &&
           options->loop <= LIMIT_NUMBER;
}

/* An instance with these parameters set, which still needs a seek. */
static mote_status build(const mote_effect *effect, const mote_instance_options *options,
                         const Array *overrides, mote_instance **built) {
    ProgramOptions plan_for = loop_program_options(options->loop);
    plan_for.overrides = overrides->items;
    plan_for.override_count = overrides->count;
    Program *own = NULL;
    mote_status status = MOTE_OK;
    if (options->loop > 0 || overrides->count > 0)
        status = program_create(effect->source, &effect->allocator, &plan_for, &own);
    if (status == MOTE_OK) status = instance_allocate(effect, options, own, built);
    if (status != MOTE_OK) return status;

    mote_instance *self = *built;
    if (!array_reserve(&self->overrides, &self->allocator, overrides->count,
                       sizeof(ParameterOverride)))
        return MOTE_ERROR_MEMORY;
    if (overrides->count > 0)
        memcpy(self->overrides.items, overrides->items,
               overrides->count * sizeof(ParameterOverride));
    self->overrides.count = overrides->count;
    return options->loop > 0 ? tape_record(self, plan_for) : MOTE_OK;
}

mote_status mote_instance_create(const mote_effect *effect, const mote_instance_options *options,
                                 mote_instance **instance) {
    const mote_instance_options chosen = options ? *options : mote_instance_defaults();
    if (instance) *instance = NULL;
    if (!effect || !instance || !options_are_valid(&chosen)) return MOTE_ERROR_ARGUMENT;
    mote_instance *self = NULL;
    mote_status status = build(effect, &chosen, &(Array){0}, &self);
    if (status == MOTE_OK) status = seek_replay(self, 0);
    if (status == MOTE_OK) {
        *instance = self;
    } else {
        mote_instance_free(self);
    }
    return status;
}

/* The handle must stay the same, so the two exchange everything but their addresses. */
static void exchange(mote_instance *self, mote_instance *other) {
    const mote_instance kept = *self;
    *self = *other;
    *other = kept;
    other->handle_allocator = self->handle_allocator;
    self->handle_allocator = kept.handle_allocator;
}

static void copy_inputs(mote_instance *to, const mote_instance *from) {
    to->host.placement = from->host.placement;
    to->host.steer_velocity = from->host.steer_velocity;
    to->host.steer_gravity = from->host.steer_gravity;
    to->host.is_emitting = from->host.is_emitting;
    to->host.has_started = from->host.has_started;
    for (uint32_t old = 0; old < from->emitter_count; old++) {
        for (uint32_t i = 0; from->emitters[old].is_hidden && i < to->emitter_count; i++) {
            to->emitters[i].is_hidden |=
                strcmp(to->emitters[i].model->name, from->emitters[old].model->name) == 0;
        }
    }
}

mote_status instance_rebuild(mote_instance *self, const mote_effect *effect,
                             const Array *overrides) {
    mote_instance *fresh = NULL;
    mote_status status = build(effect, &self->options, overrides, &fresh);
    if (status == MOTE_OK) {
        copy_inputs(fresh, self);
        status = seek_replay(fresh, self->time);
    }
    if (status == MOTE_OK) exchange(self, fresh);
    mote_instance_free(fresh);
    return status;
}

const mote_settings *mote_instance_settings(const mote_instance *self) {
    return self ? &self->settings : NULL;
}

const char *mote_instance_simd(const mote_instance *self) {
    return self ? self->kernels->name : NULL;
}
