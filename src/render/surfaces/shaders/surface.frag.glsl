// Works out one pixel of a material. The numbers are those of the steps in docs/surfaces.md.

uniform vec2 uv_limits;    // the least and greatest that the surface has
uniform vec4 eye_position; // w is 0 if the eye is infinitely far, in the direction of xyz
uniform float warp_strength;
uniform vec3 dissolve_color; // times its intensity
uniform float dissolve_softness, dissolve_edge;
uniform vec3 light_direction, light_color, light_ambient;
uniform float soft_distance, distortion;
uniform float light_gain, light_ceiling;
uniform vec4 flat_color;
uniform mat4 world_to_eye, eye_to_clip;
uniform vec2 target_pixels;
uniform vec4 viewport_bounds; // the least and greatest centres of its pixels
uniform int target_samples;

#if defined(MULTISAMPLED) && !defined(GL_ES)
#define READS_SAMPLES
uniform sampler2DMS scene_depth;
#else
uniform sampler2D scene_depth;
#endif

out vec4 fragment_color;

// ---- Where the pixel lies on its surface ----

vec2 surface_uv() {
#if defined(MESH)
    return mesh_uv;
#elif defined(RIBBON)
    return vec2(tapered_spot.x / tapered_spot.z, tapered_spot.y) * 0.5 + 0.5;
#else
    return sprite_uv;
#endif
}

vec2 held_on_surface(vec2 uv) {
    return clamp(uv, uv_limits.x, uv_limits.y);
}

vec3 towards_eye() {
    return unit_or_zero(eye_position.xyz - world_position * eye_position.w);
}

// The triangle's own normal, on the side that is seen.
vec3 face_normal() {
    vec3 normal = cross(unit_or_zero(dFdx(world_position)), unit_or_zero(dFdy(world_position)));
    return unit_or_zero(dot(normal, towards_eye()) < 0.0 ? -normal : normal);
}

// The unit directions in which a coordinate's two parts grow.
mat2x3 tangents_of(vec2 uv) {
    vec2 across = dFdx(uv), down = dFdy(uv);
    float side = across.x * down.y < across.y * down.x ? -1.0 : 1.0;
    vec3 x = dFdx(world_position) * side, y = dFdy(world_position) * side;
    return mat2x3(unit_or_zero(x * down.y - y * across.y), unit_or_zero(y * across.x - x * down.x));
}

// A sprite is a ball and a ribbon a tube, unless a map gives them their shape.
vec3 plain_normal(vec2 uv) {
#if defined(MESH)
    return unit_or_zero(mesh_normal) * (dot(mesh_normal, face_normal()) < 0.0 ? -1.0 : 1.0);
#else
    if (map_sources[MAP_NORMAL] != SOURCE_NONE) return face_normal();
    vec2 spot = uv * 2.0 - 1.0;
#ifdef RIBBON
    vec3 across = unit_or_zero(ribbon_across), aside = across * spot.x;
    vec3 pole = unit_or_zero(towards_eye() - across * dot(towards_eye(), across));
#else
    vec3 aside = sprite_right * spot.x - sprite_up * spot.y;
    vec3 pole = unit_or_zero(cross(sprite_right, sprite_up));
    if (dot(pole, towards_eye()) < 0.0) pole = -pole;
#endif
    return unit_or_zero(aside + pole * sqrt(max(1.0 - dot(aside, aside), 0.0)));
#endif
}

// A map's green points up its picture, against v.
vec3 mapped_normal(vec2 uv, vec4 place, vec3 normal) {
    if (map_sources[MAP_NORMAL] == SOURCE_NONE) return normal;
    vec4 texel = READ_MAP(MAP_NORMAL, place);
    vec3 tilt = texel.a > 0.004 ? texel.rgb / texel.a * 2.0 - 1.0 : vec3(0.0, 0.0, 1.0);
    mat2x3 tangents = tangents_of(uv * sign(map_tiles[MAP_NORMAL]));
    vec3 aside = tangents * vec2(tilt.x, -tilt.y);
    return unit_or_zero(aside + normal * (tilt.z - dot(aside, normal)));
}

