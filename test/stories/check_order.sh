#!/bin/bash
# Races between warps or lanes, unmatched barriers and waits for a later block fail a check, and their look-alikes do not.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture order

grep -noE '// (warp-race|lane-race|unmatched-barrier|block-wait)$' order/order.cu | sed 's|// ||' >marked
for target in hip opencl; do
    expect_status 1 cu2port check --to $target --format json order >report.json
    jq -r '.findings[] | select(.severity != "note") | "\(.line):\(.rule)"' report.json >found
    diff marked found || fail "other findings for $target than are marked"
    sed -i '/unmatched-barrier/d; /lane-race/d' marked # the OpenCL translation makes these right
done
