/* Converts between paths and the protocol's file: URIs. */
#ifndef MOTE_APP_LSP_PROTOCOL_URI_H
#define MOTE_APP_LSP_PROTOCOL_URI_H

#include <jansson.h>

/* The path that a URI names on this machine, for the caller to free.
 * Any other URI, such as an untitled buffer's, gets a name of its own in `folder`; or NULL if
 * `folder` is null or memory is out. */
char *uri_to_path(const char *uri, const char *folder);

/* A string with the URI of an absolute path. */
json_t *uri_from_path(const char *path);

#endif
