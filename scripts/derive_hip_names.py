#!/usr/bin/env python3
"""Rewrites lib/mapping/names/*.def from NVIDIA's and AMD's public headers.

    scripts/derive_hip_names.py --nvidia DIR... --amd DIR... --retired FILE...

Each DIR is searched for headers; AMD's include clang's __clang_hip_math.h. The FILEs
are HIP's own back ends for NVIDIA devices, which still name
what CUDA's headers have dropped. A CUDA name gets the first spelling, from
lib/mapping/names/irregular.txt or from the rules below, that AMD's headers declare. The build and the tests
never run this. Run scripts/update_support.py afterwards, which fills in the helpers and the OpenCL column.
"""
import argparse
import pathlib
import re

ROOT = pathlib.Path(__file__).resolve().parent.parent
NAMES = ROOT / "lib/mapping/names"
HELPERS = ROOT / "runtime-headers/hip/cu2port/hip"

# Table: (NVIDIA's headers, the names that belong to it). A name goes to the first table that takes it.
LIBRARIES = {
    "runtime": (
        r"(cuda_runtime(_api)?|(driver|library|texture|surface|device)_types|driver_functions"
        r"|channel_descriptor|cuda_(profiler_api|gl_interop|texture_types|surface_types))\.h",
        r"cuda[A-Z]|make_cuda|CUDA_[RC]_|CUDA_IPC|CUuuid|CU(stream|event)_st|libraryPropertyType",
    ),
    "driver": (r"cuda(GL|Profiler)?\.h", r"cu[A-Z]|CU[a-zG]|CU_|CUDA_(?!VERSION|CB)|cudaError_enum"),
    "device": (
        r"((device|math|sm_\d+|texture|surface)_\w*(functions|intrinsics)|sm_\d+_rt|cuda_(fp16|bf16|fp8)"
        r"|cuComplex|math_constants|cuda_pipeline_primitives)\.h",
        r"__(?!nv_(tex|surf|itex|isurf)|internal|libcpp|local_|cmath|pow_|is(finite|inf|nan)|signbit|finite"
        r"|cuda|device|host|NV_[A-DF-GI-MO-RT-Z])[a-z]\w*[^_]$|__NV_(E\d|SAT|NOSAT)"
        r"|atomic[A-Z]|(make_)?cu[A-Z]|CUDART_(?!VERSION)|nv_bfloat|make_bfloat|h2?tanh|(u|ll|ull)(min|max)$|tex\w*D|surf\w*D",
    ),
    "nvrtc": (r"nvrtc\.h", r"nvrtc|NVRTC_"),
    "cublas": (r"cublas(_api|_v2|Xt)?\.h", r"cublas|CUBLAS_"),
    "cublaslt": (r"cublasLt\.h", r"cublasLt|CUBLASLT_"),
    "cufft": (r"(cufft(Xt)?|cudalibxt)\.h", r"cufft|CUFFT_|cuda(Lib)?Xt"),
    "curand": (r"curand\w*\.h", r"curand|CURAND_"),
    "cusparse": (r"cusparse\.h", r"cusparse|CUSPARSE_|(bsr|csr|csru2csr|prune)\w*Info(_t)?$"),
    "cusolver": (r"cusolver\w*\.h", r"cusolver|CUSOLVER|(syevj|gesvdj)Info"),
    "cudnn": (r"cudnn\w*\.h", r"cudnn|CUDNN_"),
    "nccl": (r"nccl\.h", r"nccl|NCCL_"),
    "nvtx": (r"nvToolsExt(Cuda|CudaRt)?\.h", r"nvtx|NVTX_(?!DECL|API|INLINE|VERSIONED)"),
}

