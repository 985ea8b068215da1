/* One effect, played and hot-reloaded, without any window or panel.
 *
 * A reload is a transaction. The last good version plays on until the next one has loaded, has
 * reached the present time and has had its textures taken by the renderer. */
#ifndef MOTE_APP_PLAYER_PREVIEW_PREVIEW_H
#define MOTE_APP_PLAYER_PREVIEW_PREVIEW_H

#include "app/player/files/playlist.h"
#include "app/player/files/reloader.h"
#include "app/player/preview/playback.h"
#include "app/player/preview/view_state.h"
#include "app/player/preview/viewpoint.h"
#include "render/renderer.h"

typedef struct Preview {
    Playlist *playlist; /* borrowed */
    Reloader reloader;
    Playback playback;
    Viewpoint viewpoint;
    Notice notice;
    Renderer *renderer;
} Preview;

/* Starts afresh on the playlist's current effect. Like every load, it opens the view's report. */
void preview_open(Preview *preview, ViewState *view, double now);

/* Loads the effect again if any of its files has changed, and returns whether it did. */
bool preview_poll(Preview *preview, ViewState *view, double now);

/* Spends one frame's share of time on any seek. Returns whether that brought in a new version, for
 * which it may choose a camera to suit `aspect`, the picture's width over its height. */
bool preview_continue_seek(Preview *preview, ViewState *view, float aspect);

RenderLook preview_look(const Preview *preview, const ViewState *view);

/* Fills the target with the background and any effect. Returns false if memory runs out. */
bool preview_draw(Preview *preview, const ViewState *view, const RenderTarget *target,
                  const RenderLook *look);

/* These need a playing effect. The first fits the camera to its particles. The second writes the
 * moved sliders into its file, and shows a notice of the result. */
void preview_frame_effect(Preview *preview, float aspect);
void preview_save_sliders(Preview *preview);

#endif
