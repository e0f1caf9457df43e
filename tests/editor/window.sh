#!/usr/bin/env bash
# Rigs a rope in a real window, with the mouse, and finds it at rest when the file is opened again.
# It waits for the window's title or the file to change, never for a time.
# Usage: xvfb-run bash window.sh PLUMB
set -euo pipefail

plumb=$1
folder=$(mktemp -d)
scene=$folder/dock.yaml
editor=
# Asked to end, it would ask about unsaved work.
trap '[[ -z $editor ]] || kill -KILL "$editor" 2>/dev/null; rm -rf "$folder"' EXIT

cat >"$scene" <<'SCENE'
# A dock, with a comment that must survive.
view: {eye: [0, 1.5, 8], target: [0, 1.5, 0]}
bodies:
  - {name: floor, shape: {type: box, size: [20, 1, 20]}, position: [0, -0.5, 0]}   # and another
SCENE
original=$(cat "$scene")

wait_until() {
    local what=$1 deadline=$((SECONDS + 240))
    shift
    until "$@"; do
        if ((SECONDS > deadline)) || ! kill -0 "$editor" 2>/dev/null; then
            echo "FAILED: $what; the title is: $(title)" >&2
            cut -c 1-200 "$scene" | head -n 20 >&2
            exit 1
        fi
        sleep 0.05
    done
    echo "ok: $what"
}

title() { xdotool getwindowname "$window" 2>/dev/null; }
is_titled() { [[ $(title) == "dock.yaml$1 - Plumbline" ]]; }
is_shown() { window=$(xdotool search --onlyvisible --name Plumbline 2>/dev/null); }
has_traced() { [[ -f $trace ]] && (($(wc -l <"$trace") > $1)); }
click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }

open_window() {
    window=
    SDL_VIDEODRIVER=x11 "$plumb" play "$scene" --size 800x450 "$@" &
    editor=$!
    wait_until "the window opens" is_shown
    xdotool windowfocus --sync "$window"
}

expect_exit() {
    wait "$editor"
    editor=
    echo "ok: $1"
}

open_window
xdotool key Tab
wait_until "Tab opens the editor" is_titled " (editing)"

click 120 68
click 80 98
wait_until "the menu adds a hanging line" is_titled "* (editing)"

# The view now frames the line, at 142 pixels a metre. Its middle point goes a metre to the right.
xdotool mousemove --window "$window" 354 275 mousedown 1 \
    mousemove_relative 60 0 mousemove_relative 82 0 mouseup 1
click 120 124
wait_until "its nodes are set up" is_titled "* (set up)"
click 120 180
wait_until "it settles" is_titled "* (at rest)"
click 120 208
wait_until "it is baked" is_titled "* (editing)"

xdotool key ctrl+q
wait_until "quitting asks about the unsaved work" is_titled "* (waiting for you)"
xdotool key Escape
wait_until "Escape answers no" is_titled "* (editing)"
[[ $(cat "$scene") == "$original" ]]
click 120 236
wait_until "it is saved" is_titled " (editing)"

wait_until "the file has the dragged point" \
    grep -qE 'path: .*\], \[(0\.9[0-9]*|1(\.0[0-9]*)?), 1\.5, 0\]' "$scene"
wait_until "the author's text is as it was" test "$(head -n 4 "$scene")" = "$original"

xdotool key ctrl+z
wait_until "the bake is undone" is_titled "* (editing)"
echo "# Another program was here." >>"$scene"
wait_until "an outside edit over unsaved work is asked about" is_titled "* (waiting for you)"
xdotool key Escape ctrl+y
wait_until "the bake is redone" is_titled " (editing)"
xdotool key ctrl+q
expect_exit "it quits"

trace=$folder/trace.jsonl
open_window --trace "$trace"
wait_until "the file plays when it is opened again" has_traced 60
xdotool key Escape
expect_exit "it quits again"

awk '{
    text = substr($0, index($0, "\"points\""))
    text = substr(text, 1, index(text, "]]"))
    gsub(/[^-0-9.e,]/, "", text)
    count = split(text, now, ",")
    for (i = 1; i <= count; i++) {
        if (NR == 1) first[i] = now[i]
        gap = (now[i] - first[i]) ^ 2
        worst = gap > worst ? gap : worst
    }
} END {
    printf "its %d points move by %.2g m at most, and its end is at x = %.3f\n",
        count / 3, sqrt(worst), now[count - 2]
    exit !(count > 60 && worst < 0.002 ^ 2 && (now[count - 2] + 0.5) ^ 2 < 0.1 ^ 2)
}' "$trace"
echo "ok: the rope starts at rest, under its top"
