#!/bin/bash
# Random kernels give the host's answers through both importers. FIRST_SEED and KERNELS choose others.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

"$BUILD/test/generate" "${FIRST_SEED:-1}" "${KERNELS:-8}" --shuffle-runs >kernels.cu
for lowering in source ir; do
    expect_pass cu2port run -O0 --lowering "$lowering" -I "$SOURCE/test/generator" kernels.cu
done

# Early returns among conditional barriers, which PoCL gets right only if each arm ends in a barrier.
"$BUILD/test/generate" 21023 1 --shuffle-runs >arms.cu
for lowering in source ir; do
    expect_pass cu2port run -O0 --lowering "$lowering" -I "$SOURCE/test/generator" arms.cu
done

# A switch among waits, and branches with waits one after another, which PoCL 3.1 got wrong.
for seed in 30552 30842; do
    "$BUILD/test/generate" "$seed" 1 --shuffle-runs >joins.cu
    expect_pass cu2port run -O0 --lowering source -I "$SOURCE/test/generator" joins.cu
done
