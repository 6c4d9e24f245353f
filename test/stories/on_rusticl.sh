#!/bin/bash
# Mesa's driver has a GPU's compiler, no shared virtual memory, and in version 22 blocks of at most 32 work-items.
# That version fails many other programs of the corpus.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
# shellcheck source=test/harness/gpus.sh
. "$SOURCE/test/harness/gpus.sh"
has_rusticl || exit 77

for name in alignment_given_to_a_typedef block_size_query_heeds_launch_bounds bools_filled_with_ones host_launch_forms; do
    cu2port cc --to opencl -O0 "$SOURCE/test/corpus/$name.cu" -o program
    on_rusticl expect_pass ./program
done
