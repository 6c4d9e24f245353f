# shellcheck shell=bash
# GPUs' compilers, and drivers with a GPU's limits. Makefile.ci unpacks Intel's compiler and Mesa's driver.

clang=$(cat "$BUILD/test/clang")
drivers=$BUILD/drivers/usr
driver_libraries=$drivers/lib/$(uname -m)-linux-gnu

# With no library linked, OpenCL's own functions stay calls.
# for_nvidia FILE FLAG...
for_nvidia() {
    "$clang" -x cl -cl-std=CL1.2 -O3 -w -nogpulib -target nvptx64-nvidia-nvcl -march=sm_80 -DCU_TARGET_NVIDIA=80 -S \
        -Xclang -cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics "$@"
}

# for_amd PROCESSOR FILE FLAG...
for_amd() {
    "$clang" -x cl -cl-std=CL1.2 -O3 -w -nogpulib -target amdgcn-amd-amdhsa -mcpu="$1" "${@:2}"
}

# assemble_ptx FILE: where NVIDIA's assembler is installed. It takes OpenCL's qualifiers only inside a driver.
assemble_ptx() {
    command -v ptxas >/dev/null || return 0
    sed -E 's/, texmode_independent|\.ptr \.\w+ \.align [0-9]+//; s/^\.func.* _Z\w+$/.extern &/' "$1" >plain.ptx
    ptxas -arch=sm_80 -O0 -c -w plain.ptx -o /dev/null
}

# for_intel FILE: for Skylake's GPU, which has doubles.
for_intel() {
    [ -x "$drivers/bin/ocloc" ] || return 0
    LD_LIBRARY_PATH=$driver_libraries "$drivers/bin/ocloc" compile -device skl -file "$1" -out_dir intel \
        -options "-cl-std=CL1.2 -w -DCU_TARGET_SUBGROUPS=32 -I $(dirname "$1")" >intel.log 2>&1 || fail "for Intel's GPU: $(tail -n 30 intel.log)"
}

with_gpu_limits() {
    POCL_MAX_WORK_GROUP_SIZE=256 CU2PORT_DISABLE=fine-grain "$@"
}

has_rusticl() {
    [ -f "$driver_libraries/libRusticlOpenCL.so.1" ]
}

on_rusticl() {
    OCL_ICD_VENDORS=$driver_libraries/libRusticlOpenCL.so.1 LP_CL=1 RUSTICL_ENABLE=llvmpipe MESA_SHADER_CACHE_DISABLE=true "$@"
}
