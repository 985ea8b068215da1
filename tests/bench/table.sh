# shellcheck shell=sh
# Gathers samples in the folder $work, and prints their medians as the rows of a table.
: "${work:?}"

# sample NAME COMMAND...
sample() {
    name=$1
    shift
    "$@" >>"$work/$name.samples"
}

median() {
    if [ -s "$work/$1.samples" ]; then
        sort -g "$work/$1.samples" | awk '{ at[NR] = $1 } END { print (at[int((NR + 1) / 2)] + at[int(NR / 2) + 1]) / 2 }'
    fi
}

# row TITLE UNIT OURS THEIRS faster|cost TARGET
row() {
    awk -v title="$1" -v unit="$2" -v ours="$(median "$3")" -v theirs="$(median "$4")" -v kind="$5" \
        -v target="$6" 'function digits(x) { return sprintf(x < 999 ? "%.3g" : "%.0f", x) }
    BEGIN {
        printf "| %s | %s %s | ", title, digits(ours), unit
        if (theirs == "") printf "not installed | "
        else if (kind == "faster") printf "%s %s | %.3gx as fast ", digits(theirs), unit, theirs / ours
        else printf "%s %s | %.2fx the cost ", digits(theirs), unit, ours / theirs
        printf "| %s |\n", target
    }'
}
