// The flags of a style, as in sprites/mixed.c.
const uint IS_DOT = 1u, IS_IMAGE = 2u, IS_RIBBON = 4u, IS_NEAREST = 8u, IS_EMISSIVE = 16u, ONLY_ADDS = 32u;
