#!/usr/bin/env python3
"""Brings up to date what derives from lib/mapping and from the headers of the OpenCL path.

    scripts/update_support.py [--check] [--clang PROGRAM]

That is the last column of lib/mapping/names/*.def, HIP's names and headers under runtime-headers/cuda, and
docs/support. With --check it changes nothing, and fails when any of them is stale.
"""
import argparse
import collections
import fnmatch
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parent.parent
MAPPING = ROOT / "lib/mapping"
HEADERS = ROOT / "runtime-headers/cuda"
NOTICE = "Written by scripts/update_support.py."
HELPED = [line.split() for line in (MAPPING / "names/helped.txt").read_text().splitlines() if line[0] != "#"]

Row = collections.namedtuple("Row", "cuda hip how on_opencl")
Header = collections.namedtuple("Header", "cuda hip")


def read_headers():
    return [Header(*pair) for pair in re.findall(r'^HEADER\("(.*?)", "(.*?)"', (MAPPING / "headers.def").read_text(), re.M)]


def run_on_device_code(clang, source, *flags):
    command = [clang, *flags, "-w", "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
               "--cuda-device-only", "-D__CUDACC__", "-std=gnu++17", "-isystem", str(HEADERS), "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def qualified_names(clang):
    """What our Thrust and CUB declare, members included."""
    paths = [HEADERS / "cuda_runtime.h", HEADERS / "cub/cub.cuh", *sorted(HEADERS.glob("thrust/**/*.h"))]
    source = "".join(f'#include "{path}"\n' for path in paths)
    names = set(run_on_device_code(clang, source, "-fsyntax-only", "-Xclang", "-ast-list").splitlines())
    return names | {name.replace("thrust::random::", "thrust::") for name in names}


def declared_names(clang, left_out):
    """The identifiers that are left of our own CUDA headers after preprocessing."""
    names = [path.name for path in sorted(HEADERS.glob("*.h"))]
    names += ["nvtx3/nvToolsExt.h", "cub/cub.cuh"]
    source = "".join(f"#include <{name}>\n" for name in ["cuda_runtime.h"] + names if name not in left_out)
    text = run_on_device_code(clang, source, "-E", "-dD")
    found, is_ours = set(), False
    for line in text.splitlines():
        if line.startswith("# "):
            is_ours = str(HEADERS) in line
        elif is_ours:
            found.update(re.findall(r"\w+", re.sub(r'"(\\.|[^"\\])*"', "", line)))
    return found


def with_helper(cuda: str, hip: str, how: str) -> tuple[str, str]:
    """The HIP name and the status of a row, once names/helped.txt is heeded."""
    for helper, pattern, *spelling in HELPED:
        match = re.fullmatch(pattern, cuda)
        if match:
            return match.expand(spelling[0]) if spelling else hip or cuda, helper
    return hip, how


def read_table(path, declared):
    return [Row(cuda, *with_helper(cuda, hip, how), cuda in declared)
            for cuda, hip, how in re.findall(r"^NAME\((.*), (.*), (\w+), \w+\)", path.read_text(), re.M)]


def table_text(path, rows):
    comments = [line for line in path.read_text().splitlines() if line.startswith("//")]
    return comments + [f"NAME({r.cuda}, {r.hip}, {r.how}, {'YES' if r.on_opencl else 'NO'})" for r in rows]


def runtime_functions(clang, *flags):
    """Maps each call of the runtime API to the template head and the parameters of each overload."""
    command = [clang, "-E", "-P", "-x", "c++", *flags, str(HEADERS / "cuda_runtime.h")]
    text = " ".join(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split())
    functions = collections.defaultdict(list)
    for head, name, parameters in re.findall(r"(template <[^<>]*> )?(?:inline |static )*cudaError_t (cuda\w+)\(([^;{]*)\) ?[;{]", text):
        functions[name].append((head, parameters.strip()))
    return functions


def wrappers(hip, cuda, overloads):
    for head, parameters in overloads:
        names = [re.findall(r"\w+", p.split("=")[0])[-1] for p in parameters.split(",") if p not in ("", "void")]
        yield f"{head}inline cudaError_t {hip}({parameters}) {{ return ::{cuda}({', '.join(names)}); }}"


def hip_names(rows, functions):
    """Of the CUDA names with one HIP name, the one most like it serves."""
    own = set(re.findall(r"(?:#define|cudaError_t) (\w+)", (HEADERS / "hip/hip_runtime_api.h").read_text()))
    choices = collections.defaultdict(list)
    for row in rows:
        if row.on_opencl and is_on_hip(row) and re.match(r"(__|make_)?(hip|HIP|miopen)\w*$", row.hip):
            choices[row.hip].append(row.cuda)

    def distance(hip, cuda):
        return not cuda.endswith(hip[3:]), cuda.startswith(("CU_", "cudaThread")), len(cuda), cuda
    macros, calls, c_calls = [], [], []
    for hip, names in sorted(choices.items()):
        cuda = min(names, key=lambda name, hip=hip: distance(hip, name))
        if hip not in own and hip not in names:
            (c_calls if cuda in functions else macros).append(f"#define {hip} {cuda}")
            calls += wrappers(hip, cuda, functions.get(cuda, []))
    return [f"/* HIP's names for what the OpenCL path declares. {NOTICE} */", "/* clang-format off */",
            "#ifndef CU2PORT_HIP_NAMES_H", "#define CU2PORT_HIP_NAMES_H", "", *macros, "",
            "/* Not macros, so that a program may have a hipFree of its own beside a cudaFree. */",
            "#ifdef __cplusplus", 'extern "C++" {', *calls, "}", "#else", *c_calls, "#endif", "", "#endif"]


def hip_headers(headers):
    """Each of HIP's headers includes the first of ours that it stands for."""
    files = {}
    behind_helpers = [Header("cublas_v2.h", "hipblas/hipblas.h"), Header("cub/cub.cuh", "hipcub/hipcub.hpp"),
                      Header("cuda_fp16.h", "hip/hip_fp16.h"), Header("cuda_bf16.h", "hip/hip_bf16.h"),
                      Header("cuda_fp8.h", "hip/hip_fp8.h"), Header("cublasLt.h", "hipblaslt/hipblaslt.h"),
                      Header("curand.h", "hiprand/hiprand.h"),
                      Header("cooperative_groups.h", "hip/hip_cooperative_groups.h")]
    for cuda, hip in headers + behind_helpers:
        if (HEADERS / cuda).is_file() and not re.match("cu2port/|hip/hip_runtime|hip/hiprtc", hip):
            lines = [f"/* {NOTICE} */", '#include "../hip/hip_runtime.h"', "", f'#include "../{cuda}"']
            files.setdefault(HEADERS / hip, lines + ["namespace hipcub = cub;"] * hip.startswith("hipcub"))
    return files


def alternatives(pattern):
    """The plain shell patterns that one with @(a|b) and ?(a) stands for."""
    match = re.search(r"([@?])\(([^()]*)\)", pattern)
    if not match:
        return [pattern]
    return [plain for choice in match[2].split("|") + [""] * (match[1] == "?")
            for plain in alternatives(pattern[:match.start()] + choice + pattern[match.end():])]


def read_notes():
    rows = re.findall(r'^NOTE\((\w+), "(.*?)",\s*"(.*)"\)', (MAPPING / "notes.def").read_text(), re.M)
    return [(how, re.compile("|".join(map(fnmatch.translate, alternatives(pattern)))), text) for how, pattern, text in rows]


def is_on_hip(row):
    return row.how not in ("NONE", "DIFFERS")


def library_page(title, rows, notes):
    def note(row):
        return next((text for how, pattern, text in notes if how == row.how and pattern.match(row.cuda)), "")
    lines = [f"<!-- {NOTICE} -->", f"# {title}", "", "[How to read this](README.md)", "",
             "| CUDA | HIP | OpenCL | On HIP |", "|---|---|---|---|"]
    missing = collections.defaultdict(list)
    for row in rows:
        if is_on_hip(row) or row.on_opencl:
            hip = f"`{row.hip}`" if is_on_hip(row) else "no"
            lines.append(f"| `{row.cuda}` | {hip} | {'yes' if row.on_opencl else 'no'} | {note(row)} |")
        else:
            missing[note(row)].append(f"`{row.cuda}`")
    lines += ["", "## On neither target"] * bool(missing)
    for advice, names in missing.items():
        lines += ["", f"**For HIP:** {advice}.", "", ", ".join(names)]
    return lines


def index_page(libraries, tables, headers):
    lines = [f"<!-- {NOTICE} -->", "# Supported names", "",
             "`cu2port explain NAME` gives the row of one name. A name counts for HIP when the headers of ROCm 6.3",
             "declare its counterpart, or when one of cu2port's helper headers does.",
             "It counts for OpenCL when cu2port's own CUDA headers declare it. A name that a target lacks is refused",
             "where it is used; Thrust's names and CUB's members are left to hipcc. Names that all three share,",
             "such as `threadIdx` and `sinf`, are not listed.", "",
             "| Library | CUDA names | HIP | OpenCL |", "|---|---:|---:|---:|"]
    for name, title in libraries:
        rows = tables[name]
        lines.append(f"| [{title}]({name}.md) | {len(rows)} | {sum(map(is_on_hip, rows))} | "
                     f"{sum(row.on_opencl for row in rows)} |")
    lines += ["", "## Headers", "", "| CUDA | HIP | OpenCL |", "|---|---|---|"]
    refused = re.findall(r'^NO_HEADER\("(.*?)",\s*"(.*?)"', (MAPPING / "headers.def").read_text(), re.M)
    for cuda, hip in [(cuda, "the standard header" if hip == "/" else f"`{hip}`") for cuda, hip in headers] + [(cuda, f"no: {advice}") for cuda, advice in refused]:
        lines.append(f"| `{cuda}` | {hip} | {'yes' if any(HEADERS.glob(cuda)) else 'no'} |")
    return lines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--clang", default="clang-19")
    arguments = parser.parse_args()
    libraries = re.findall(r'X\(\w+, (\w+), "(.*)"\)', (MAPPING / "names.h").read_text())
    headers, notes = read_headers(), read_notes()
    declared = declared_names(arguments.clang, ["cublas.h"])  # the legacy API redeclares cublas_v2.h's names
    declared |= {name for name in qualified_names(arguments.clang) if "::" in name}
    files, tables = hip_headers(headers), {}
    for name, title in libraries:
        path = MAPPING / f"names/{name}.def"
        tables[name] = read_table(path, declared)
        files[path] = table_text(path, tables[name])
        files[ROOT / f"docs/support/{name}.md"] = library_page(title, tables[name], notes)
    files[ROOT / "docs/support/README.md"] = index_page(libraries, tables, headers)
    in_units = runtime_functions(arguments.clang, "-D__CUDACC__")  # one with more overloads there stays a macro
    functions = {name: forms for name, forms in runtime_functions(arguments.clang).items() if forms == in_units[name]}
    # HIP has one type for results where these have their own, so their calls cannot stand for HIP's.
    shared_with_hip = [rows for name, rows in tables.items() if name not in ("driver", "nvrtc")]
    files[HEADERS / "hip/names.h"] = hip_names([row for rows in shared_with_hip for row in rows], functions)
    texts = {path: "\n".join(lines) + "\n" for path, lines in files.items()}
    stale = [path for path, text in texts.items() if not path.exists() or path.read_text() != text]
    if arguments.check and stale:
        sys.exit("run scripts/update_support.py; stale: " + " ".join(str(p.relative_to(ROOT)) for p in stale))
    for path in stale:
        path.parent.mkdir(exist_ok=True)
        path.write_text(texts[path])


main()
