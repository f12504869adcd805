#!/usr/bin/env bash
# make.sh PROGRAM: makes the pictures that are of a fixed moment. It needs a display.
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"
frames=$(mktemp -d)
trap 'rm -r "$frames"' EXIT

"$program" play meadow --size 1280x576 --screenshot meadow.png
"$program" learn-normals --size 1280x720 --screenshot lab.png
"$program" lua-seams --keys 'L*4' --size 1280x720 --screenshot script.png

# The player runs at the ball, and the last frame stops where their shadows first overlap.
window() { "$program" classic --set player.position=50,140 --size 1280x720 "${@:2}" --screenshot "$frames/$1.png"; }
for tick in 1 2 3 4 5 6 7 8; do window "$tick" --keys "R*$tick"; done
window last --keys 'R*9' --phase project
convert -delay 35 "$frames"/?.png -delay 250 "$frames/last.png" -colors 255 -layers Optimize -loop 0 sandbox.gif
