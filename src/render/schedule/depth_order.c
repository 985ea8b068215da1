#include "render/schedule/depth_order.h"

#include "base/sort.h"

enum { MOST_SAMPLES = 16 };

static float depth_of(const mote_batch *batch, size_t entry, const mote_view *eye) {
    const mote_vector at = entry_middle(batch, entry);
    return (at.x - eye->position.x) * eye->forward.x + (at.y - eye->position.y) * eye->forward.y +
           (at.z - eye->position.z) * eye->forward.z;
}

static float mean_depth(const Span *span, const mote_view *eye) {
    const size_t samples = span->end < MOST_SAMPLES ? span->end : MOST_SAMPLES;
    double sum = 0;
    for (size_t i = 0; i < samples; i++)
        sum += depth_of(span->batch, (2 * i + 1) * span->end / (2 * samples), eye);
    return (float)(sum / (double)samples);
}

/* Cuts the last span into pieces that each have one depth. An entry that is no nearer than the next
 * will count as far as that one, so the two stay together. */
static bool split_last(Schedule *schedule, const mote_view *eye) {
    Array *spans = &schedule->spans;
    Span piece = schedule_spans(schedule)[--spans->count];
    const size_t end = piece.end;
    if (!array_reserve(spans, &spans_allocator, spans->count + end, sizeof piece)) return false;
    Span *const first = schedule_spans(schedule) + spans->count, *next = first;
    for (size_t entry = 0; entry < end; entry++) {
        piece.first = entry;
        piece.end = entry + 1;
        piece.depth = depth_of(piece.batch, entry, eye);
        for (; next > first && next[-1].depth <= piece.depth; next--) piece.first = next[-1].first;
        *next++ = piece;
    }
    spans->count += (size_t)(next - first);
    return true;
}

static bool add_batch(Schedule *schedule, const mote_batch *batch, const EffectBatches *effect,
                      const DrawPass *pass) {
    if (entries_count(batch) == 0) return true;
    if (!spans_add_batch(schedule, batch, effect, pass)) return false;
    Span *span = schedule_spans(schedule) + schedule->spans.count - 1;
    if (batch_covers(batch) && !batch_writes_depth(batch)) return split_last(schedule, &pass->eye);
    span->depth = batch_writes_depth(batch) ? INFINITY : mean_depth(span, &pass->eye);
    return true;
}

/* Makes the depths of one effect's spans fall from each to the next. */
static void settle_depths(Span *spans, size_t count) {
    for (; count > 0 && spans[count - 1].batch->blend == MOTE_BLEND_DISTORT; count--)
        spans[count - 1].depth = -INFINITY;
    float furthest_over = -INFINITY, nearest_under = INFINITY;
    for (size_t i = count; i-- > 0;) {
        if (batch_writes_depth(spans[i].batch)) continue;
        spans[i].depth = glm_max(spans[i].depth, furthest_over);
        if (batch_covers(spans[i].batch)) furthest_over = spans[i].depth;
    }
    for (size_t i = 0; i < count; i++) {
        if (batch_writes_depth(spans[i].batch)) continue;
        spans[i].depth = nearest_under = glm_min(spans[i].depth, nearest_under);
    }
}

bool depth_order_make(Schedule *schedule, const DrawPass *pass, const EffectBatches *effects,
                      size_t count) {
    for (const EffectBatches *effect = effects; effect < effects + count; effect++) {
        const size_t first = schedule->spans.count;
        for (const mote_batch *batch = effect->first; batch; batch = batch->next)
            if (!add_batch(schedule, batch, effect, pass)) return false;
        if (schedule->spans.count > first)
            settle_depths(schedule_spans(schedule) + first, schedule->spans.count - first);
    }
    if (schedule->spans.count == 0) return true;
    SortEntry *keys = spans_prepare_keys(schedule);
    if (!keys) return false;
    for (size_t i = 0; i < schedule->spans.count; i++)
        keys[i].key = sort_key_falling(schedule_spans(schedule)[i].depth);
    spans_sort(schedule);
    return true;
}
