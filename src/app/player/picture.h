/* Composes one whole picture: the effect, then its guides, then the overlay's panels. */
#ifndef MOTE_APP_PLAYER_PICTURE_H
#define MOTE_APP_PLAYER_PICTURE_H

#include "app/player/panels/panel.h"
#include "app/player/window.h"

/* Returns false if the driver fails. */
bool picture_draw(Preview *preview, Ui *ui, const WindowSize *size, bool with_panels);

/* Saves the window's picture without the panels, as NAME-001.png or the next free number, and
 * shows a notice of the result. */
void picture_save(Preview *preview, Ui *ui, WindowSize size);

#endif
