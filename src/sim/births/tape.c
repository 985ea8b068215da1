#include "sim/births/tape.h"

#include "base/limits.h"

void tape_record(Tape *tape, const Birth *birth, uint32_t strands_per_lap, Tick *tick) {
    if (tick->number < tape->first_tick || tick->number >= tape->end_tick) return;
    if (tick->taped_births++ >= LIMIT_PARTICLES) {
        tick->is_out_of_memory = true;
        return;
    }
    TapedBirth *kept = tick_push(tick, &tape->births, sizeof *kept);
    if (!kept) return;
    const uint32_t lap = (uint32_t)floor_divide(tick->number, tape->loop_ticks);
    *kept = (TapedBirth){(uint32_t)floor_remainder(tick->number, tape->loop_ticks), strands_per_lap,
                         *birth};
    birth_shift_strand(&kept->birth, -lap * strands_per_lap);
}

bool tape_finish(Tape *tape, Tick *tick) {
    const size_t count = tape->births.count;
    const TapedBirth *unsorted = tape->births.items;
    Array births = {0};
    SortEntry *entries = sort_prepare(&tick->sort_space, &tick->allocator, count);
    if (!entries || !array_reserve(&births, &tick->allocator, count, sizeof(TapedBirth)))
        return false;
    for (uint32_t i = 0; i < count; i++) entries[i] = (SortEntry){unsorted[i].tick, i};
    const SortEntry *sorted = sort_entries(entries, count);
    for (; births.count < count; births.count++)
        ((TapedBirth *)births.items)[births.count] = unsorted[sorted[births.count].item];
    array_release(&tape->births, &tick->allocator);
    tape->births = births;
    tape->mode = TAPE_PLAYING;
    return true;
}

const TapedBirth *tape_births(const Tape *tape, int64_t tick, size_t *count) {
    const TapedBirth *births = tape->births.items;
    const int64_t wanted = floor_remainder(tick, tape->loop_ticks);
    size_t first = 0;
    for (size_t high = tape->births.count; first < high;) {
        const size_t middle = (first + high) / 2;
        if (births[middle].tick < wanted) {
            first = middle + 1;
        } else {
            high = middle;
        }
    }
    *count = 0;
    while (first + *count < tape->births.count && births[first + *count].tick == wanted) ++*count;
    return *count > 0 ? births + first : NULL;
}

Birth tape_replay(const Tape *tape, const TapedBirth *taped, int64_t tick) {
    Birth birth = taped->birth;
    birth.fields[BIRTH_TAPED] = (float)(1 + tape_number(tape, taped));
    birth_shift_strand(&birth,
                       (uint32_t)floor_divide(tick, tape->loop_ticks) * taped->strands_per_lap);
    return birth;
}
