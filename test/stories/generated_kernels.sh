#!/bin/bash
# Random kernels give the host's answers through both importers. FIRST_SEED and KERNELS choose others.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

"$BUILD/test/generate" "${FIRST_SEED:-1}" "${KERNELS:-8}" >kernels.cu
for lowering in source ir; do
    expect_pass cu2port run -O0 --lowering "$lowering" -I "$SOURCE/test/generator" kernels.cu
done
