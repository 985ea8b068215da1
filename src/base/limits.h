/* Every limit in mote. Past one, the answer is a quick error that names it. */
#ifndef MOTE_BASE_LIMITS_H
#define MOTE_BASE_LIMITS_H

enum {
    LIMIT_TEXT_BYTES = 16 << 20, /* with includes expanded */
    LIMIT_LINE_BYTES = 64 << 10,
    LIMIT_MESSAGE_BYTES = 64 << 20, /* from an editor to the language server */
    LIMIT_NAME_BYTES = 255,
    LIMIT_EMITTERS = 4096,
    LIMIT_INCLUDES = 1024,    /* counted each time one is expanded */
    LIMIT_LIST_LENGTH = 4096, /* curve keys, choices, bursts, parameters */
    LIMIT_CHAIN_DEPTH = 32,   /* of include, extends or parent */
    LIMIT_PARENTHESES = 64,
    LIMIT_DIAGNOSTICS = 200,
    LIMIT_PARTICLES = 1 << 24, /* alive, plus trail points, unless the host says otherwise */
    LIMIT_PARTICLES_HIGHEST = 1 << 30, /* the most that a host may ask for */
    LIMIT_THREADS = 256,
    LIMIT_IMAGE_SIDE = 16384,
    LIMIT_IMAGE_PIXELS = 1 << 26,
    LIMIT_PALETTE_COLORS = 256,
    LIMIT_PATTERN_SIDE = 2048,
    LIMIT_PATTERN_PIXELS = 1 << 25, /* of all an effect's generated textures */
    LIMIT_PATTERN_FREQUENCY = 256,
    LIMIT_PATTERN_DETAIL = 8,
    LIMIT_PATTERN_CHARACTERS = 256, /* of a text */
    LIMIT_SHADER_BYTES = 256 << 10,
    LIMIT_SHADER_PARAMETERS = 64,
    LIMIT_FONT_BYTES = 128 << 20,
    LIMIT_MODEL_BYTES = 128 << 20, /* with the files that it names */
    LIMIT_MESH_SIDES = 1024,
    LIMIT_MESH_TRIANGLES = 1 << 20,
    LIMIT_EFFECT_TRIANGLES = 1 << 22, /* of all its different meshes */
    LIMIT_SHAPE_TABLES = 256, /* different images and meshes for births, and stipples of them */
    LIMIT_SHAPE_ENTRIES = 1 << 26,         /* the pixels and triangles of all those */
    LIMIT_IMPORT_IMAGES = 256,             /* named by one imported effect */
    LIMIT_IMPORT_INFLATED_BYTES = 64 << 20 /* of one of its image files */
};

#define LIMIT_NUMBER 1e9 /* magnitude of any number, and of a time */
#define LIMIT_TINY 1e-9  /* the least that counts as above 0: a float can still square it */
#define LIMIT_RATE 1e8
#define LIMIT_WORK 1e10 /* particle-steps for one seek or prewarm */

/* Seconds. The shortest repeating cycle, and the shortest time from a birth to its respawn: either
 * would otherwise put unbounded work into one tick. */
#define LIMIT_SHORTEST_CYCLE 1e-3

#endif