// ---- Steps 1 to 6: the paint, in sRGB and multiplied by its alpha ----

// Step 1 gives the place at which the maps are read.
vec4 warped_place(vec2 uv) {
    vec4 place = vec4(uv, held_on_surface(uv));
    if (value_index[VALUE_REPEATS] >= 0) place.yw = vec2(particle_value(VALUE_REPEATS) + uv.y - surface_uv().y);
    if (map_sources[MAP_WARP] == SOURCE_NONE) return place;
    return place + (brightest(READ_MAP(MAP_WARP, place).rgb) - 0.5) * warp_strength;
}

// Steps 2 and 3.
vec4 textured_paint(vec2 uv, vec4 place) {
    vec4 paint = READ_MAP(MAP_TEXTURE, place);
    paint *= brightest(READ_MAP(MAP_MASK, place).rgb);
    paint *= brightest(READ_MAP(MAP_MASK + 1, place).rgb);
    paint *= brightest(READ_MAP(MAP_MASK + 2, place).rgb);
    paint *= curve_at(CURVE_ALPHA_OVER_U, uv.x) * curve_at(CURVE_ALPHA_OVER_V, uv.y);
    paint *= curve_at(CURVE_COLOR_OVER_U, uv.x) * curve_at(CURVE_COLOR_OVER_V, uv.y);
    return paint / max(paint.a, 1.0);
}

// Rises from 0 to 1 over the softness, or over a pixel if that is wider. The extra width lies evenly
// about the cut, but moves below it as the amount nears 0 and above it near 1, so both are exact.
float dissolve_ramp(float above, float pixel, float amount) {
    float width = max(dissolve_softness, pixel);
    float lead = 0.5 + max(0.5 - 5.0 * amount, 0.0) - max(5.0 * amount - 4.5, 0.0);
    return clamp((above + (width - dissolve_softness) * lead) / width, 0.0, 1.0);
}

// Step 5: how much of the pixel is left, and how much of that is not the edge.
vec2 dissolved_shares(vec2 uv, vec4 place, float value) {
    if (!DISSOLVES) return vec2(1.0);
    if (map_sources[MAP_DISSOLVE] != SOURCE_NONE) value = brightest(READ_MAP(MAP_DISSOLVE, place).rgb);
    float kept = 1.0 - particle_value(VALUE_DISSOLVE);
    if (has_curve[CURVE_DISSOLVE_OVER_U]) kept *= 1.0 - min(curve_at(CURVE_DISSOLVE_OVER_U, uv.x).a, 1.0);
    if (has_curve[CURVE_DISSOLVE_OVER_V]) kept *= 1.0 - min(curve_at(CURVE_DISSOLVE_OVER_V, uv.y).a, 1.0);
    float amount = clamp(1.0 - kept, 0.0, 1.0), band = dissolve_softness + dissolve_edge;
    float above = value - (amount * (1.0 + band) - band);
    float pixel = max(edge_smoothing * length(vec2(dFdx(above), dFdy(above))), 1e-4);
    float body = dissolve_edge > 0.0 ? dissolve_ramp(above - dissolve_edge, pixel, amount) : 1.0;
    return vec2(dissolve_ramp(above, pixel, amount), body);
}

struct Painted {
    vec4 paint;
    vec4 edge;  // the same, but white before its rim, for the edge of a dissolve
    float body; // 0 on the edge of a dissolve, and 1 away from it
    vec3 normal;
};

Painted painted_at(vec2 uv, vec3 plain) {
    vec4 place = warped_place(uv), paint = textured_paint(uv, place);
    float value = brightest(paint.rgb);
    if (has_curve[CURVE_COLOR_MAP]) paint = curve_at(CURVE_COLOR_MAP, value);

    vec2 shares = dissolved_shares(uv, place, value);
    paint *= shares.x;

    vec3 normal = mapped_normal(uv, place, plain);
    float rim = 1.0 - abs(dot(normal, towards_eye()));
    vec4 tint = curve_at(CURVE_ALPHA_OVER_RIM, rim) * curve_at(CURVE_COLOR_OVER_RIM, rim);
    tint /= max(paint.a * tint.a, 1.0);
    return Painted(paint * tint, paint.a * tint, shares.y, normal);
}

