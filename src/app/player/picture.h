/* One whole picture: the effect, the guides and the overlay. */
#ifndef MOTE_APP_PLAYER_PICTURE_H
#define MOTE_APP_PLAYER_PICTURE_H

#include "app/player/state.h"

/* Draws the effect, its guides and, if asked, the overlay. False if the driver fails. */
bool picture_draw(Player *self, const RenderTarget *surface, bool with_overlay);

/* Each draws on the canvas, which `screen` covers. */
void guides_draw(const Player *self, Box screen, bool is_ground_light);
void overlay_draw(Player *self, Box screen);

/* World units between the lines of the grid. */
float guides_cell(const Camera *eye);

#endif
