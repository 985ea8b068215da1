#include "render/driver/blend.h"

#include "render/driver/gl.h"

void blend_set(mote_blend blend) {
    switch (blend) {
    case MOTE_BLEND_ADDITIVE:
    case MOTE_BLEND_SUBTRACT:
    case MOTE_BLEND_DISTORT: glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    case MOTE_BLEND_ALPHA:
    case MOTE_BLEND_PREMULTIPLIED: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case MOTE_BLEND_MULTIPLY:
        glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        break;
    case MOTE_BLEND_SCREEN:
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
        break;
    case MOTE_BLEND_OPAQUE: glBlendFunc(GL_ONE, GL_ZERO); break;
    }
}
