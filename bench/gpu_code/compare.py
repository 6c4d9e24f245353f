#!/usr/bin/env python3
"""compare.py BUILD [FOLDER]: counts the GPU code of kernels.cu, through OpenCL and from the vendors' compilers.

Nothing is run. clang stands in for NVIDIA's OpenCL compiler, with nvidia_driver.h as its library. FOLDER keeps the
code. Needs nvcc, ptxas, cuobjdump, libclc and hipcc.
"""
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SOURCE = HERE / "kernels.cu"
OPENCL = "-x cl -cl-std=CL1.2 -w -O3 -cl-fp32-correctly-rounded-divide-sqrt -S".split()


class Counts(NamedTuple):
    instructions: int
    registers: int
    barriers: int
    swaps: int  # compare-and-swap instructions
    spilled: int  # bytes of stack


Table = dict[str, Counts]


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=True).stdout


def count(operations: list[str], pattern: str) -> int:
    return sum(1 for operation in operations if re.match(pattern, operation))


def count_cubin(cubin: str) -> Table:
    usage = run("cuobjdump", "-res-usage", cubin)
    parts = re.split(r"Function : (\w+)", run("cuobjdump", "-sass", cubin))
    table = {}
    for name, code in zip(parts[1::2], parts[2::2]):
        operations = [name for name in re.findall(r"\*/\s+(?:@\S+ )?([A-Z][\w.]*).*;", code) if name != "NOP"]
        (registers, stack), = re.findall(rf"Function {name}:\s+REG:(\d+) STACK:(\d+)", usage)
        table[name] = Counts(len(operations), int(registers), count(operations, "BAR"),
                             count(operations, r"ATOM.*CAS"), int(stack))
    return table


def count_amd(assembly: str) -> Table:
    text = Path(assembly).read_text()
    table = {}
    for name, code, notes in re.findall(r"^(\w+): +; @\w+\n(.*?)^\.Lfunc_end(.*?; MemoryBound)", text, re.M | re.S):
        operations = re.findall(r"^\t([a-z]+_\w+)", code, re.M)
        registers, stack = (int(re.findall(rf"; {key}: (\d+)", notes)[0]) for key in ("NumVgprs", "ScratchSize"))
        table[name] = Counts(len(operations), registers, count(operations, "s_barrier"),
                             count(operations, r"\w+(cmpswap|cmpst)"), stack)
    return table


def for_nvidia(clang: str) -> tuple[Table, Table]:
    run(clang, *OPENCL, "-target", "nvptx64-nvidia-nvcl", "-march=sm_80", "-DCU_TARGET_NVIDIA=80", "-include",
        HERE / "nvidia_driver.h", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", "/usr/lib/clc/nvptx64--nvidiacl.bc",
        "opencl/kernels.cl", "-o", "ours.ptx")
    ptx = Path("ours.ptx")  # ptxas takes these two only inside an OpenCL driver
    ptx.write_text(re.sub(r", texmode_independent|\.ptr \.\w+ \.align \d+", "", ptx.read_text()))
    run("ptxas", "-arch=sm_80", ptx, "-o", "ours.cubin")
    run("nvcc", "-arch=sm_80", "-cubin", SOURCE, "-o", "theirs.cubin")
    return count_cubin("ours.cubin"), count_cubin("theirs.cubin")


def for_amd() -> tuple[Table, Table]:
    clang = Path(run("hipconfig", "--hipclangpath").strip()) / "clang-15"
    libraries = next(Path("/usr/lib").glob("*/amdgcn/bitcode"))
    run(clang, *OPENCL, "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a", f"--rocm-device-lib-path={libraries}",
        "opencl/kernels.cl", "-o", "ours.s")
    run("hipcc", "--offload-arch=gfx90a", "--cuda-device-only", "-w", "-O3", "-S", "hip/kernels.cu", "-o", "theirs.s")
    return count_amd("ours.s"), count_amd("theirs.s")


def print_table(targets: dict[str, tuple[Table, Table]]) -> None:
    print("| kernel | " + " | ".join(f"{target}: instructions | registers | added" for target in targets) + " |")
    print("|---|" + "--:|--:|---|" * len(targets))
    for name in re.findall(r"^KERNEL (\w+)", SOURCE.read_text(), re.M):
        cells = []
        for ours, theirs in targets.values():
            if name not in theirs:
                cells += ["", "", ""]
                continue
            added = [f"{a - b} {what}" for what, a, b in zip(Counts._fields[2:], ours[name][2:], theirs[name][2:]) if a > b]
            cells += [f"{a} / {b}" for a, b in zip(ours[name][:2], theirs[name][:2])] + [", ".join(added)]
        print(f"| {name} | " + " | ".join(cells) + " |")
    cells = []
    for ours, theirs in targets.values():
        for field in (0, 1):
            ratios = [ours[name][field] / theirs[name][field] for name in theirs if name in ours]
            cells.append(f"{math.prod(ratios) ** (1 / len(ratios)):.2f} ({max(ratios):.2f})")
        cells.append("")
    print("| **geometric mean** (worst) | " + " | ".join(cells) + " |")


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as temporary:
        os.chdir(sys.argv[2] if sys.argv[2:] else temporary)
        run(build / "bin/cu2port", "translate", "-q", "--to", "opencl", SOURCE, "-o", "opencl", "--", "-arch=sm_80")
        Path("portable").mkdir(exist_ok=True)
        Path("portable/kernels.cu").write_text(SOURCE.read_text().split("#ifndef __HIPCC__")[0].replace("#include <cuda_bf16.h>", ""))
        run(build / "bin/cu2port", "translate", "-q", "--to", "hip", "portable/kernels.cu", "-o", "hip")
        print_table({"sm_80": for_nvidia((build / "test/clang").read_text()), "gfx90a": for_amd()})


main()
