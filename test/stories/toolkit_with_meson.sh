#!/bin/bash
# Meson's CUDA language and its dependency('cuda') take cu2port for the toolkit.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
command -v meson >/dev/null || exit 77
fixture toolkit_project in
cu2port env --to opencl -- meson setup in build >log || fail "$(cat log build/meson-logs/meson-log.txt)"
cu2port env --to opencl -- ninja -C build
expect_pass build/main