# Spellings to try, in order. Every rule that matches gives one.
RULES = [
    (r"^cudaDevAttr", "hipDeviceAttribute"), (r"^cudaDevP2PAttr", "hipDevP2PAttr"),
    (r"^(make_)?cu(?:da)?(?=[A-Z])", r"\1hip"), (r"^CUDA(RT)?_", "HIP_"), (r"^CU_", "HIP_"),
    (r"^CU_DEVICE_ATTRIBUTE_MAXIMUM_", "hipDeviceAttributeMax"),
    (r"^CU_TRSE?F_", "HIP_TRSF_"), (r"^CU_JIT_", "HIPRTC_JIT_"), (r"^CUDA_ERROR_", "hipError"),
    (r"^CU_DEVICE_P2P_ATTRIBUTE_", "hipDevP2PAttr"), (r"^CU_CTX_SCHED_", "hipDeviceSchedule"),
    (r"^CU_CTX_", "hipDevice"), (r"^CU_MEMHOSTALLOC_", "hipHostMalloc"), (r"^cudaHostAlloc", "hipHostMalloc"),
    (r"^CU_MEMHOSTREGISTER_", "hipHostRegister"), (r"^CU_MEMPOOL_ATTR_", "hipMemPool"),
    (r"^CU_SHARED_MEM_CONFIG_(\w+)_BANK_SIZE", r"hipSharedMemBankSize\1"),
    (r"^CU_COMPUTEMODE_", "hipComputeMode"), (r"^CU_GRAPH_DEBUG_DOT_", "hipGraphDebugDot"),
    (r"^CU_MEM_ACCESS_FLAGS_", "hipMemAccessFlags"), (r"^CU_MEM_ALLOC_", "hipMemAllocation"),
    (r"^CU_GRAPHICS_REGISTER_", "hipGraphicsRegister"), (r"^CU_(\w+?)_ATTRIBUTE_", r"hip\1Attr"),
    (r"^CU(?=[a-z])", "hip"), (r"^CU(?=[a-z])", "HIP"), (r"^CUDA_", "hip"), (r"^CU_", "hip"),
    (r"^cu(blas|fft|rand|sparse|solver)", r"hip\1"), (r"^CU(BLAS|FFT|RAND|SPARSE|SOLVER)", r"HIP\1"),
    (r"^nvrtc", "hiprtc"), (r"^NVRTC", "HIPRTC"), (r"^(__)?nv_", "__hip_"),
    (r"^__NV_", "__HIP_"), (r"^cudnn", "miopen"), (r"^CUDNN_", "miopen"),
]
TYPES = ("type", "tag")
NOISE = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.S)
DEFAULT = re.compile(r"__dv\([^)]*\)|__dparm\([^)]*\)|=.*", re.S)


def parameters(text, start):
    """The parameters of the list that opens at `start`."""
    depth, pieces, begin = 0, [], start + 1
    for mark in re.compile(r"[(),]").finditer(text, start):
        depth += {"(": 1, ")": -1, ",": 0}[mark[0]]
        if depth == 0 or (depth == 1 and mark[0] == ","):
            pieces.append(text[begin:mark.start()].strip())
            begin = mark.end()
        if depth == 0:
            break
    return [piece for piece in pieces if piece not in ("", "void")]


def declarations(path):
    """Yields (name, kind, parameters) for what a header declares."""
    text = NOISE.sub(" ", path.read_text(errors="replace")).replace("\\\n", " ")
    text = re.sub(r"#if defined OCML_BASIC_ROUNDED_OPERATIONS.*?#(else|endif)", "", text, flags=re.S)  # off by default
    for name in re.findall(r"^\s*#\s*define\s+(\w+)", text, re.M):
        yield name, "constant", None
    for name in re.findall(r"^\s*(?:DEFINE_HIPRAND_STATE|MIOPEN_DECLARE_OBJECT)\((\w+)", text, re.M):
        yield from ((name, "tag", None), (name + "_t", "type", None))
    for name in re.findall(r"^\s*#\s*define\s+\w+\s+\w*\(?(cu\w+_v\d)\b", text, re.M):
        yield name, "function", None
    text = re.sub(r"^\s*#.*|\b\w*DEPRECATED\w*(\([^()]*\))?", "", text, flags=re.M)
    for body in re.findall(r"\benum\b[^{};()]*\{([^}]*)\}", text):
        for name in re.findall(r"(?:^|,)\s*(\w+)", body):
            yield name, "constant", None
    for name in re.findall(r"\b(?:struct|enum|union|class)\s+(?:__\w+__(?:\(\w*\))?\s+)*(\w+)", text):
        yield name, "tag", None
    for pattern in (r"\btypedef\b[^;{}()]*?(\w+)\s*(?:\[\w*\])?;", r"\}\s*(\w+)\s*[;,]", r"\busing\s+(\w+)\s*=",
                    r"\btypedef\b[^;{}()]*\(\s*\w*\s*\*\s*(\w+)\s*\)"):
        for name in re.findall(pattern, text):
            yield name, "type", None
    for match in re.finditer(r"(\w+)[\s*&]+(?=(\w+)\s*(\())", text):
        if match[1] not in ("return", "else"):
            yield match[2], "function", parameters(text, match.start(3))


