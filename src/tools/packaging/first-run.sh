#!/bin/sh
# For `make run`: plays the fire, or draws it if there is no display. first-run.sh MOTE PICTURE
set -u

# macOS has no variable that tells of its display.
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEODRIVER:-}" ] || [ "$(uname -s)" = Darwin ]; then
    echo "Playing effects/fire.ini. Edit it and save to see the change; Esc quits."
    "$1" play effects/fire.ini
    status=$?
    # 3 means that the display did not answer.
    [ $status -eq 3 ] || exit $status
fi
"$1" render effects/fire.ini --time 2 -o "$2" || exit
echo "There is no display, so the fire was rendered to $2 instead."
