#include "app/import/common/polyline.h"

#define TOLERANCE 1e-6

static Polyline allocate_curve(ImportJob *job, size_t capacity) {
    return (Polyline){.keys = job_allocate(job, capacity * sizeof(PolylineKey))};
}

static PolylineKey key_between(const PolylineKey *from, const PolylineKey *to, double at) {
    const double fraction = to->at == from->at ? 1 : (at - from->at) / (to->at - from->at);
    PolylineKey key = {.at = at};
    for (int i = 0; i < POLYLINE_CHANNELS; i++) {
        key.value[i] = from->value[i] + (to->value[i] - from->value[i]) * fraction;
    }
    return key;
}

static bool same_value(PolylineKey first, PolylineKey second) {
    for (int i = 0; i < POLYLINE_CHANNELS; i++) {
        if (fabs(first.value[i] - second.value[i]) > TOLERANCE) return false;
    }
    return true;
}

/* Adds a key, and drops the one before if the curve is the same without it. */
static void append(Polyline *curve, PolylineKey key) {
    if (!curve->keys) return;
    if (curve->count > 0) {
        const PolylineKey *last = &curve->keys[curve->count - 1];
        if (last->at == key.at && same_value(*last, key)) return;
        if (curve->count > 1 && same_value(*last, key_between(last - 1, &key, last->at))) {
            curve->count--;
        }
    }
    curve->keys[curve->count++] = key;
}

/* A curve is flat after its last key anyway. */
static Polyline without_flat_end(Polyline curve) {
    while (curve.count > 1 &&
           same_value(curve.keys[curve.count - 1], curve.keys[curve.count - 2])) {
        curve.count--;
    }
    return curve;
}

Polyline polyline_flat(ImportJob *job, double value) {
    Polyline curve = allocate_curve(job, 1);
    append(&curve, (PolylineKey){.value = {value}});
    return curve;
}

Polyline polyline_from_lists(ImportJob *job, const double *times, const double *values,
                             size_t count, size_t channels) {
    Polyline curve = allocate_curve(job, 2 * count);
    PolylineKey key = {0};
    double reached = 0;
    for (size_t i = 0; i < count && reached < 1; i++) {
        const PolylineKey before = key;
        key.at = times[i];
        for (size_t c = 0; c < channels; c++) key.value[c] = values[i * channels + c];
        if (i == 0 || key.at <= reached) continue;
        append(&curve, key_between(&before, &key, reached));
        reached = fmin(key.at, 1);
        append(&curve, key_between(&before, &key, reached));
    }
    key.at = reached;
    if (reached < 1) append(&curve, key);
    return without_flat_end(curve);
}

static PolylineKey key_at(Polyline curve, double at) {
    for (size_t i = 1; i < curve.count; i++) {
        if (curve.keys[i].at > at) return key_between(&curve.keys[i - 1], &curve.keys[i], at);
    }
    PolylineKey last = curve.count ? curve.keys[curve.count - 1] : (PolylineKey){0};
    last.at = at;
    return last;
}

double polyline_at(Polyline curve, double at) {
    return key_at(curve, at).value[0];
}

Interval polyline_range(Polyline curve) {
    Interval range = interval_of(polyline_at(curve, 0));
    for (size_t i = 0; i < curve.count; i++) {
        range.low = fmin(range.low, curve.keys[i].value[0]);
        range.high = fmax(range.high, curve.keys[i].value[0]);
    }
    return range;
}

Polyline polyline_mapped(ImportJob *job, Polyline curve, double offset, double factor,
                         double floor) {
    Polyline mapped = allocate_curve(job, 2 * curve.count);
    PolylineKey before = {0};
    for (size_t i = 0; i < curve.count; i++) {
        const double value = offset + factor * curve.keys[i].value[0], at = curve.keys[i].at;
        if (i > 0 && (value < floor) != (before.value[0] < floor)) {
            const double fraction = (floor - before.value[0]) / (value - before.value[0]);
            append(&mapped, (PolylineKey){before.at + (at - before.at) * fraction, {floor}});
        }
        append(&mapped, (PolylineKey){at, {fmax(value, floor)}});
        before = (PolylineKey){at, {value}};
    }
    return without_flat_end(mapped);
}

double polyline_mean(Polyline curve) {
    double area = 0, reached = 0;
    for (size_t i = 1; i < curve.count; i++) {
        const PolylineKey *to = &curve.keys[i], *from = to - 1;
        area += (from->value[0] + to->value[0]) / 2 * (to->at - from->at);
        reached = to->at;
    }
    return area + polyline_at(curve, 1) * (1 - reached);
}

bool polyline_is_straight(Polyline curve) {
    return curve.count == 2 && curve.keys[1].at > 1 - TOLERANCE;
}

bool polyline_same(Polyline first, Polyline second) {
    if (first.count != second.count) return false;
    for (size_t i = 0; i < first.count; i++) {
        if (first.keys[i].at != second.keys[i].at) return false;
        if (!same_value(first.keys[i], second.keys[i])) return false;
    }
    return true;
}

Polyline polyline_from(ImportJob *job, Polyline curve, double from) {
    Polyline rest = allocate_curve(job, curve.count + 1);
    PolylineKey key = key_at(curve, from);
    key.at = 0;
    append(&rest, key);
    for (size_t i = 0; i < curve.count; i++) {
        key = curve.keys[i];
        if (key.at <= from) continue;
        key.at = (key.at - from) / (1 - from);
        append(&rest, key);
    }
    return without_flat_end(rest);
}

Polyline polyline_paired(ImportJob *job, Polyline first, Polyline second) {
    Polyline both = allocate_curve(job, first.count + second.count);
    for (size_t i = 0, j = 0; i < first.count || j < second.count;) {
        const double first_at = i < first.count ? first.keys[i].at : INFINITY;
        const double second_at = j < second.count ? second.keys[j].at : INFINITY;
        PolylineKey key = {.at = fmin(first_at, second_at)};
        key.value[0] = first_at == key.at ? first.keys[i++].value[0] : polyline_at(first, key.at);
        key.value[1] =
            second_at == key.at ? second.keys[j++].value[0] : polyline_at(second, key.at);
        append(&both, key);
    }
    return without_flat_end(both);
}
