#!/bin/bash
# Edits of kernels, host code and build files last through the next translation, in a folder and in place.
# shellcheck source=test/harness/story.sh
. "$SOURCE/test/harness/story.sh"
fixture one_kernel in

for target in opencl hip; do
    cu2port translate -q --to $target in -o $target
    for file in "$target"/p.c[lu] "$target"/Makefile; do printf '#if 0 // HAND-EDIT\n#endif\n' >>"$file"; done
    sed -i 's/111/222/; 1i // upstream' in/p.cu
    cu2port translate -q --to $target in -o $target
    for file in "$target"/p.c[lu] "$target"/Makefile; do expect_text HAND-EDIT "$file"; done
done
expect_text 222 opencl/p.cl

# The kernels' edits follow when the unit is renamed, or they have to take another name.
mv in/p.cu in/q.cu
cu2port translate -q --to opencl in -o opencl 2>/dev/null
expect_text HAND-EDIT opencl/q.cl
echo '// by hand' >in/q.cl
expect_error 2 'opencl/q.cl: error: your edits conflict' cu2port translate --to opencl in -o opencl
rm in/q.cl

# In place, the CUDA source comes back from version control.
fixture one_kernel tree
cu2port translate -q --to opencl --in-place tree
echo '// HAND-EDIT' >>tree/p.cl
expect_error 2 'tree/p.cu: error: this file is already translated' cu2port translate --to opencl --in-place tree
sed s/111/333/ "$SOURCE/test/fixtures/one_kernel/p.cu" >tree/p.cu
cp -a tree patched
cu2port translate -q --to opencl --in-place tree
expect_text HAND-EDIT tree/p.cl
expect_text 333 tree/p.cl
(cd patched && cu2port translate -q --to opencl --diff . >../patch && git apply ../patch)
diff -r -x base tree patched
rm tree/p.cu
cp in/q.cu tree
expect_error 2 'tree/p.cl: error: you edited this' cu2port translate --to opencl --in-place tree
rm tree/p.cl
cu2port translate -q --to opencl --in-place tree
expect_output 'cu2port q.cl q.cl.h q.cu q.cu.cpp' eval 'cd tree && echo *'

# A header that is translated already has no kernels left to give.
mkdir half
echo 'static __global__ void k(int *p) { *p = 1; }' >half/k.cuh
echo '#include "k.cuh"' >half/a.cu
cu2port translate -q --to opencl --in-place half
expect_error 2 'half/k.cuh: error: this file is already translated' cu2port translate --to opencl --in-place half
