#include "generate/patterns/glyphs.h"

#include <stdbool.h>
#include <stdlib.h>

/* A path is a list of commands, each a letter and its numbers:
 *
 *   M x y           lift the pen, and move it
 *   L x y           a line
 *   H x y           a quarter of an oval, which sets out horizontally and arrives vertically
 *   V x y           the same, setting out vertically
 *   C a b c d x y   a cubic Bezier curve
 *   D x y           a dot, which is a little wider than a stroke
 *   W percent       the pen's weight from here on, for crowded shapes */
static const char *const PATHS[GLYPH_LAST + 1] = {
    ['A'] = "M0 0 L40 100 L46 100 L86 0 W94 M12 25 L74 25",
    ['B'] = "M32 52 H58 77 V32 100 L0 100 L0 0 L35 0 H63 26 V35 52 L0 52",
    ['C'] = "M78 90 C70 98 60 102 48 102 H0 50 V48 -2 C60 -2 70 2 78 10",
    ['D'] = "M0 0 L0 100 L28 100 H76 50 V28 0 L0 0",
    ['E'] = "M56 100 L0 100 L0 0 L57 0 M0 51 L50 51",
    ['F'] = "M55 100 L0 100 L0 0 M0 49 L48 49",
    ['G'] = "M79 91 C71 98 61 102 49 102 H0 50 V49 -2 C62 -2 73 1 83 8 L83 47 L54 47",
    ['H'] = "M0 0 L0 100 M70 0 L70 100 M0 51 L70 51",
    ['I'] = "M0 0 L0 100",
    ['J'] = "M46 100 L46 27 V19 -2 C10 -2 3 1 -2 7",
    ['K'] = "M0 0 L0 100 M62 100 L2 39 M25 59 L66 0",
    ['L'] = "M0 100 L0 0 L54 0",
    ['M'] = "M0 0 L0 100 L5 100 W94 M5 101 L50 20 L95 101 W100 M95 100 L100 100 L100 0",
    ['N'] = "M0 0 L0 100 L3 100 L69 0 L72 0 L72 100",
    ['O'] = "M46 102 H0 50 V46 -2 H92 50 V46 102",
    ['P'] = "M0 0 L0 100 L32 100 H62 71 V32 41 L0 41",
    ['Q'] = "M46 102 H0 50 V46 -2 H92 50 V46 102 M57 27 L91 -10",
    ['R'] = "M0 0 L0 100 L32 100 H61 72 V32 45 L0 45 M32 45 L64 0",
    ['S'] = "M59 93 C51 99 42 102 32 102 H2 76 C2 44 63 58 63 25 V31 -2 C19 -2 8 2 0 9",
    ['T'] = "M0 100 L72 100 M36 100 L36 0",
    ['U'] = "M0 100 L0 36 V35 -2 H70 36 L70 100",
    ['V'] = "M0 100 L37 0 L43 0 L80 100",
    ['W'] = "M0 100 L29 0 L33 0 L64 100 L66 100 L97 0 L101 0 L130 100",
    ['X'] = "M2 100 L72 0 M70 100 L0 0",
    ['Y'] = "M0 100 L37 44 L74 100 M37 44 L37 0",
    ['Z'] = "M2 100 L66 100 L66 98 L0 2 L0 0 L68 0",

    ['a'] = ("M6 65 C13 69 20 71 28 71 H54 46 L54 0 "
             "W88 M54 39 L28 39 H-1 18 V20 -2 H53 28"),
    ['b'] = "M0 104 L0 0 W94 M2 35 V32 72 H62 35 V32 -2 H2 35",
    ['c'] = "M53 64 C47 69 41 71 33 71 H0 35 V33 -1 C41 -1 47 1 53 6",
    ['d'] = "M62 104 L62 0 W94 M60 35 V30 72 H0 35 V30 -2 H60 35",
    ['e'] = "W94 M55 6 C49 1 42 -2 33 -2 H0 35 V31 72 H60 37 W78 M61 36 L1 36",
    ['f'] = "M43 104 L36 105 H14 82 L14 0 W94 M-2 69 L40 69",
    ['g'] = "M62 70 L62 -2 V31 -33 C22 -33 13 -31 6 -26 W94 M60 37 V30 72 H0 37 V30 3 H60 37",
    ['h'] = "M0 104 L0 0 M56 0 L56 44 V32 71 W92 M32 72 H1 38",
    ['i'] = "M0 0 L0 70 D0 109",
    ['j'] = "M18 70 L18 -12 V-2 -33 D18 109",
    ['k'] = "M0 104 L0 0 M50 70 L2 27 M22 42 L54 0",
    ['l'] = "M0 104 L0 0",
    ['m'] = "M0 70 L0 0 M48 0 L48 47 V28 71 M96 0 L96 47 V76 71 W92 M28 72 H1 40 M76 72 H49 40",
    ['n'] = "M0 70 L0 0 M56 0 L56 44 V32 71 W92 M32 72 H1 38",
    ['o'] = "M33 71 H0 35 V33 -1 H66 35 V33 71",
    ['p'] = "M0 70 L0 -32 W94 M2 35 V32 72 H62 35 V32 -2 H2 35",
    ['q'] = "M62 70 L62 -32 W94 M60 35 V30 72 H0 35 V30 -2 H60 35",
    ['r'] = "M0 70 L0 0 W94 M1 34 V35 71 L39 71",
    ['s'] = "W94 M46 66 C40 70 33 72 25 72 H1 53 C1 30 49 41 49 17 V24 -2 C15 -2 7 0 0 5",
    ['t'] = "M14 92 L14 21 V35 -1 L42 0 W94 M-2 70 L40 70",
    ['u'] = "M56 0 L56 70 M0 70 L0 26 V24 -1 W92 M24 -2 H55 32",
    ['v'] = "M0 70 L28 0 L32 0 L60 70",
    ['w'] = "W96 M0 70 L23 0 L26 0 L50 68 L74 0 L77 0 L100 70",
    ['x'] = "M1 70 L56 0 M55 70 L0 0",
    ['y'] = "M0 70 L30 1 M61 70 L27 -14 C22 -27 17 -33 5 -33",
    ['z'] = "M2 70 L50 70 L50 68 L0 2 L0 0 L52 0",

    ['0'] = "M32 102 H0 50 V32 -2 H64 50 V32 102",
    ['1'] = "M0 81 L27 100 L31 100 L31 0",
    ['2'] = "M2 89 C9 97 18 102 30 102 H58 74 C58 50 32 34 1 2 L1 0 L61 0",
    ['3'] = ("M3 93 C10 99 19 102 29 102 H57 78 V28 53 L22 53 "
             "M28 53 H60 26 V29 -2 C18 -2 8 1 0 8"),
    ['4'] = "M58 0 L58 100 L53 100 W88 M52 101 L0 27 L0 25 L75 25",
    ['5'] = "M55 100 L9 100 L5 56 C13 61 20 63 29 63 H60 31 V28 -2 C17 -2 8 1 0 7",
    ['6'] = "M54 97 C49 100 44 102 37 102 H0 46 V32 -2 H62 30 V33 62 W92 H1 32",
    ['7'] = "M0 100 L62 100 L62 98 L19 0",
    ['8'] = "W96 M31 53 H4 78 V31 102 H58 78 V31 53 H0 26 V31 -2 H62 26 V31 53",
    ['9'] = "M8 3 C13 0 18 -2 25 -2 H62 54 V30 102 H0 70 V29 38 W92 H61 68",

    ['!'] = "M0 100 L0 43 D0 2",
    ['"'] = "W88 M0 102 L0 72 M31 102 L31 72",
    ['#'] = "W76 M26 100 L14 0 M63 100 L51 0 M3 70 L78 70 M-1 30 L74 30",
    ['$'] = ("W94 M56 89 C49 94 41 97 31 97 H2 74 C2 45 60 57 60 26 V30 3 C19 3 8 6 0 12 "
             "W72 M30 116 L30 97 M30 3 L30 -16"),
    ['%'] = ("W72 M19 103 H0 79 V19 55 H38 79 V19 103 M87 45 H68 21 V87 -3 H106 21 V87 45 "
             "M83 102 L23 -2"),
    ['&'] = ("W90 M84 -1 L26 60 C19 67 15 73 15 81 V36 102 H57 82 C57 56 0 56 0 25 V30 -2 "
             "C54 -2 72 16 79 45"),
    ['\''] = "W88 M0 102 L0 72",
    ['('] = "W92 M23 108 C8 88 0 66 0 42 C0 18 8 -4 23 -24",
    [')'] = "W92 M0 108 C15 88 23 66 23 42 C23 18 15 -4 0 -24",
    ['*'] = "W68 M25 78 L25 104 M0 86 L25 78 L50 86 M10 57 L25 78 L40 57",
    ['+'] = "W90 M0 50 L62 50 M31 19 L31 81",
    [','] = "D8 3 W74 M12 2 C12 -8 8 -16 2 -22",
    ['-'] = "W94 M0 45 L38 45",
    ['.'] = "D0 2",
    ['/'] = "W90 M44 106 L0 -12",
    [':'] = "D0 2 D0 63",
    [';'] = "D8 63 D8 3 W74 M12 2 C12 -8 8 -16 2 -22",
    ['<'] = "W90 M58 80 L0 51 L0 49 L58 20",
    ['='] = "W90 M0 69 L60 69 M0 31 L60 31",
    ['>'] = "W90 M0 80 L58 51 L58 49 L0 20",
    ['?'] = "M0 91 C6 98 15 102 26 102 H52 79 C52 60 25 62 25 42 D25 2",
    ['@'] = ("W68 M77 47 V55 71 H33 44 V52 20 H77 47 M79 70 L77 33 V92 18 H116 51 V60 103 "
             "H0 44 V56 -14 C66 -14 75 -12 83 -9"),
    ['['] = "W90 M24 107 L0 107 L0 -23 L24 -23",
    ['\\'] = "W90 M0 106 L44 -12",
    [']'] = "W90 M0 107 L24 107 L24 -23 L0 -23",
    ['^'] = "W86 M0 58 L26 101 L28 101 L54 58",
    ['_'] = "W86 M0 -22 L66 -22",
    ['`'] = "W86 M0 108 L17 91",
    ['{'] = "W86 M36 107 H16 90 L16 60 V0 42 H16 24 L16 -6 V36 -23",
    ['|'] = "W86 M0 108 L0 -30",
    ['}'] = "W86 M0 107 H20 90 L20 60 V36 42 H20 24 L20 -6 V0 -23",
    ['~'] = "W86 M0 40 C4 50 10 55 18 55 C30 55 36 38 48 38 C56 38 62 43 66 53",
};

