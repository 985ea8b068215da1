/* A track for a whole chunk, in a short loop for each of its suffixes. Each gives the same bits as
 * lanes_attribute, which has to ask about the keys again for each vector. */
#ifndef MOTE_BATCH_KERNELS_TRACKS_H
#define MOTE_BATCH_KERNELS_TRACKS_H

#include "batch/kernels/chunk.h"

enum { TABLED_PIECES = 8 }; /* as many as a WideTable holds */

WIDE_INLINE Wide tracks_polynomial(const Wide *terms, bool is_cubic, Wide offset) {
    const Wide slope = is_cubic ? terms[1] + offset * (terms[2] + offset * terms[3]) : terms[1];
    return terms[0] + offset * slope;
}

/* A curve's channel, the places at which it is read, and what it multiplies. */
typedef struct CurveJob {
    const Curve *curve;
    uint32_t channel;
    const Wide *at, *from;
    size_t from_step; /* 0 if one vector stands for all */
    size_t vectors;
} CurveJob;

WIDE_INLINE void tracks_scale_by_one_piece(CurveJob job, bool is_cubic, Wide *to) {
    const int count = is_cubic ? CURVE_TERMS : 2;
    Wide terms[CURVE_TERMS] = {0};
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) terms[i] = wide_splat(job.curve->tables[job.channel][i][0]);
    for (size_t i = 0; i < job.vectors; i++)
        to[i] = job.from[i * job.from_step] * tracks_polynomial(terms, is_cubic, job.at[i]);
}

WIDE_INLINE void tracks_scale_by_table(CurveJob job, int pieces, bool is_cubic, Wide *to) {
    const int count = is_cubic ? CURVE_TERMS : 2;
    const float *starts = job.curve->starts;
    const WideTable start_table = wide_table_load(starts, pieces);
    WideTable tables[CURVE_TERMS] = {0};
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        tables[i] = wide_table_load(job.curve->tables[job.channel][i], pieces);
    for (size_t i = 0; i < job.vectors; i++) {
        const WideBits piece = chunk_find_pieces(starts, pieces, job.at[i]);
        Wide terms[CURVE_TERMS] = {0};
#pragma GCC unroll 4
        for (int term = 0; term < count; term++)
            terms[term] = wide_table_pick(tables[term], pieces, piece);
        const Wide offset = job.at[i] - wide_table_pick(start_table, pieces, piece);
        to[i] = job.from[i * job.from_step] * tracks_polynomial(terms, is_cubic, offset);
    }
}

WIDE_INLINE void tracks_scale_by_short_curve(CurveJob job, bool is_cubic, Wide *to) {
    if (job.curve->count == 1) {
        tracks_scale_by_one_piece(job, is_cubic, to);
    } else if (job.curve->count <= FEW_PIECES) {
        tracks_scale_by_table(job, FEW_PIECES, is_cubic, to);
    } else {
        tracks_scale_by_table(job, TABLED_PIECES, is_cubic, to);
    }
}

/* `to` may be the job's `from`. */
WIDE_CALLED void tracks_scale(const CurveJob *job, Wide *to) {
    const Curve *curve = job->curve;
    if (curve->is_repeated || curve->count > TABLED_PIECES) {
        for (size_t i = 0; i < job->vectors; i++) {
            to[i] = job->from[i * job->from_step] *
                    curve_channel(curve, curve_locate(curve, job->at[i]), job->channel);
        }
    } else if (curve->terms == CURVE_TERMS) {
        tracks_scale_by_short_curve(*job, true, to);
    } else {
        tracks_scale_by_short_curve(*job, false, to);
    }
}

/* One number of a track: the whole of most, or a channel of a colour. */
typedef struct TrackPart {
    Column start, end; /* these are the same if it has no end */
    const Curve *ease, *over_life;
    uint32_t channel; /* of `over_life` */
} TrackPart;

WIDE_INLINE void tracks_stage_eased(const SpriteChunk *chunk, const TrackPart *part,
                                    const Wide *shares, Wide *to) {
    const size_t vectors = chunk->vectors;
    const ColumnReader start = chunk_open_column(chunk, part->start),
                       end = chunk_open_column(chunk, part->end);
    if (part->start == part->end) {
        for (size_t i = 0; i < vectors; i++) to[i] = column_read(start, i);
        return;
    }
    if (part->ease) {
        const Wide one = WIDE_ONE;
        tracks_scale(&(CurveJob){part->ease, 0, shares, &one, 0, vectors}, to);
        shares = to;
    }
    for (size_t i = 0; i < vectors; i++)
        to[i] = wide_mix(column_read(start, i), column_read(end, i), shares[i]);
}

WIDE_CALLED void tracks_stage_part(const SpriteChunk *chunk, const TrackPart *part,
                                   const Wide *shares, Wide *to) {
    const ColumnLayout *layout = chunk->first.layout;
    const Wide usual = wide_splat(layout->uniform[part->start]);
    CurveJob job = {part->over_life, part->channel, shares, &usual, 0, chunk->vectors};
    if (!part->over_life || part->start != part->end || layout_stores(layout, part->start)) {
        tracks_stage_eased(chunk, part, shares, to);
        job.from = to;
        job.from_step = 1;
    }
    if (part->over_life) tracks_scale(&job, to);
}

/* Writes lanes_attribute for each of a chunk's vectors. */
WIDE_INLINE void tracks_stage(const SpriteChunk *chunk, Attribute attribute, const Wide *shares,
                              Wide *to) {
    const Track track = attribute_as_track(&chunk->first.emitter->plan->attributes, attribute);
    const Column first = attribute_columns[attribute];
    const TrackPart part = {first, first + track_has_end(&track), track.ease, track.over_life, 0};
    tracks_stage_part(chunk, &part, shares, to);
}

/* The same for one of the four channels of `color`. */
WIDE_INLINE void tracks_stage_color(const SpriteChunk *chunk, uint32_t channel, const Wide *shares,
                                    Wide *to) {
    const ColorTrack *track = &chunk->first.emitter->plan->attributes.color;
    const bool is_tinted = track->over_life && (channel < 3 || track->over_life->has_alpha);
    const Column start = COLUMN_COLOR + channel;
    const TrackPart part = {start, track->end.count > 0 ? start + 4 : start, track->ease,
                            is_tinted ? track->over_life : NULL, channel};
    tracks_stage_part(chunk, &part, shares, to);
}

#endif
