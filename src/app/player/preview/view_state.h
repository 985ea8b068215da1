/* What the user has chosen to see: panels, guides and the background. */
#ifndef MOTE_APP_PLAYER_PREVIEW_VIEW_STATE_H
#define MOTE_APP_PLAYER_PREVIEW_VIEW_STATE_H

#include <stdbool.h>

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

typedef struct ViewState {
    bool shows[TOGGLE_COUNT];
    bool has_unseen_error; /* then the report shows even if the overlay is hidden */
    Background background;
    int report_scroll, emitter_scroll, slider_scroll, key_scroll; /* each panel's first row */
} ViewState;

#endif