def headers(folders, pattern):
    for folder in folders:
        for path in sorted(pathlib.Path(folder).rglob("*")):
            if re.fullmatch(pattern, path.name) and not re.search(r"nvidia_|nvcc|/cccl/|/cub/|_prof_", str(path.relative_to(folder))):
                yield path


def collect(paths, wanted=""):
    """Maps each name to its kind and the parameter lists of its overloads."""
    found = {}
    for path in paths:
        for name, kind, listed in declarations(path):
            if re.match(wanted, name) and not re.search(r"_H_*$", name):
                entry = found.setdefault(name, {"kind": kind, "lists": []})
                if listed is not None:
                    entry["kind"] = "function"
                    entry["lists"].append(listed)
    return found


def fold(name):
    return name.replace("_", "").lower()


def stems(name):
    """The name, then the name without a version or a tag's suffix."""
    return [name, re.sub(r"_v\d(?=_64$)|(_v\d)?(_st|_enum|_union)?$", "", name)]


def counterpart(name, entry, amd, folded):
    spellings = [re.sub(pattern, to, base) for base in stems(name) for pattern, to in RULES
                 if re.match(pattern, base)] or [name]
    is_type = entry["kind"] in TYPES
    if is_type:
        suffixed = [s + "_t" for s in spellings]
        is_handle = entry["kind"] == "type" and name.startswith("CU")  # CUarray is hipArray_t, not hipArray
        spellings = suffixed + spellings if is_handle else spellings + suffixed
        spellings += [s.removesuffix("_t") for s in spellings]
    if re.match(r"cu[A-Z]", name):
        spellings.insert(0, "hipDrv" + stems(name)[-1][2:])
    if re.match(r"cu(blas|solver)", name):  # hipBLAS keeps _v2 for a transition of its own
        spellings = [s for s in spellings if "_v2" not in s]
    for spelling in spellings:
        others = folded.get(fold(spelling), []) if re.match("CU|cudnn", name) else []
        for other in [spelling] + [other for other in others if other[0] != "_"]:
            kind = amd.get(other, {}).get("kind")
            if kind and (entry["kind"] == "retired" or (kind in TYPES) == is_type
                         or other == spelling and "constant" in (kind, entry["kind"])):
                return other
    return None


def counts(entry):
    """How many arguments a call may have."""
    return {count for listed in entry["lists"]
            for count in range(sum(not DEFAULT.search(p) for p in listed), len(listed) + 1)}


def shape(entry):
    """A prototype's types and order, without the library's prefix."""
    return [re.sub(r"const|cudnn|miopen|\s", "", re.sub(r"\w+\s*$", "", re.sub(r"(\w+)\s*\[\w*\]", r"*\1", p)))
            for p in entry["lists"][0]]


def status(table, ours, theirs):
    if not ours["lists"] or not theirs["lists"] or table == "device":
        return "SAME"
    if table == "cudnn":
        return "SAME" if shape(ours) == shape(theirs) else "DIFFERS"
    return "SAME" if counts(ours) & counts(theirs) else "DIFFERS"


def write_table(table, rows):
    lines = ["// Written by scripts/derive_hip_names.py; scripts/update_support.py keeps the last column.",
             "// CUDA name, HIP name, how they compare, whether the OpenCL path declares it"]
    lines += [f"NAME({name}, {hip}, {how}, NO)" for name, (hip, how) in sorted(rows.items())]
    (NAMES / f"{table}.def").write_text("\n".join(lines) + "\n")


