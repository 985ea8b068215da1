/* The overlay's panels, and the look and widgets that they share.
 *
 * This is an immediate-mode UI. Each panel is drawn afresh every frame, at an edge of the `room`
 * that is still free, cuts off what it takes, and leaves hotspots behind for the mouse. */
#ifndef MOTE_APP_PLAYER_PANELS_PANEL_H
#define MOTE_APP_PLAYER_PANELS_PANEL_H

#include "app/player/canvas/text.h"
#include "app/player/inspector/inspector.h"
#include "app/player/panels/lanes.h"
#include "app/player/viewport/viewport.h"

#define COLOR_PANEL 0x16181df6U
#define COLOR_RAISED 0x363b46ffU
#define COLOR_EDGE 0xffffff1aU
#define COLOR_INSET 0xffffff14U /* rails, key caps and what the mouse is over */
#define COLOR_TEXT 0xe9ebefffU
#define COLOR_DIM 0xa0a7b4ffU
#define COLOR_FAINT 0x7c8492ffU
#define COLOR_ACCENT 0x78b7ffffU
#define COLOR_EXPRESSION 0xb9a8f0ffU
#define COLOR_GOOD 0x72d694ffU
#define COLOR_WARNING 0xf3c460ffU
#define COLOR_ERROR 0xff7a76ffU

#define PLAIN(color) ((TextStyle){FACE_PLAIN, 7, color})
#define SMALL(color) ((TextStyle){FACE_PLAIN, 6, color})
#define HEADING(color) ((TextStyle){FACE_BOLD, 6, color})
#define CODE(color) ((TextStyle){FACE_CODE, 7, color})

enum { MARGIN = 8, PADDING = 10, CORNER = 6, ROW = 20 }; /* in points */

typedef struct Ui {
    Canvas *canvas;
    Mouse mouse;
    ViewState view;
    Viewport viewport;
    Inspector inspector;
    Lanes lanes;
} Ui;

/* Each panel has a file of its own. These four need a playback that has an instance. */
void timeline_draw(Ui *ui, Box *room, const Preview *preview);
void emitters_draw(Ui *ui, Box *room, const Playback *playback);
void sliders_draw(Ui *ui, Box *room, const Preview *preview);
void guides_draw(Canvas *canvas, Box screen, const Preview *preview, bool with_highlights);

/* Fills as much of the column as it needs. It draws nothing if no emitter is selected. */
enum { INSPECTOR_WIDTH = 272 };
void inspector_draw(Ui *ui, Box column, const Preview *preview);

/* Shows where the picture of pixel art ends, just outside it. */
void guides_draw_border(Canvas *canvas, Box screen, const Preview *preview);

void keys_draw(Ui *ui, Box room);
void report_draw(Ui *ui, Box *room, const Reloader *reloader);

/* Returns what the chips leave free of their top row, where a short notice may go. */
Box status_draw(Ui *ui, Box *room, const Preview *preview);
void status_draw_notice(Canvas *canvas, Box room, Box beside_chips, const Notice *notice);

/* The world units between the lines of the grid. */
float guides_grid_spacing(const Camera *camera);

typedef struct ReportSummary {
    int errors, warnings;
    Rgba color;  /* of the worst */
    Label label; /* "1 error", "2 errors and 1 warning", and so on */
} ReportSummary;

ReportSummary report_summarize(const Reloader *reloader);

/* `scroll` is the panel's first row if it has more rows than fit, and else null. */
void panel_background(Ui *ui, Box area, int *scroll);

/* Adds a hotspot that runs an action, and lights it under the mouse. Returns whether it is lit. */
bool panel_button(Ui *ui, Box area, Action action, int *scroll);

/* Draws the key that saves at the right of a row, as a button, and cuts that off. */
void panel_save_button(Ui *ui, Box *row);

/* Keeps `*scroll` within a list of `count` rows of which `shown` fit, and draws the scroll bar
 * along the right of `area`. */
void panel_scroll(Canvas *canvas, Box area, int *scroll, int shown, int count);

/* Draws a key's name on a cap at the left of `room`, and cuts that off. */
void panel_key_cap(Canvas *canvas, Box *room, const char *name, Rgba color);
float panel_key_cap_width(Canvas *canvas, const char *name);

/* A count has commas between its thousands, or is in millions or billions if it would not fit. */
Label panel_format_count(uint64_t count, uint64_t most_in_full);

/* The colour that stands for an emitter in every panel. */
Rgba panel_emitter_color(const Playback *playback, size_t emitter);
size_t panel_emitter_count(const Playback *playback);

#endif
