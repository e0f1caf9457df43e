#!/usr/bin/env bash
# Plays a scene in a real window, as a player would, and follows the character in the trace.
# It waits for things to happen, never for a time. Usage: xvfb-run bash window.sh PLUMB
set -euo pipefail

plumb=$1
folder=$(mktemp -d)
trace=$folder/trace.jsonl
player=
trap '[[ -z $player ]] || kill "$player" 2>/dev/null; rm -rf "$folder"' EXIT

cat >"$folder/room.yaml" <<'SCENE'
plumb: 1
bodies:
  - {shape: {type: box, size: [2000, 1, 2000]}, position: [0, -0.5, 0]}
  - {shape: {type: box, size: [2000, 1, 2000]}, position: [0, 8.5, 0]}
characters:
  - {name: hero, position: [0, 0.5, 0], input: view, max_speed: 4, acceleration: 40}
cameras:
  - {name: view, follow: hero, align_delay: 10000}
ropes:
  - {name: line, path: [[0, 6, -1], [0, 0.3, -1]], pushes_bodies: false}
SCENE

# Whether a line of the trace, after the first $seen, meets an awk condition. It can use `step`, the
# character's x, y, z, vx, vy, vz and `grounded`, and the camera's forward: fx, fy, fz.
traced() {
    [[ -f $trace ]] && awk -v seen="$seen" '
        function read_vector(owner, key, out,    rest) {
            rest = substr($0, index($0, "\"" owner "\""))
            rest = substr(rest, index(rest, "\"" key "\""))
            split(substr(rest, index(rest, "[") + 1), out, /[],]/)
        }
        NR > seen && /}$/ {
            read_vector("hero", "position", p); x = p[1] + 0; y = p[2] + 0; z = p[3] + 0
            read_vector("hero", "velocity", v); vx = v[1] + 0; vy = v[2] + 0; vz = v[3] + 0
            read_vector("view", "forward", f); fx = f[1] + 0; fy = f[2] + 0; fz = f[3] + 0
            step = substr($0, index($0, ":") + 1) + 0
            grounded = /"grounded": *true/
            if ('"$1"') { found = NR; exit }
        }
        END { if (!found) exit 1; print found }' "$trace"
}

seen=0
expect() {
    local deadline=$((SECONDS + 240)) line
    until line=$(traced "$2"); do
        if ((SECONDS > deadline)) || ! kill -0 "$player" 2>/dev/null; then
            echo "FAILED: $1" >&2
            tail -n 1 "$trace" | cut -c 1-600 >&2
            exit 1
        fi
        sleep 0.05
    done
    seen=$line
    echo "ok: $1"
}

SDL_VIDEODRIVER=x11 "$plumb" play "$folder/room.yaml" --size 320x240 --trace "$trace" &
player=$!
expect "it starts on the floor" 'step > 5 && grounded && x * x + z * z < 0.01'
window=$(xdotool search --sync --onlyvisible --name Plumbline | head -n 1)
xdotool windowfocus --sync "$window" mousemove --window "$window" 20 120

xdotool keydown w
expect "W walks away from the camera" 'z < -2 && x * x < 0.01'
xdotool keyup w
expect "it stops when W is let go" 'vz * vz < 1e-4'

xdotool key space
expect "Space jumps" '/"jumped"/'
expect "the jump rises 2 m" 'y > 2.45'
expect "it lands" 'grounded && y < 0.55'

xdotool mousedown 1 mousemove_relative 125 0 mousemove_relative 125 0 mouseup 1
expect "a drag turns the camera to the right" 'fx > 0.6'
xdotool keydown w
expect "W follows the camera" 'vx > 3.5'
xdotool keyup w

xdotool key v g
expect "G sends it to the ceiling" 'grounded && y > 7.4'
xdotool key r
expect "R starts again" 'step == 1 && y < 0.55 && x * x + z * z < 0.01'
expect "gravity is the right way up again" 'step > 30 && grounded && y < 0.55'

# W is down only while it is paused, so the jump that follows must be from where it stood.
xdotool key p keydown w sleep 0.3 keyup w key p key space
expect "P pauses" '/"jumped"/ && z * z < 1e-4'

# The line hangs down the middle of the view.
xdotool key r
expect "it stands by the line" 'step == 20'
xdotool mousemove --window "$window" 160 90 mousedown 1
expect "the mouse grabs the line" '/"grabbed"/'
xdotool mouseup 1
expect "and lets go of it" '/"released"/'
xdotool key x
expect "X cuts it" '/"line\.2"/'

xdotool key r
expect "it is whole again" 'step == 20'
xdotool key e keydown q
expect "E grabs it, and Q climbs" 'y > 2.8'
xdotool keyup q key space
expect "Space jumps off" '/"released"/'

xdotool key Escape
wait "$player"
player=
echo "ok: Escape quits"
