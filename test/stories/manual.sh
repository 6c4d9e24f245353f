#!/bin/bash
# The manual's links lead somewhere, and each block of commands is run by a test or needs a GPU.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
cd "$SOURCE"

anchors() {
    sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

for page in README.md CHANGELOG.md docs/*.md; do
    while IFS='#' read -r path anchor; do
        target=$(dirname "$page")/${path:-$(basename "$page")}
        [ -e "$target" ] || fail "$page links to $path, which is not there"
        [ -z "$anchor" ] || grep -qxF -- "$anchor" <(anchors "$target") || fail "$page links to $path#$anchor, which is not there"
    done < <(grep -oP '\]\(\K[\w./#-]+(?=\))' "$page")
    [ "$page" != docs/rules.md ] || continue # explain.sh runs its examples
    while read -r mark; do
        runner=${mark#'<!-- run by: '}
        [[ $mark = '<!-- run -->' || $mark = '<!-- needs a GPU -->' || -f ${runner%' -->'} ]] ||
            fail "$page has commands that nothing runs, after '$mark'"
    done < <(awk '/^```(sh|bash)$/ { print previous } { previous = $0 }' "$page")
done

# So is each target of Makefile.ci. test-all is test with no filter, and gpu_pack.sh runs gpu-pack's one command.
for target in $(sed -n 's/^#   \([a-z-]*\) .*/\1/p' Makefile.ci) format; do
    [[ $target = gpu-pack ]] || grep -qw "$target" .ci/run test/stories/developer_commands.sh || fail "nothing runs the target $target"
done
