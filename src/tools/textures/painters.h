/* Every texture's painter, by the file that holds it. */
#ifndef MOTE_TOOLS_TEXTURES_PAINTERS_H
#define MOTE_TOOLS_TEXTURES_PAINTERS_H

#include "tools/textures/paint.h"

/* lights.c: white shapes for additive blending, and ribbons. */
Painter paint_dot, paint_glow, paint_ring, paint_shock, paint_spark, paint_star, paint_flare,
    paint_rays, paint_streak, paint_arc, paint_ribbon, paint_beam;

/* flames.c and clouds.c: shapes cut from noise. A sheet shows one whole life. */
Painter paint_flame, paint_flame_sheet;
Painter paint_smoke, paint_smoke_sheet, paint_fireball_sheet, paint_wisp;

/* things.c: small objects, in greys that take a tint. */
Painter paint_drop, paint_spray, paint_bubble, paint_snowflake, paint_leaf, paint_shard, paint_plus,
    paint_runes;

/* props.c: objects in their own colours. */
Painter paint_moon, paint_rocket, paint_logs, paint_coin;

#endif
