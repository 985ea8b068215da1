// What both stages of a material's program share. variant.c writes the constants that come before
// this: they say which steps the material has, so that the compiler drops all the others.

uniform float effect_time;

#ifdef RIBBON
centroid BETWEEN_STAGES vec4 particle_color;
BETWEEN_STAGES vec4 particle_values[max(VALUE_TEXELS, 1)];
#else
flat BETWEEN_STAGES vec4 particle_color; // times its intensity, and with straight alpha
flat BETWEEN_STAGES vec4 particle_values[max(VALUE_TEXELS, 1)];
#endif
BETWEEN_STAGES vec3 world_position;
flat BETWEEN_STAGES vec3 flipbook_frames; // see frames_at

#if defined(MESH)
BETWEEN_STAGES vec2 mesh_uv;
BETWEEN_STAGES vec3 mesh_normal;
#elif defined(RIBBON)
BETWEEN_STAGES vec3 tapered_spot, ribbon_across; // see RibbonCorner
#else
BETWEEN_STAGES vec2 sprite_uv;
flat BETWEEN_STAGES vec3 sprite_right, sprite_up; // of length 1
#endif

// One of mote_batch's values, by its mote_value.
float particle_value(int which) {
    int index = max(value_index[which], 0);
    return value_index[which] < 0 ? 0.0 : particle_values[index / 4][index % 4];
}

vec3 unit_or_zero(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

#ifdef USER_SHADER

struct Surface {
    vec4 color;
    vec2 uv;
    vec3 position, normal;
    float age, life, random, time;
};

vec4 shade(Surface s);
vec3 displace(Surface s);

// The user's shader sees sRGB whether or not the effect is HDR, as the file's own colours are.
Surface surface_for_user(vec4 color, vec2 uv, vec3 normal) {
    if (IS_LINEAR) color.rgb = to_srgb(color.rgb);
    return Surface(color, uv, world_position, normal, particle_value(VALUE_AGE),
                   particle_value(VALUE_LIFE), particle_value(VALUE_RANDOM), effect_time);
}

#endif