// ---- Steps 7 to 10: the light, as the target holds it and multiplied by its alpha ----

// The alpha of paint that only adds or takes light is the shape of a glow, chosen by eye, so it is
// made linear along with the colour. A plain sprite's texture is treated in the same way.
vec4 paint_as_light(vec4 paint) {
    if (!IS_LINEAR) return paint;
    if (IS_EMISSIVE) return vec4(to_linear(paint.rgb), to_linear(paint.aaa).x);
    float scale = max(max(paint.a, brightest(paint.rgb)), 1e-6);
    return vec4(unit_to_linear(paint.rgb / scale) * scale, paint.a);
}

float depth_at(vec2 pixel) {
    return texelFetch(scene_depth, ivec2(clamp(pixel, viewport_bounds.xy, viewport_bounds.zw)), 0).r;
}

// How much further from the eye a depth of the opaque scene is than this fragment.
float room_to(float depth) {
    if (depth >= 1.0) return 1e30;
    float clip = depth * 2.0 - 1.0;
    float scene = (eye_to_clip[3].z - clip * eye_to_clip[3].w) / (clip * eye_to_clip[2].w - eye_to_clip[2].z);
    return (world_to_eye * vec4(world_position, 1.0)).z - scene;
}

float room_behind(vec2 pixel) {
    return room_to(depth_at(pixel));
}

// On a thing's outline, some of a pixel's samples see past it. To fade those by the thing's depth
// would draw a dark line round it. OpenGL ES can read only one sample; if that hides this fragment,
// the others must see what a neighbour does.
float furthest_depth() {
    vec2 pixel = gl_FragCoord.xy, aside = vec2(1.0, 0.0);
    float depth = depth_at(pixel);
#ifdef READS_SAMPLES
    for (int i = 1; i < target_samples; i++) depth = max(depth, texelFetch(scene_depth, ivec2(pixel), i).r);
#else
    if (IS_MULTISAMPLED && room_to(depth) < 0.0) {
        depth = max(max(depth_at(pixel - aside), depth_at(pixel + aside)),
                    max(depth_at(pixel - aside.yx), depth_at(pixel + aside.yx)));
    }
#endif
    return depth;
}

float soft_fade() {
    return IS_SOFT ? clamp(room_to(furthest_depth()) / soft_distance, 0.0, 1.0) : 1.0;
}

// The edge and the body are each coloured before they are mixed. Otherwise the edge's white paint
// would meet the body's intensity between them, as a pale line.
vec4 colored_light(Painted painted) {
    vec4 light = paint_as_light(painted.paint);
    light.rgb *= particle_color.rgb;
    if (DISSOLVES && painted.body < 1.0)
        light.rgb = mix(paint_as_light(painted.edge).rgb * dissolve_color, light.rgb, painted.body);
    return light * particle_color.a;
}

vec4 light_at(vec2 uv, vec3 plain) {
    Painted painted = painted_at(uv, plain);
    vec4 light = colored_light(painted);
    if (IS_LIT) light.rgb *= light_ambient + light_color * max(-dot(painted.normal, light_direction), 0.0);
    light *= soft_fade();
#ifdef USER_SHADER
    vec4 straight = vec4(light.rgb / max(light.a, 1e-9), light.a);
    light = shade(surface_for_user(straight, held_on_surface(uv), painted.normal));
    light = mix(vec4(0.0), min(light, 65504.0), greaterThan(light, vec4(0.0))); // also for a NaN
    if (IS_LINEAR) light.rgb = to_linear(light.rgb);
    light.a = min(light.a, 1.0);
    light.rgb *= light.a;
#endif
    return light;
}

// ---- The blends ----

