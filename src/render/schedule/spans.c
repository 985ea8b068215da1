#include "render/schedule/spans.h"

#include "base/sort.h"
#include "render/sprites/mixed.h"

const mote_allocator spans_allocator = {0};

/* Gives the style's place plus 1, or 0 if memory runs out. */
static uint32_t find_style(Schedule *schedule, const DrawState *state, const DrawPass *pass) {
    uint32_t *slot = &schedule->slots[state_hash(state) % STYLE_SLOTS];
    for (uint32_t number = *slot; number > 0;) {
        const Style *style = (const Style *)schedule->styles.items + number - 1;
        if (state_equals(&style->state, state)) return number;
        number = style->next_alike;
    }
    Style *style = array_push(&schedule->styles, &spans_allocator, sizeof *style);
    if (!style) return 0;
    *style = (Style){.state = *state, .can_mix = mixed_takes(state, pass), .next_alike = *slot};
    return *slot = (uint32_t)schedule->styles.count;
}

bool spans_add_batch(Schedule *schedule, const mote_batch *batch, const EffectBatches *effect,
                     const DrawPass *pass) {
    if (entries_count(batch) == 0) return true;
    const DrawState state = state_of(batch, effect, pass);
    const uint32_t number = find_style(schedule, &state, pass);
    Span *span = number ? array_push(&schedule->spans, &spans_allocator, sizeof *span) : NULL;
    if (span) *span = (Span){.batch = batch, .end = entries_count(batch), .style = number - 1};
    return span != NULL;
}

SortEntry *spans_prepare_keys(Schedule *schedule) {
    const size_t count = schedule->spans.count;
    if (!array_reserve(&schedule->spare_spans, &spans_allocator, count, sizeof(Span))) return NULL;
    SortEntry *keys = sort_prepare(&schedule->sort_space, &spans_allocator, count);
    for (size_t i = 0; keys && i < count; i++) keys[i].item = (uint32_t)i;
    return keys;
}

void spans_sort(Schedule *schedule) {
    const Array unsorted = schedule->spans;
    const SortEntry *order = sort_entries(schedule->sort_space.items, unsorted.count);
    Span *sorted = schedule->spare_spans.items;
    size_t count = 0;
    for (size_t i = 0; i < unsorted.count; i++) {
        const Span *span = (const Span *)unsorted.items + order[i].item;
        Span *last = count > 0 ? &sorted[count - 1] : NULL;
        if (last && last->batch == span->batch && last->end == span->first)
            last->end = span->end;
        else
            sorted[count++] = *span;
    }
    schedule->spans = schedule->spare_spans;
    schedule->spans.count = count;
    schedule->spare_spans = unsorted;
    schedule->spare_spans.count = 0;
}
