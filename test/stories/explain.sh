#!/bin/bash
# Every rule has a page, docs/rules.md is current, and the examples do what they say.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

cu2port explain --markdown >rules.md
expect_same "$SOURCE/docs/rules.md" rules.md
for rule in $(cu2port explain | cut -d' ' -f1); do
    cu2port explain "$rule" >page
    expect_text 'Good:' page
done

mkdir bad good
awk '/^## / { rule = $2 }
    /^(Bad|Good):$/ { kind = tolower(substr($0, 1, length($0) - 1)) }
    /^```/ { file = $0 == "```cuda" ? kind "/" rule ".cu" : $0 == "```sh" ? kind "/" rule ".sh" : ""; next }
    file { print >file }' rules.md
for file in bad/*.cu good/*.cu; do
    rule=$(basename "$file" .cu) target=opencl
    if grep -q "^| \[$rule\].* | hip | " rules.md; then target=hip; fi
    cu2port check --strict --to $target "$file" >log || true
    case $file in
    bad/*) expect_text "[$rule]" log ;;
    good/*) expect_no_text "[$rule]" log && expect_no_text 'error: ' log ;;
    esac
done

ln -s "$SOURCE/examples" .
for file in bad/*.sh; do
    expect_error 2 "[$(basename "$file" .sh)]" sh "$file"
done
for file in good/*.sh; do
    sh "$file" >log 2>&1 || fail "$file: $(cat log)"
done

cu2port explain cudaMalloc cublas_v2.h >log
expect_text 'hip:     hipMalloc' log
expect_text 'opencl:  ' log
expect_text 'cublas_v2.h (cuBLAS)' log
expect_error 2 'did you mean warp-size' cu2port explain warp-si
