/* Gives transparent pixels a colour, so that an engine which filters straight alpha shows no dark
 * fringe. */
#ifndef MOTE_APP_EXPORT_BLEED_H
#define MOTE_APP_EXPORT_BLEED_H

#include "app/export/failure.h"
#include "app/export/settings.h"

/* A pixel whose alpha is 0 takes the colour of the nearest visible one, or, far from any, the mean
 * of all. Opaque and premultiplied exports are left alone. It fails only if memory runs out. */
bool bleed_colors(const ExportSettings *settings, Image *image, Failure *failure);

#endif
