/* Chooses a camera for an effect on another thread, since surveying a heavy one takes seconds. */
#ifndef MOTE_APP_PLAYER_PREVIEW_FRAMER_H
#define MOTE_APP_PLAYER_PREVIEW_FRAMER_H

#include "app/system/task.h"
#include "render/view/framing.h"

/* A zeroed framer is idle. */
typedef struct Framer {
    Task *task; /* null while it is idle */
} Framer;

/* Does nothing unless the framer is idle. The effect may be freed at any time afterwards. */
void framer_start(Framer *framer, const mote_effect *effect, const mote_instance_options *options,
                  FramingRequest request);

/* Waits for a moment. Returns whether that gave the camera, and then the framer is idle. Without
 * memory for a survey, the camera stays as it is. */
bool framer_collect(Framer *framer, Camera *camera);

void framer_cancel(Framer *framer);

#endif
