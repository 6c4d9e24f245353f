#!/bin/bash
# The pack for a GPU machine runs where cu2port is not, and names a program that fails.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"

"$SOURCE/bench/gpu_pack/build.sh" "$BUILD" pack.tar.gz nan_to_integer_is_zero
tar -xzf pack.tar.gz
without_cu2port gpu-pack/run.sh >table
grep -qE '^nan_to_integer_is_zero +pass ' table || fail "the table is: $(cat table)"

printf '#!/bin/sh\necho FAIL\n' >gpu-pack/opencl/nan_to_integer_is_zero
expect_status 1 gpu-pack/run.sh >table
grep -qE '^nan_to_integer_is_zero +wrong ' table || fail "the table is: $(cat table)"
