/* Follows the file system's symbolic links, one at a time. */
#ifndef MOTE_PLATFORM_LINK_WALK_H
#define MOTE_PLATFORM_LINK_WALK_H

#include <stdbool.h>

enum { LINK_PATH_BYTES = 4096 };
enum { LINK_MOST_STEPS = 40 }; /* Linux takes a longer chain for a circle */

/* A walk from a path to the real file that it names:
 *
 *     for (LinkWalk walk = {.path = path}; link_walk_next(&walk);) { ... walk.path ... }
 */
typedef struct LinkWalk {
    const char *path; /* after a step it is absolute, and none of its folders is a link */
    int steps;
    char buffer[LINK_PATH_BYTES];
} LinkWalk;

/* Steps to the target of the link at `path`, or to the real folder of a file that lies under a
 * linked one. False at the real file, at a broken link, and on Windows. */
bool link_walk_next(LinkWalk *walk);

#endif
