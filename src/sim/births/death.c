#include "sim/births/death.h"

#include "sim/kernels/kernels.h"
#include "sim/kernels/motion.h"

/* A loop's tape holds only the births that the cap let through. */
static bool is_capped(const Emitter *emitter) {
    return isfinite(emitter->plan->timing.max_particles) &&
           (emitter->tape.mode != TAPE_PLAYING || plan_has_parent(emitter->plan));
}

static void note_death(Emitter *emitter, ParticleIndex index, Tick *tick) {
    const Lanes particle = lanes_at_index(emitter, index);
    const double lived = lanes_death_age(particle) * emitter->plan->tick_rate;
    const float lead = particle_death_lead(particle, tick->number);
    lanes_store(particle, COLUMN_DEATH_LEAD, lead);
    Death *death = tick_push(tick, &emitter->deaths, sizeof *death);
    if (death) *death = (Death){index, lead};
    if (!is_capped(emitter)) return;
    /* A birth that is due at the very moment of a death finds its place free, despite rounding. */
    float *vacancy = tick_push(tick, &emitter->vacancies, sizeof *vacancy);
    if (vacancy) *vacancy = lead + (float)(1e-6 + lived * (1 - NEARLY_ONE));
    emitter->vacancies_are_unsorted = true;
}

void death_find(Emitter *emitter, ParticleIndex first, Tick *tick) {
    uint16_t dead[MOST_BLOCK_PARTICLES];
    const uint32_t count =
        tick->kernels->find_deaths(emitter, pool_block(&emitter->pool, first.block), first.lane,
                                   tick->number, dead, &emitter->survivors);
    for (uint32_t i = 0; i < count; i++)
        note_death(emitter, (ParticleIndex){first.block, dead[i]}, tick);
}

void death_begin_tick(Emitter *emitter, Tick *tick) {
    emitter->room = SIZE_MAX;
    if (!emitter->plan->family.needs_deaths) return;
    emitter->deaths.count = emitter->vacancies.count = 0;
    emitter->deaths_heard = emitter->survivors = 0;
    for (uint32_t block = 0; block < emitter->pool.blocks.count; block++)
        death_find(emitter, (ParticleIndex){block, 0}, tick);
    if (!is_capped(emitter)) return;
    const double unfilled =
        density_cap(&emitter->density, emitter->plan) - (double)emitter->survivors;
    emitter->room = (size_t)larger(unfilled - (double)emitter->deaths.count, 0);
    /* A cap that was lowered under a running emitter is reached by refilling fewer places. */
    emitter->vacancies.count = (size_t)clamp(unfilled, 0, (double)emitter->vacancies.count);
}

static void sort_vacancies(Emitter *emitter, Tick *tick) {
    float *leads = emitter->vacancies.items;
    const size_t count = emitter->vacancies.count;
    SortEntry *entries = tick_prepare_sort(tick, &tick->vacancy_space, count);
    if (!entries) return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (SortEntry){sort_key_falling(-leads[i]), wide_to_bits(leads[i])};
    const SortEntry *sorted = sort_entries(entries, count);
    for (size_t i = 0; i < count; i++) leads[i] = wide_from_bits(sorted[i].item);
}

bool death_next_vacancy(Emitter *emitter, Tick *tick, float *lead) {
    if (emitter->vacancies.count == 0) return false;
    if (emitter->vacancies_are_unsorted) sort_vacancies(emitter, tick);
    emitter->vacancies_are_unsorted = false;
    *lead = ((const float *)emitter->vacancies.items)[emitter->vacancies.count - 1];
    return true;
}

bool death_is_real(Lanes particle) {
    return isfinite(lanes_load(particle, COLUMN_LIFE)) ||
           lanes_load(particle, COLUMN_CONTACT) == CONTACT_KILLED;
}

Sighting death_sighting(Lanes particle, Moment when) {
    const Moment end = {when.tick, 0};
    return (Sighting){particle, when, lanes_death_age(particle),
                      motion_at(particle, end, lanes_age(particle, end))};
}
