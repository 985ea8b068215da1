"""Times the preview, from an editor's message to the pixel on the screen.

    python3 tests/bench/preview.py build/mote effects/sparks.ini

Each change gives the effect another background, which is then watched for in Xvfb's screen.
"""
import json
import mmap
import os
import random
import re
import statistics
import struct
import subprocess
import sys
import tempfile
import time

CHANGES = 40
PATIENCE_SECONDS = 30
RED, BLUE = 2, 0  # the places of these bytes in a pixel


def send(server, method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def time_change(server, uri, text, screen, channel):
    """Waits for the top left pixel, which follows the XWD file's header and colours."""
    header = struct.unpack_from(">25I", screen)
    pixel = header[0] + 12 * header[19]
    color = "red" if channel == RED else "blue"
    text = re.sub(r"(?m)^background *=.*", "background = " + color, text)
    start = time.monotonic()
    send(server, "textDocument/didChange",
         {"textDocument": {"uri": uri, "version": 1}, "contentChanges": [{"text": text}]})
    while screen[pixel + channel] < screen[pixel + 2 - channel] + 64:
        if time.monotonic() > start + PATIENCE_SECONDS:
            sys.exit("the background never changed; the effect must have that key, and show it")
        time.sleep(0.001)
    return 1000 * (time.monotonic() - start)


def measure(mote, path, screen):
    with open(path, encoding="utf-8") as file:
        uri, text = "file://" + os.path.abspath(path), file.read()
    with subprocess.Popen([mote, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as server:
        send(server, "initialize", {"capabilities": {}}, id=1)
        send(server, "textDocument/didOpen", {"textDocument": {"uri": uri, "text": text}})
        send(server, "workspace/executeCommand", {"command": "mote.preview", "arguments": [uri]}, id=2)
        time_change(server, uri, text, screen, BLUE)
        for state in "playing", "paused":
            times = []
            for change in range(CHANGES):
                time.sleep(random.uniform(0.05, 0.15))
                times.append(time_change(server, uri, text, screen, BLUE if change % 2 else RED))
            print(f"{state}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
            subprocess.run(["xdotool", "key", "space"], check=True)


with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "960x720x24", "-fbdir", folder, "-nolisten", "tcp"],
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
    try:
        os.environ["DISPLAY"] = ":" + display.stdout.readline().decode().strip()
        with open(folder + "/Xvfb_screen0", "rb") as dump:
            measure(*sys.argv[1:], mmap.mmap(dump.fileno(), 0, access=mmap.ACCESS_READ))
    finally:
        display.terminate()
