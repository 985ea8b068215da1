/* The engine of level.c: a window with OpenGL 3.3, a camera, and a level of boxes. It borrows a few
 * of mote's types, and calls none of its functions. */
#ifndef ROOM_H
#define ROOM_H

#include <mote.h>

typedef struct Room Room;

extern const mote_light room_light;

/* The boxes are unturned, and must outlast the room. On failure it says why, and exits. */
Room *room_open(const mote_collider *boxes, size_t count);
void room_close(Room *room);

/* Begins a frame with the level's colour and depth, and gives the camera that it used. */
void room_draw(const Room *room, float view[16], float projection[16]);
void room_show(const Room *room);

/* The point of the level that a place in the window shows, or a distant one for the sky. */
mote_vector room_point_at(const Room *room, int x, int y);

#endif
