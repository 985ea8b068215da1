/* A channel carries packets both ways between two processes, over a pair of pipes, and waits only
 * when it is asked to. A packet is a list of fields of any bytes, and the first is its name. Each
 * field is written as its size in decimal, a colon, its bytes and a comma, and a line feed ends the
 * packet:
 *
 *     6:cursor,6:/a.ini,2:14,
 */
#ifndef MOTE_APP_SYSTEM_CHANNEL_H
#define MOTE_APP_SYSTEM_CHANNEL_H

#include "base/memory.h"

#include <string.h>

typedef struct Field {
    const char *bytes; /* a 0 follows those of a received field */
    size_t size;
} Field;

static inline Field field_of_text(const char *text) {
    return (Field){text, strlen(text)};
}

/* A received one lasts until the next is asked for. */
typedef struct Packet {
    const Field *fields;
    size_t count;
} Packet;

#define PACKET(...)                                                                                \
    ((Packet){(const Field[]){__VA_ARGS__}, sizeof((const Field[]){__VA_ARGS__}) / sizeof(Field)})

/* Whether a received packet has this name, and this many fields after it. */
static inline bool packet_is(Packet packet, const char *name, size_t count) {
    return packet.count == count + 1 && strcmp(packet.fields[0].bytes, name) == 0;
}

/* The owner sets the first three fields and zeroes the rest. It closes the descriptors too. */
typedef struct Channel {
    int input, output;
    bool is_open; /* until the other end goes or sends what is no packet, or memory runs out */
    Array inbox, outbox; /* of bytes */
    size_t taken, sent;  /* from the start of each */
    Array fields;        /* of the last packet received */
} Channel;

/* Takes over the standard input and output. From then on, all that is printed goes to the standard
 * error, so that nothing else can get among the packets. */
Channel channel_on_standard_streams(void);

/* Queues a packet, and writes as much as the pipe has room for. */
void channel_send(Channel *channel, Packet packet);

/* Writes more of the queue. Returns whether all of it has gone. */
bool channel_flush(Channel *channel);

/* Takes the next packet, if the whole of it has come. */
bool channel_receive(Channel *channel, Packet *packet);

/* Waits until the channel can read or flush more, or has ended, or until `other` can be read. That
 * descriptor may be -1. */
void channel_wait(const Channel *channel, int other);

void channel_free(Channel *channel);

#endif
