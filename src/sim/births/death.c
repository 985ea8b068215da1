#include "sim/births/death.h"

#include "base/sort.h"
#include "sim/kernels/lanes.h"

/* A loop's tape holds only the births that the cap let through. */
static bool is_capped(const mote_instance *self, const Emitter *source) {
    return isfinite(source->model->max_particles) &&
           !(instance_plays_tape(self) && source->model->parent == MODEL_NONE);
}

static void note_death(mote_instance *self, Emitter *source, Seat place) {
    const Lanes one = lanes_of_seat(source, place);
    const double lived = death_age(one) * source->plan->tick_rate;
    const double lead = ticks_since_birth(one, self->tick) - lived;
    put(one, COLUMN_DEATH_LEAD, lead_of(lead));
    Death *noted = array_push(&source->deaths, &self->allocator, sizeof *noted);
    if (noted) *noted = (Death){place, lead_of(lead)};
    self->is_out_of_memory |= !noted;
    if (!is_capped(self, source)) return;
    /* A birth that is due at the very moment of a death finds its place free, despite rounding. */
    float *vacancy = array_push(&source->vacancies, &self->allocator, sizeof *vacancy);
    if (vacancy) *vacancy = lead_of(lead) + (float)(1e-6 + lived * (1 - NEARLY_ONE));
    source->vacancies_are_unsorted = true;
    self->is_out_of_memory |= !vacancy;
}

void death_find(mote_instance *self, Emitter *source, Seat first) {
    uint16_t found[MOST_BLOCK_PARTICLES];
    const uint32_t count = self->kernels->reap(source, pool_block(&source->particles, first.block),
                                               first.lane, self->tick, found, &source->survivors);
    for (uint32_t i = 0; i < count; i++) note_death(self, source, (Seat){first.block, found[i]});
}

void death_begin_tick(mote_instance *self, Emitter *source) {
    source->room = SIZE_MAX;
    if (!source->plan->needs_deaths) return;
    source->deaths.count = source->vacancies.count = source->deaths_heard = source->survivors = 0;
    for (uint32_t index = 0; index < source->particles.blocks.count; index++)
        death_find(self, source, (Seat){index, 0});
    if (is_capped(self, source)) {
        source->room = (size_t)larger(
            source->model->max_particles - (double)(source->survivors + source->deaths.count), 0);
        /* A cap that was lowered under a running emitter is reached by refilling fewer places. */
        source->vacancies.count =
            (size_t)clamp(source->model->max_particles - (double)source->survivors, 0,
                          (double)source->vacancies.count);
    }
}

static void sort_vacancies(mote_instance *self, Emitter *source) {
    float *leads = source->vacancies.items;
    const size_t count = source->vacancies.count;
    SortEntry *entries = sort_prepare(&self->vacancy_space, &self->allocator, count);
    self->is_out_of_memory |= !entries;
    if (!entries) return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (SortEntry){sort_key_falling(-leads[i]), bits_of(leads[i])};
    const SortEntry *sorted = sort_entries(entries, count);
    for (size_t i = 0; i < count; i++) leads[i] = wide_of(sorted[i].item);
}

bool death_next_vacancy(mote_instance *self, Emitter *source, float *lead) {
    if (source->vacancies.count == 0) return false;
    if (source->vacancies_are_unsorted) sort_vacancies(self, source);
    source->vacancies_are_unsorted = false;
    *lead = ((const float *)source->vacancies.items)[source->vacancies.count - 1];
    return true;
}
