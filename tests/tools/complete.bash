#!/bin/bash
# Prints what Bash would offer for the last word of a line: complete.bash COMPLETION_FILE LINE
# shellcheck disable=SC1090,SC2034 # the file is given, and reads these variables
source "$1"
read -ra COMP_WORDS <<<"$2"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_mote
printf '%s\n' "${COMPREPLY[@]}"
