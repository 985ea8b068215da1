#!/bin/sh
# Prints the line coverage of libmote from a --coverage build that has run: coverage.sh BUILD
# A line counts once, however many objects hold it, and is covered if any of them ran it. The lines
# that never ran are listed in BUILD/uncovered.txt.
set -eu

find "$1/src" -name '*.gcno' -exec gcov --stdout {} + 2>/dev/null | awk -F: -v list="$1/uncovered.txt" '
    $2 + 0 == 0 && $3 == "Source" { file = $4 }
    $2 + 0 > 0 && file ~ /^src\// && $1 !~ /-$/ {
        line = file ":" ($2 + 0)
        ran[line] += $1 ~ /[0-9]/
        file_of[line] = file
    }
    END {
        printf "" > list
        for (line in ran) {
            lines[file_of[line]]++
            if (ran[line]) covered[file_of[line]]++
            else print line | "sort -t: -k1,1 -k2,2n > " list
        }
        for (file in lines) {
            printf "%6.1f%% %5d  %s\n", 100 * covered[file] / lines[file], lines[file], file | "sort -k3"
            all_lines += lines[file]
            all_covered += covered[file]
        }
        close("sort -k3")
        printf "%6.1f%% %5d  lines in all\n", 100 * all_covered / all_lines, all_lines
    }'
