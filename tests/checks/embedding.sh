#!/usr/bin/env bash
# Builds and runs docs/examples outside the checkout: against an installed copy, and through FetchContent.
# Usage: embedding.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "embedding: $*" >&2; exit 1; }

# shown TEXT WHAT
shown() { [[ $(<"$root/docs/embedding.md") == *$'\n'"$1"$'\n```'* ]] || fail "docs/embedding.md does not show $2:"$'\n'"$1"; }

# try NAME [CMAKE OPTIONS]
try() {
  local build=$work/$1 example output
  cmake -S "$work/examples" -B "$build" -G Ninja --log-level=WARNING "${@:2}"
  cmake --build "$build" --parallel "$(nproc)" >"$work/log" || { cat "$work/log"; fail "$1 does not build"; }
  if sed "s|$work||g" "$build/CMakeCache.txt" | grep -iE '^\w*(glfw|opengl|glad|imgui|pugixml|zstd|zlib|gtest|benchmark_DIR)'; then
    fail "$1 looked for a library that the core does not need"
  fi
  for example in play_scene platform_game find_overlaps; do
    output=$(cd "$work/examples" && "$build/$example")
    shown "$output" "what $example prints"
  done
}

cp -r "$root/docs/examples" "$work/examples"
for file in CMakeLists.txt play_scene.cpp platform_game.cpp find_overlaps.cpp; do shown "$(<"$work/examples/$file")" "$file"; done

# The installed copy is moved, so that it cannot rest on where it was put.
cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/installed"
(cd / && "$work/installed/bin/shadowbox" run classic --keys R >/dev/null) || fail "the installed program does not run"
try found -DCMAKE_PREFIX_PATH="$work/installed"

# A repository of the files as they are now, committed or not.
mkdir "$work/origin"
cp -r "$root"/{CMakeLists.txt,core,third_party} "$work/origin"
git -C "$work/origin" init -q -b main
git -C "$work/origin" add .
git -C "$work/origin" -c user.name=check -c user.email= -c commit.gpgsign=false commit -q -m Snapshot
try fetched -DSHADOWBOX_URL="file://$work/origin" -DSHADOWBOX_TAG=main
echo "embedding: the examples build and run through find_package and FetchContent"