def write_hip_macros(folders):
    names = {name for path in headers(folders, r"(amd_)?hip_runtime(_api)?\.h|driver_types\.h")
             for name in re.findall(r"^\s*#\s*define\s+(hip[A-Z]\w*)", path.read_text(errors="replace"), re.M)}
    lines = ["// Written by scripts/derive_hip_names.py."] + [f"MACRO({name})" for name in sorted(names)]
    (NAMES / "hip_macros.def").write_text("\n".join(lines) + "\n")


def write_kept_calls(folders: list[str]) -> None:
    """Some names are macros for a versioned or a per-thread function, which is then listed too."""
    mapped = set(re.findall(r"^NAME\(\w+, (hip\w+)", (NAMES / "runtime.def").read_text(), re.M))
    texts = [NOISE.sub(" ", path.read_text()) for path in headers(folders, r"(amd_)?hip_runtime(_pt)?_api\.h")]
    lines = ["// Part of last_error.h. Written by scripts/derive_hip_names.py.", "// clang-format off"]
    renamed = {name for text in texts for name in re.findall(r"#\s*define\s+(hip\w+)", text)}
    renamed |= {"hipLaunchHostFunc", "hipPointerGetAttributes", "hipCreateTextureObject", "hipBindTexture2D",
                "hipBindTextureToArray"}  # by other helpers
    kept_otherwise = "LastError|GL|^hip(MallocManaged|HostMalloc)$"  # another header declares OpenGL's
    for name in sorted({name for text in texts for name in re.findall(r"\bhipError_t\s+(hip\w+)\s*\(", text)}):
        if re.sub(r"(_spt|R0600)$", "", name) in mapped and not re.search(kept_otherwise, name):
            macro = f"#define {name}(...) cu2port_kept({name}(__VA_ARGS__))"
            lines += [f"#ifndef {name}", macro, "#endif"] if name in renamed else [macro]
    (HELPERS / "last_error_calls.h").write_text("\n".join(lines) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvidia", nargs="+", required=True)
    parser.add_argument("--amd", nargs="+", required=True)
    parser.add_argument("--retired", nargs="*", default=[], type=pathlib.Path)
    arguments = parser.parse_args()
    retired = {name for path in arguments.retired for name in re.findall(r"\w+", NOISE.sub(" ", path.read_text()))}
    amd = collect(headers(arguments.amd, r".*\.h(\.in)?"))
    folded = {}
    for name in sorted(amd):
        folded.setdefault(fold(name), []).append(name)
    lines = (NAMES / "irregular.txt").read_text().splitlines()
    irregular = dict(line.split() for line in lines if line and line[0] != "#")
    taken = set()
    for table, (files, wanted) in LIBRARIES.items():
        rows = {}
        entries = collect(headers(arguments.nvidia, files), wanted)
        if table == "device":
            entries["warpSize"] = {"kind": "constant", "lists": []}
        if table == "runtime":  # device functions, from another header
            for name in ("cudaGridDependencySynchronize", "cudaTriggerProgrammaticLaunchCompletion"):
                entries[name] = {"kind": "function", "lists": []}
        for name in set(irregular) | (retired if table in ("runtime", "cusparse") else set()):
            entry = {"kind": "retired", "lists": []}
            if re.match(wanted, name) and (name in irregular or counterpart(name, entry, amd, folded)):
                entries.setdefault(name, entry)
        for name, entry in entries.items():
            if name in taken:
                continue
            taken.add(name)
            hip = irregular.get(name) or irregular.get(stems(name)[-1])
            if hip and hip != "-" and hip not in amd:
                raise SystemExit(f"irregular.txt: AMD's headers do not declare {hip}")
            hip = hip or counterpart(name, entry, amd, folded)
            if hip and hip != "-":
                # CUDA 13 changed the parameters of some calls that HIP has in their earlier form.
                had_hips_form = table == "runtime" and name in retired
                rows[name] = (hip, "SAME" if had_hips_form else status(table, entry, amd[hip]))
            else:
                rows[name] = ("", "NONE")
        write_table(table, rows)
    write_hip_macros(arguments.amd)
    write_kept_calls(arguments.amd)
    for name in sorted(set(irregular) - taken):
        print(f"irregular.txt: NVIDIA's headers do not declare {name}")


main()
