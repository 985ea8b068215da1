/* The pipe between the server and the player, and the edits that go back to an editor. */
#include "app/editor.h"
#include "app/lsp/protocol/difference.h"
#include "app/system/channel.h"

#include <unistd.h>

/* The channel's two ends are the two of one pipe, so it hears itself. */
static Channel open_loop(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    return (Channel){.input = ends[0], .output = ends[1], .is_open = true};
}

static void close_loop(Channel *channel) {
    close(channel->input);
    close(channel->output);
    channel_free(channel);
}

static void a_packet_comes_whole_wherever_it_is_cut(void **state) {
    static const char bytes[] = "4:text,0:,11:,\n\0:12:\xFF,\r\n,\n";
    Channel channel = open_loop();
    Packet packet;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < sizeof bytes - 1; i++) {
            assert_false(channel_receive(&channel, &packet));
            assert_int_equal(write(channel.output, bytes + i, 1), 1);
        }
        assert_true(channel_receive(&channel, &packet) && packet_is(packet, "text", 2));
        assert_string_equal(packet.fields[1].bytes, "");
        assert_int_equal(packet.fields[2].size, 11);
        assert_memory_equal(packet.fields[2].bytes, ",\n\0:12:\xFF,\r\n", 12);
    }
    close_loop(&channel);
}

static void more_than_a_pipe_holds_is_queued(void **state) {
    const char *text = scratch_text("%3000000s", "end");
    Channel channel = open_loop();
    channel_send(&channel, PACKET(field_of_text(text)));
    channel_send(&channel, PACKET(field_of_text("next")));
    assert_false(channel_flush(&channel));
    for (int i = 0; i < 2; i++) {
        Packet packet;
        while (!channel_receive(&channel, &packet)) channel_flush(&channel);
        assert_true(packet_is(packet, i == 0 ? text : "next", 0));
    }
    assert_true(channel_flush(&channel));
    close_loop(&channel);
}

static void what_is_no_packet_ends_the_channel(void **state) {
    const char *wrong[] = {"\n", "hello\n", ":,\n", "1:ab,\n", "-1:a,\n", "1:a,x", "9999999999:"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Channel channel = open_loop();
        assert_true(write(channel.output, wrong[i], strlen(wrong[i])) > 0);
        assert_false(channel_receive(&channel, &(Packet){0}) || channel.is_open);
        close_loop(&channel);
    }
}

static void edits_touch_only_whole_characters_that_differ(void **state) {
    const struct {
        const char *before, *after, *ranges;
    } cases[] = {
        {"a = 1\nb = 2\n", "a = 1\nb = 2\n", ""},
        {"a = 1 ; x\nb\nc = 3", "a = 1.5 ; x\nb\nc = 4", "0:5-0:5 2:4-2:5 "},
        {"🔥 é", "🔥 è", "0:3-0:4 "},
        {"é", "ũ", "0:0-0:1 "},
        {"a = 1,\r\n 2\r\nb\r\n", "a = 1\r\nb\r\n", "0:5-1:2 "},
        {"a\r\n", "a\n", "0:1-1:0 "},
        {"", "a\n", "0:0-0:0 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *edits =
            difference_edits(span_of_text(cases[i].before), span_of_text(cases[i].after));
        const char *ranges = "";
        for (size_t j = 0; j < json_array_size(edits); j++)
            ranges = scratch_text("%s%s ", ranges, range_at(json_array_get(edits, j), "range"));
        assert_string_equal(ranges, cases[i].ranges);
        assert_string_equal(text_after_edits(cases[i].before, edits), cases[i].after);
        json_decref(edits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_comes_whole_wherever_it_is_cut),
        cmocka_unit_test(more_than_a_pipe_holds_is_queued),
        cmocka_unit_test(what_is_no_packet_ends_the_channel),
        cmocka_unit_test(edits_touch_only_whole_characters_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
