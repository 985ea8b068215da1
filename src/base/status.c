#include "mote.h"

const char *mote_status_text(mote_status status) {
    switch (status) {
    case MOTE_OK: return "done";
    case MOTE_ERROR_INPUT: return "the effect, or a value given for it, has a mistake";
    case MOTE_ERROR_ARGUMENT: return "an argument is null, unknown or out of range";
    case MOTE_ERROR_MEMORY: return "out of memory";
    case MOTE_ERROR_WORK: return "reaching that time would pass the limit of 1e10 particle-steps";
    case MOTE_ERROR_LOOP: return "the effect cannot loop at that length";
    case MOTE_ERROR_GRAPHICS:
        return "the graphics driver cannot do that; OpenGL 3.3 or ES 3.0 is needed";
    }
    return "unknown status";
}
