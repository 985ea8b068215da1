/* One effect, played and hot-reloaded, without any window or panel.
 *
 * A reload is a transaction. The last good version plays on until the next one has loaded, has
 * reached the present time, has been framed and has had its textures taken by the renderer. */
#ifndef MOTE_APP_PLAYER_PREVIEW_PREVIEW_H
#define MOTE_APP_PLAYER_PREVIEW_PREVIEW_H

#include "app/player/files/playlist.h"
#include "app/player/files/reloader.h"
#include "app/player/playback/activity.h"
#include "app/player/playback/playback.h"
#include "app/player/preview/framer.h"
#include "app/player/preview/viewpoint.h"
#include "app/system/graphics/shot.h"

typedef enum Toggle {
    TOGGLE_OVERLAY, /* all panels at once; the four after it are single panels */
    TOGGLE_KEYS,
    TOGGLE_REPORT,
    TOGGLE_EMITTERS,
    TOGGLE_SLIDERS,
    TOGGLE_AXES,
    TOGGLE_GRID,
    TOGGLE_OUTLINES,
    TOGGLE_OVERDRAW,
    TOGGLE_COUNT
} Toggle;

typedef enum Background {
    BACKGROUND_OWN,
    BACKGROUND_DARK,
    BACKGROUND_LIGHT,
    BACKGROUND_CHECKER,
    BACKGROUND_COUNT
} Background;

/* What the user has chosen to see: panels, guides and the background. */
typedef struct ViewState {
    bool shows[TOGGLE_COUNT];
    bool has_unseen_error; /* then the report shows even if the overlay is hidden */
    Background background;
    int report_scroll, emitter_scroll, slider_scroll, key_scroll; /* each panel's first row */

    /* Emitters go by their index in the playing effect. */
    bool has_selection;
    size_t selected_emitter;
    bool is_under_cursor[LIMIT_EMITTERS]; /* of an editor that the player follows */
} ViewState;

/* Whether an emitter's lane is lit. */
static inline bool view_highlights(const ViewState *view, size_t emitter) {
    return view->is_under_cursor[emitter] ||
           (view->has_selection && view->selected_emitter == emitter);
}

typedef struct Preview {
    ViewState *view;    /* borrowed */
    Playlist *playlist; /* borrowed */
    Reloader reloader;
    Playback playback;
    Camera camera, home; /* as the user has moved it, and as the effect was first shown */
    Framer home_framer, refit_framer; /* for an incoming version, and for the playing one */
    ActivityMeter meter;
    Notice notice;
    mote_gl *renderer;
} Preview;

/* Starts afresh on the playlist's current effect. Like every load, it opens the view's report. */
void preview_open(Preview *preview, double now);

/* Prints any unsaved edits, which end here. */
void preview_close(Preview *preview);

/* Loads the effect again if any of its files has changed, and takes a camera that has been fitted
 * since. Returns whether either happened. */
bool preview_poll(Preview *preview, double now);

/* Loads the effect again from its files as they are now. */
void preview_reload(Preview *preview, double now);

/* Loads the effect again after its reloader's edits have been changed. */
void preview_show_edits(Preview *preview);

/* Gives a value new bytes, or else shows in a notice why the effect would not load with them. */
bool preview_try_edit(Preview *preview, NamedValue named, Bytes text);

/* Spends one frame's share of time on any seek. Returns whether that brought in a new version, for
 * which it may choose a camera to suit `aspect`, the picture's width over its height. */
bool preview_continue_seek(Preview *preview, float aspect);

/* The look that the effect asks for, with the view's background and overdraw. */
mote_gl_look preview_look(const Preview *preview);

/* These need a playing effect. The first fits the camera to its particles. The second writes the
 * edits and the moved sliders into its files, and shows a notice of the result. */
void preview_frame_effect(Preview *preview, float aspect);
void preview_save(Preview *preview);

/* Marks the emitters under an editor's cursor. */
void preview_mark_cursor(Preview *preview);

#endif
