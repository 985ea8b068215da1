#!/bin/sh
# Takes the README's picture of Neovim beside the player: sh docs/editor.sh build/mote
# It needs Xvfb, xterm, Neovim, xdotool and ImageMagick, and sets Neovim up as docs/editor.md says.
set -eu
[ "${2:-}" = inside ] || exec xvfb-run -a -s '-screen 0 1600x768x24 -dpi 96' sh "$0" "$1" inside

PATH=$(cd "$(dirname "$1")" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp effects/portal.ini "$scratch"
awk '/^```/ { block += $0 == "```lua"; is_code = $0 == "```lua"; next } is_code && block > 1' \
    docs/editor.md > "$scratch/init.lua"
cat >> "$scratch/init.lua" <<'LUA'
vim.cmd([[
  set termguicolors number cursorline nowrap nohlsearch noswapfile shortmess+=F
  highlight Normal guifg=#d5d9e0 guibg=#1b1e24
  highlight NormalFloat guibg=#2a2f39
  highlight CursorLine cterm=none guibg=#262a33
  highlight! link CursorLineNr CursorLine
  highlight StatusLine cterm=none gui=none guifg=#d5d9e0 guibg=#2a2f39
  highlight LineNr guifg=#59606d
  highlight Comment guifg=#7c8594
  highlight Type gui=none guifg=#6cc5ff
  highlight Special guifg=#ffb061
]])
LUA

run_in_neovim() {
    xdotool windowfocus "$editor" type --delay 30 "$1"
    xdotool key Return sleep 3
}

(cd "$scratch" && LC_ALL=C.UTF-8 exec xterm -fa 'DejaVu Sans Mono' -fs 10 -bg '#1b1e24' -bw 0 \
    -geometry 80x45+0+0 -e nvim -u init.lua -i NONE portal.ini 2> /dev/null) &
editor=$(xdotool search --sync --onlyvisible --class xterm)
sleep 3
run_in_neovim :MotePreview
player=$(xdotool search --sync --onlyvisible --class mote)
xdotool windowsize "$player" 956 768 windowmove "$player" 644 0 sleep 4
# This pauses at the start, selects the second lane's emitter, and moves the effect clear of the panels.
xdotool windowfocus "$player" key space key r mousemove 700 701 click 1 sleep 1 \
    mousemove 1500 400 click 5 mousedown 3 mousemove 1599 350 sleep 1 mouseup 3 sleep 2
run_in_neovim '/^alpha_over_life'
run_in_neovim 'zz:lua vim.lsp.buf.hover()'
import -window root -quality 88 docs/images/editor.webp
