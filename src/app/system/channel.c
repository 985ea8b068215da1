#include "app/system/channel.h"

#include "app/system/os.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, MOST_DIGITS = 9 };

static const mote_allocator heap;

static bool is_ready(int descriptor, short events) {
    return poll(&(struct pollfd){.fd = descriptor, .events = events}, 1, 0) > 0;
}

/* Gives room for `size` more bytes at the end of a box, or NULL once the channel has ended. */
static char *make_room(Channel *channel, Array *box, size_t size) {
    channel->is_open = channel->is_open && array_reserve(box, &heap, box->count + size, 1);
    return channel->is_open ? (char *)box->items + box->count : NULL;
}

Channel channel_on_standard_streams(void) {
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return (Channel){.input = STDIN_FILENO, .output = output, .is_open = output >= 0};
}

/* ---- Writing ---- */

static void queue(Channel *channel, Field bytes) {
    char *room = make_room(channel, &channel->outbox, bytes.size);
    if (!room) return;
    memcpy(room, bytes.bytes, bytes.size);
    channel->outbox.count += bytes.size;
}

void channel_send(Channel *channel, Packet packet) {
    for (size_t i = 0; i < packet.count; i++) {
        char size[32];
        snprintf(size, sizeof size, "%zu:", packet.fields[i].size);
        queue(channel, field_of_text(size));
        queue(channel, packet.fields[i]);
        queue(channel, field_of_text(","));
    }
    queue(channel, field_of_text("\n"));
    channel_flush(channel);
}

bool channel_flush(Channel *channel) {
    Array *outbox = &channel->outbox;
    while (channel->is_open && channel->sent < outbox->count) {
        if (!is_ready(channel->output, POLLOUT)) return false;
        /* No more than this is sure not to block. */
        const size_t left = outbox->count - channel->sent;
        const size_t piece = left < PIPE_BUF ? left : PIPE_BUF;
        channel->is_open =
            os_write_all(channel->output, (const char *)outbox->items + channel->sent, piece) == 0;
        channel->sent += piece;
    }
    outbox->count = channel->sent = 0;
    return channel->is_open;
}

/* ---- Reading ---- */

/* Returns whether any bytes came. */
static bool read_more(Channel *channel) {
    Array *inbox = &channel->inbox;
    if (!is_ready(channel->input, POLLIN)) return false;
    if (channel->taken > 0) {
        inbox->count -= channel->taken;
        memmove(inbox->items, (const char *)inbox->items + channel->taken, inbox->count);
        channel->taken = 0;
    }
    char *room = make_room(channel, inbox, READ_BYTES);
    if (!room) return false;
    const ssize_t count = read(channel->input, room, READ_BYTES);
    if (count > 0) inbox->count += (size_t)count;
    channel->is_open = count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
    return count > 0;
}

/* Lists the field at `*next` and moves past it. False if it is not whole yet, or is malformed. */
static bool take_field(Channel *channel, const char **next, const char *end) {
    const char *colon = *next;
    size_t size = 0;
    for (; colon < end && colon < *next + MOST_DIGITS && isdigit((unsigned char)*colon); colon++)
        size = 10 * size + (size_t)(*colon - '0');
    if (colon == end) return false;
    channel->is_open = colon > *next && *colon == ':';
    if (!channel->is_open || (size_t)(end - colon) < size + 2) return false;
    Field *field = array_push(&channel->fields, &heap, sizeof *field);
    if (field) *field = (Field){colon + 1, size};
    *next = colon + size + 2;
    channel->is_open = field && colon[size + 1] == ',';
    return channel->is_open;
}

static bool take_packet(Channel *channel) {
    if (channel->taken == channel->inbox.count) return false;
    char *inbox = channel->inbox.items;
    const char *next = inbox + channel->taken, *end = inbox + channel->inbox.count;
    channel->fields.count = 0;
    do {
        if (!take_field(channel, &next, end) || next == end) return false;
    } while (*next != '\n');
    channel->taken = (size_t)(next + 1 - inbox);
    const Field *fields = channel->fields.items;
    for (size_t i = 0; i < channel->fields.count; i++)
        inbox[fields[i].bytes + fields[i].size - inbox] = '\0';
    return true;
}

bool channel_receive(Channel *channel, Packet *packet) {
    while (channel->is_open && !take_packet(channel)) {
        if (!read_more(channel)) return false;
    }
    *packet = (Packet){channel->fields.items, channel->fields.count};
    return channel->is_open;
}

void channel_wait(const Channel *channel, int other) {
    struct pollfd ends[] = {
        {.fd = channel->input, .events = POLLIN},
        {.fd = channel->outbox.count > 0 ? channel->output : -1, .events = POLLOUT},
        {.fd = other, .events = POLLIN}};
    if (channel->is_open) poll(ends, COUNT_OF(ends), -1);
}

void channel_free(Channel *channel) {
    array_release(&channel->inbox, &heap);
    array_release(&channel->outbox, &heap);
    array_release(&channel->fields, &heap);
    *channel = (Channel){0};
}
