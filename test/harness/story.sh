# shellcheck shell=bash
# Assertions for the tests that are shell scripts.

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect_status N COMMAND...: runs it with this shell's streams.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" || status=$?
    [ "$status" = "$wanted" ] || fail "'$*' ended with $status, not $wanted"
}

# expect_text TEXT FILE
expect_text() {
    grep -qaF -- "$1" "$2" || fail "no '$1' in $2, which holds: $(head -c 2000 "$2")"
}

expect_no_text() {
    if grep -qaF -- "$1" "$2"; then fail "'$1' is in $2"; fi
}

# expect_error N TEXT COMMAND...: it ends with that status, and says so on standard error.
expect_error() {
    local wanted=$1 text=$2 status=0 errors
    shift 2
    errors=$("$@" 2>&1 >/dev/null) || status=$?
    [[ $status = "$wanted" && $errors = *"$text"* ]] || fail "'$*' should end with $wanted and '$text'; got $status and: $errors"
}

# expect_pass COMMAND...: a self-checking program succeeds, and prints PASS.
expect_pass() {
    local output status=0
    output=$("$@") || status=$?
    [[ $status = 0 && $output = *PASS* && $output != *FAIL* ]] || fail "'$*' ended with $status, and printed: $output"
}

# expect_same EXPECTED ACTUAL: with CU2PORT_UPDATE set, the expected file is written instead.
expect_same() {
    if [ -n "${CU2PORT_UPDATE:-}" ]; then cp "$2" "$1"; fi
    diff -u "$1" "$2" || fail "read the difference; 'make -f Makefile.ci golden' accepts it"
}

# setting NAME PATH: what follows "// NAME:" in the file, or in the files of the folder.
setting() {
    grep -rhasm1 "^// $1:" "$2" | sed -n "1s|^// $1: *||p" || true
}

# expect_output TEXT COMMAND...: it succeeds, and prints just that.
expect_output() {
    local wanted=$1 output
    shift
    output=$("$@") || fail "'$*' ended with $?, and printed: $output"
    [ "$output" = "$wanted" ] || fail "'$*' should print '$wanted', not: $output"
}

# fixture NAME [FOLDER]: copies one of test/fixtures.
fixture() {
    cp -R "$SOURCE/test/fixtures/$1" "${2:-$1}"
}

# without_cu2port COMMAND...
without_cu2port() {
    PATH=${PATH#"$BUILD/bin:"} "$@"
}

# make_stale FILE...: as if they were last written an hour ago, so that a rebuild shows in any file system's stamps.
make_stale() {
    find "$@" -exec touch -h -d '1 hour ago' {} +
}

# on_strict_driver COMMAND...: see test/strict/driver.c.
on_strict_driver() {
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$BUILD/test/libstrict.so "$@"
}

# Intel's runtime for CPUs has sub-groups of 32 and 64 lanes. .ci/install-intel puts it there.
intel=${CU2PORT_INTEL:-$BUILD/intel}

has_intel() {
    [ -d "$intel/etc/OpenCL/vendors" ]
}

# on_intel WARPS COMMAND...
on_intel() {
    CU2PORT_WARPS=$1 OCL_ICD_VENDORS=$intel/etc/OpenCL/vendors LD_PRELOAD=$intel/lib/libstdc++.so.6 "${@:2}"
}

# A current HIP, beside Debian 12's 5.2 on PATH. .ci/install-rocm puts it there.
rocm=${CU2PORT_ROCM:-$BUILD/rocm}

# hipcc_for MODE: 5.2 for a mode that ends in -hip5, and otherwise the current one.
hipcc_for() {
    if [[ $1 = *-hip5 ]]; then echo hipcc; else echo "$rocm/bin/hipcc"; fi
}

has_hipcc() {
    command -v "$(hipcc_for "$1")" >/dev/null
}

# on_wavefronts MODE COMMAND...: what it builds with share/wavefronts/compile runs here, as AMD's compiler sees it.
on_wavefronts() {
    local arch=gfx90a
    [[ $1 != wave32* ]] || arch=gfx1030
    AMD_HIPCC=$(hipcc_for "$1") AMD_ARCH=$arch AMD_RUNTIME_CACHE=$BUILD/cache/wavefronts \
        CU2PORT_HIPCC=$SOURCE/share/wavefronts/compile "${@:2}"
}
