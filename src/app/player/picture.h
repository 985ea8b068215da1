/* Composes one whole picture: the effect, then its guides, then the overlay's panels. */
#ifndef MOTE_APP_PLAYER_PICTURE_H
#define MOTE_APP_PLAYER_PICTURE_H

#include "app/player/panels/panel.h"
#include "app/player/window.h"

/* Spends one frame's share of time on the effect's picture, selects what has been clicked in it,
 * and saves any screenshot that this makes whole. Failures are shown as notices. */
void picture_update(Preview *preview, Ui *ui, const WindowSize *size);

/* The part of the window that the camera sees, in points. Only pixel art leaves a border. */
Box picture_area(const Preview *preview, const WindowSize *size);

void picture_draw(const Preview *preview, Ui *ui, const WindowSize *size, bool with_panels);

/* A screenshot is the window's picture in full and without the panels, as NAME-001.png or the next
 * free number. Time stands still until it is saved or cancelled, and a notice says which. */
void picture_ask_for_screenshot(Preview *preview, Ui *ui, WindowSize size);
void picture_cancel_screenshot(Preview *preview);

#endif