// The value that a distortion follows. The particle's alpha is in it, but not its colour.
float height_at(vec2 uv, vec3 plain) {
#ifdef USER_SHADER
    vec4 light = light_at(uv, plain);
    return light.a * min(brightest(light.rgb) / max(light.a * brightest(particle_color.rgb), 1e-9), 1.0);
#else
    Painted painted = painted_at(uv, plain);
    vec4 paint = mix(painted.edge, painted.paint, painted.body);
    return brightest(paint.rgb) * particle_color.a * soft_fade();
#endif
}

// What stands in front of a distortion must neither move nor lend its colour, even its smooth edge.
bool meets_nearer_thing(vec2 shift) {
    vec2 source = gl_FragCoord.xy - shift, reach = vec2(1.25, -1.25);
    float room = min(room_behind(source + reach.xx), room_behind(source + reach.xy));
    room = min(room, min(room_behind(source + reach.yx), room_behind(source + reach.yy)));
    return min(room, room_behind(gl_FragCoord.xy)) < 0.0;
}

float slope_along(vec2 uv, vec2 nudge) {
    float rise = height_at(uv + nudge, plain_normal(uv + nudge)) - height_at(uv - nudge, plain_normal(uv - nudge));
    return rise / (2.0 * length(nudge));
}

// The slope that a mesh's value has from the turning of its normal, as if it were a ball with half a
// turn to a unit. Its own rate of turning would jump at each triangle's edge, and pinch at a pole.
vec3 slope_of_rim(vec2 uv) {
#ifdef MESH
    const float half_turn = 3.14159265, nudge = 1.0 / 128.0;
    vec3 normal = plain_normal(uv), eye = towards_eye();
    vec3 inwards = unit_or_zero(eye - normal * dot(eye, normal)), turn = inwards * (half_turn * nudge);
    float rise = height_at(uv, unit_or_zero(normal + turn)) - height_at(uv, unit_or_zero(normal - turn));
    return inwards * (sign(dot(normal, mesh_normal)) * rise / (2.0 * nudge));
#else
    return vec3(0.0);
#endif
}

// In pixels. The slope is taken over several texels, as that of one comes in steps, and over more
// of an image, whose bytes are coarse.
vec2 distortion_shift() {
    const bool has_bytes = map_sources[MAP_TEXTURE] == SOURCE_IMAGE && !map_is_dot[MAP_TEXTURE];
    const vec2 nudge = vec2(has_bytes ? 1.0 / 40.0 : 1.0 / 128.0, 0.0);
    vec2 uv = surface_uv();
    vec2 slope = vec2(slope_along(uv, nudge.xy), slope_along(uv, nudge.yx));
    vec3 shift = (tangents_of(uv) * slope + slope_of_rim(uv)) * distortion;
    mat4 to_clip = eye_to_clip * world_to_eye;
    vec4 here = to_clip * vec4(world_position, 1.0), way = to_clip * vec4(shift, 0.0);
    vec2 pixels = clamp((way.xy - here.xy / here.w * way.w) / here.w, -2.0, 2.0) * target_pixels / 2.0;
    return HAS_SCENE_DEPTH && meets_nearer_thing(pixels) ? vec2(0.0) : pixels;
}

// With multisampling, the alpha decides how many samples the pixel takes.
vec4 cut_out(vec4 light) {
    float coverage = (light.a - 0.5) / max(fwidth(light.a), 1e-6) + 0.5;
    if (light.a == 0.5 || !IS_MULTISAMPLED) coverage = step(0.5, light.a);
    if (coverage <= 0.0) discard;
    return vec4(light.rgb / max(light.a, 1e-6), min(coverage, 1.0));
}

void main() {
    if (IS_FLAT) {
        fragment_color = flat_color;
        return;
    }
    if (BLEND == BLEND_DISTORT) {
        fragment_color = vec4(distortion_shift(), 0.0, 0.0);
        return;
    }
    vec4 light = light_at(surface_uv(), plain_normal(surface_uv()));
    if (BLEND == BLEND_OPAQUE) light = cut_out(light);
    light.rgb = min(light.rgb * light_gain, light_ceiling);
    if (BLEND == BLEND_MULTIPLY) light = as_multiplier(light);
    fragment_color = MUST_CLAMP ? min(light, 1.0) : light;
}