/* How far a quarter's handles reach towards its corner. A true ellipse has 0.552, and looks a
 * little pointed in a letter. */
#define OVAL_HANDLE 0.57
#define DOT_WEIGHT 1.22

typedef struct Tracer {
    const char *path; /* what is left of it */
    Glyph *glyph;
    GlyphPoint at;
    double radius;
    int steps;
} Tracer;

static double read_number(Tracer *tracer) {
    char *end;
    const long number = strtol(tracer->path, &end, 10);
    tracer->path = end;
    return (double)number;
}

static GlyphPoint read_point(Tracer *tracer) {
    const double x = read_number(tracer);
    return (GlyphPoint){x, read_number(tracer)};
}

static GlyphPoint mix(GlyphPoint from, GlyphPoint to, double share) {
    return (GlyphPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void add_segment(Tracer *tracer, GlyphPoint to, double radius) {
    Glyph *glyph = tracer->glyph;
    if (glyph->count < GLYPH_MOST_SEGMENTS)
        glyph->segments[glyph->count++] = (GlyphSegment){tracer->at, to, radius};
    tracer->at = to;
}

static void add_curve(Tracer *tracer, GlyphPoint first, GlyphPoint second, GlyphPoint to) {
    const GlyphPoint from = tracer->at;
    for (int i = 1; i <= tracer->steps; i++) {
        const double share = (double)i / tracer->steps;
        const GlyphPoint middle = mix(first, second, share);
        const GlyphPoint early = mix(mix(from, first, share), middle, share);
        const GlyphPoint late = mix(middle, mix(second, to, share), share);
        add_segment(tracer, mix(early, late, share), tracer->radius);
    }
}

static void read_curve(Tracer *tracer) {
    const GlyphPoint first = read_point(tracer);
    const GlyphPoint second = read_point(tracer);
    add_curve(tracer, first, second, read_point(tracer));
}

static void read_quarter(Tracer *tracer, bool starts_level) {
    const GlyphPoint from = tracer->at, to = read_point(tracer);
    const GlyphPoint corner = {starts_level ? to.x : from.x, starts_level ? from.y : to.y};
    add_curve(tracer, mix(from, corner, OVAL_HANDLE), mix(to, corner, OVAL_HANDLE), to);
}

void glyph_trace(char character, int steps, Glyph *glyph) {
    Tracer tracer = {PATHS[(unsigned char)character], glyph, {0, 0}, GLYPH_PEN_RADIUS, steps};
    glyph->count = 0;
    while (*tracer.path) {
        switch (*tracer.path++) {
        case 'M': tracer.at = read_point(&tracer); break;
        case 'L': add_segment(&tracer, read_point(&tracer), tracer.radius); break;
        case 'H': read_quarter(&tracer, true); break;
        case 'V': read_quarter(&tracer, false); break;
        case 'C': read_curve(&tracer); break;
        case 'W': tracer.radius = GLYPH_PEN_RADIUS * read_number(&tracer) / 100; break;
        case 'D':
            tracer.at = read_point(&tracer);
            add_segment(&tracer, tracer.at, GLYPH_PEN_RADIUS * DOT_WEIGHT);
            break;
        default: break;
        }
    }
}
