"""Compares every device function of CUDA's that takes and gives numbers, between two builds of one program.

    names.py write CLANG SHARE                  writes names.cu, with one function in SHARE, and its input
    names.py compare EXPECTED ACTUAL [-DHIP_5]  reads what two builds wrote, and fails on a difference

-DHIP_5 leaves out what HIP 5 has no header for.

The functions are those that cu2port's CUDA headers declare. A row of the table of device names that is neither
tried nor listed in NOT_NUMERIC fails too.
"""
import json
import math
import pathlib
import random
import re
import struct
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

ROOT = pathlib.Path(__file__).resolve().parents[2]
COUNT, CASES_IN_A_KERNEL = 2048, 40
INCLUDES = "".join(f"#include <{name}.h>\n" for name in ("cuda_runtime", "cuda_fp16", "cuComplex"))
INCLUDES += "#ifndef HIP_5\n#include <cuda_bf16.h>\n#include <cuda_fp8.h>\n#include <math_constants.h>\n#endif\n"

# Types, and what needs other threads, a texture or an address. The corpus has these.
NOT_NUMERIC = (r"__(cvta|pipeline|activemask|all|any|uni|ballot|match|reduce|shfl|sync|threadfence|brkpt|trap|nanosleep|is[A-Z]|ld|st|NV_)"
               r"|(tex|surf)(\dD|Cubemap)|warpSize|__half2?(_raw)?$|(__)?nv_(?!cvt)|cu\w*Complex$|clock|malloc|free|printf|assert")
# CUDA bounds their error, or defines them for small arguments only.
FAST = r"__(cos|sin|sincos|tan|tanh|exp|exp10|log|log2|log10|pow|fdivide)f$|fdividef$|h2?tanh_approx$"
ROUGH = (r"(h2?)?(a?(sin|cos|tan)h?|atan2|(sin|cos|sincos)pi|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|r?cbrt|rsqrt|r?hypot"
         r"|r?norm[34]d|erf(c|inv|cinv|cx)?|[lt]gamma|normcdf(inv)?|[jy][01n]|cyl_bessel_i[01])f?$|cuC(abs|div|mul|fma)f?$")
PERIODIC = r"(sin|cos|tan|sincos|[jy][01n]|lgamma)f?$"
DOMAINS: dict[str, Callable[..., Any]] = {
    r"__powf$": lambda x, y: x > 0,
    # Whether these overflow depends on what is fused.
    r"(cuC(mul|fma)f?|__hcmadd)$": lambda *parts: all(abs(part) < 1e18 for part in parts),
    # The OpenCL path is no judge of which zero is less, or at the ends of the range.
    r"f?(min|max)f?$": lambda x, y: x != 0 or y != 0,
    r"cyl_bessel": lambda x: abs(x) < 1e4,
    r"y[01n]f?$": lambda *arguments: not 0 < arguments[-1] < 1e-37,
    r"tgamma": lambda x: not -40 < x < -20,  # HIP 5 is 100 units off there
    r"__fns$": lambda mask, base, offset: base < 32 and abs(offset) < 33,
    r"(ll?)(rint|round)f?$": lambda x: abs(x) < 2 ** 62,
    r"l{0,2}abs$": lambda x: x not in (-2 ** 31, -2 ** 63)}

# The struct format of each element; E is a bfloat16.
TYPES = {"bool": "B", "char": "b", "signed char": "b", "unsigned char": "B", "short": "h", "unsigned short": "H", "int": "i",
         "unsigned int": "I", "long": "q", "unsigned long": "Q", "long long": "q", "unsigned long long": "Q",
         "float": "f", "double": "d", "float2": "ff", "double2": "dd", "char4": "bbbb", "uchar4": "BBBB", "short2": "hh",
         "ushort2": "HH", "cuFloatComplex": "ff", "cuComplex": "ff", "cuDoubleComplex": "dd", "__half": "e", "__half2": "ee",
         "__half_raw": "e", "__half2_raw": "ee", "__nv_bfloat16": "E", "__nv_bfloat162": "EE", "__nv_bfloat16_raw": "E",
         "__nv_bfloat162_raw": "EE", "__nv_fp8_storage_t": "B", "__nv_fp8x2_storage_t": "BB"}
CHOICES = {"__nv_saturation_t": ["__NV_NOSAT", "__NV_SATFINITE"], "__nv_fp8_interpretation_t": ["__NV_E4M3", "__NV_E5M2"]}
PRECISION = {"e": (11, -14), "E": (8, -126), "f": (24, -126), "d": (53, -1022)}

Inputs = list[tuple[str, int]]  # the format and the offset of each argument's column


class Case(NamedTuple):
    name: str
    result: str
    parameters: tuple[str, ...] | None  # None for a constant


def pack(kind: str, value: Any) -> bytes:
    if kind in "bhiqBHIQ":
        return int(value % 256 ** struct.calcsize(kind)).to_bytes(struct.calcsize(kind), "little")
    try:
        return struct.pack("f", value)[2:] if kind == "E" else struct.pack("<" + kind, value)
    except OverflowError:
        return pack(kind, math.copysign(math.inf, value))


def unpack(kind: str, data: bytes) -> Any:
    return struct.unpack("f", b"\0\0" + data)[0] if kind == "E" else struct.unpack(kind, data)[0]


def size_of(kinds: str) -> int:
    return struct.calcsize(kinds.replace("E", "e"))


def edges(kind: str) -> list[float]:
    if kind in PRECISION:
        digits, least = PRECISION[kind]
        sizes = [0, 0.5, 1, 1.5, 2.5, 2.75, 1 + 2.0 ** (1 - digits), 2.0 ** (least - digits + 1), 2.0 ** least, 255.5, 4099, 65504,
                 65520, 16777216.5, 2.0 ** 31, 2.0 ** 32, 2.0 ** 63, 2.0 ** 64, (2 - 2.0 ** (1 - digits)) * 2.0 ** (1 - least), math.inf]
        return [math.nan] + [sign * float(size) for size in sizes for sign in (1, -1)]
    sizes = [1, 2, 3, 31, 32, 33, 127, 128, 255, 257, 4099, 32768, 65520, 2 ** 23, 2 ** 24 + 3, 2 ** 31 - 1, 2 ** 31, 2 ** 53 + 1, 2 ** 63 - 1, 2 ** 63]
    return [0] + [sign * size for size in sizes for sign in (1, -1)]


def values(kind: str, position: int, element: int) -> Iterator[float]:
    """The first two arguments take every pair of edges, in one order or the other. The rest is random."""
    chance, special = random.Random(f"{kind}{position}{element}"), edges(kind)
    for index in range(COUNT):
        if index < len(special) ** 2 and position < 2 and not element:
            yield special[index // len(special) ** position % len(special)]
        elif chance.random() < 0.15:
            yield chance.choice(special)
        elif kind in PRECISION:
            yield chance.uniform(-1, 1) * 2.0 ** chance.choice([0, 0, 1, 2, 3, 5, chance.randint(-30, 70)])
        else:
            yield chance.choice([1, -1]) * chance.getrandbits(chance.randint(1, 8 * size_of(kind)))


def column(kinds: str, position: int) -> bytes:
    elements = [[pack(kind, value) for value in values(kind, position, element)] for element, kind in enumerate(kinds)]
    return b"".join(b"".join(parts) for parts in zip(*elements))


def declared_cases(clang: str) -> Iterator[Case]:
    command = [clang, "-w", "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "--cuda-device-only", "-D__CUDACC__",
               "-isystem", str(ROOT / "runtime-headers/cuda"), "-fsyntax-only", "-Xclang", "-ast-dump", "-"]
    dump = subprocess.run(command, input=INCLUDES, stdout=subprocess.PIPE, text=True, check=True).stdout
    dump = re.sub(r"^[|`]-(?!FunctionDecl|FunctionTemplateDecl|LinkageSpecDecl).*\n(?:[| ] .*\n)*", "", dump, flags=re.M)
    for _, name, result, parameters, rest in re.findall(
            r"^((?:[| ] )?)[|`]-FunctionDecl .* (\S+) '([^'(]*?) ?\(([^']*?)\)[^'()]*'.*\n((?:\1[| ] .*\n)*)", dump, re.M):
        listed = [re.sub(r"^const | &$", "", kind) if "*" not in kind else kind for kind in parameters.split(", ") if kind not in ("", "void")]
        if re.search(r"CUDADeviceAttr(?!.*Implicit)", rest) and not re.match(r"__builtin|cu2port|make_(?!cu|half|bfloat)", name):
            yield Case(name, result, tuple(listed))


def is_numeric(case: Case) -> bool:
    return (case.result in TYPES or case.result == "void") and not re.match(NOT_NUMERIC, case.name) and all(
        kind in CHOICES or kind.removesuffix(" *") in TYPES for kind in case.parameters or ())


def templated_cases(rows: dict[str, bool]) -> Iterator[Case]:
    """What the headers declare as templates, macros and members."""
    for name in rows:
        if name.startswith("CUDART_"):
            kind = "float" if name.endswith("_F") else "__half" if name.endswith("FP16") else "__nv_bfloat16" if name.endswith("BF16") else "double"
            yield Case(name, kind, None)
    for narrow in ("__half", "__nv_bfloat16"):
        for kind in ("float", "double", "int", "unsigned int"):
            yield Case(narrow, narrow, (kind,))


def all_cases(clang: str) -> list[Case]:
    rows = {name: how != "NONE" and on_opencl == "YES" for name, how, on_opencl in
            re.findall(r"^NAME\((\w+), \w*, (\w+), (\w+)\)", (ROOT / "lib/mapping/names/device.def").read_text(), re.M)}
    found = [case for case in declared_cases(clang) if is_numeric(case)] + list(templated_cases(rows))
    found += [case._replace(name=case.name + scope) for case in found for scope in ("_block", "_system")
              if case.name + scope in rows and size_of(TYPES[case.result]) > 2 and not re.search("half|bfloat", case.result)]
    cases = [case for case in dict.fromkeys(found) if rows.get(case.name, True)]
    untried = {name for name, is_mapped in rows.items() if is_mapped and not re.match(NOT_NUMERIC, name)} - {case.name for case in cases}
    if untried:
        sys.exit("no case tries " + " ".join(sorted(untried)))
    return cases


def signature(case: Case) -> str:
    return f"{case.result} {case.name}({', '.join(case.parameters or ())})"


def call(case: Case, arguments: list[str]) -> str:
    symbol = case.name.removeprefix("operator")
    if case.parameters is None:
        return case.name
    if symbol == case.name:
        return f"{case.name}({', '.join(arguments)})"
    if symbol in ("++", "--") and len(arguments) == 2:
        return arguments[0] + symbol
    return symbol + arguments[0] if len(arguments) == 1 else f"{arguments[0]} {symbol} {arguments[1]}"


class Program:
    def __init__(self) -> None:
        self.input, self.size = bytearray(), 0
        self.columns: dict[tuple[str, int], int] = {}
        self.checks: list[tuple[str, str, str, int, Inputs]] = []

    def read(self, kind: str, position: int) -> tuple[int, str]:
        key = TYPES[kind], position
        if key not in self.columns:
            self.columns[key] = len(self.input)
            self.input += column(*key)
        return self.columns[key], f"(({kind} *)(in + {self.columns[key]}))[i]"

    def written(self, case: Case, kind: str, inputs: Inputs) -> str:
        self.checks.append((case.name, signature(case), TYPES[kind], self.size, inputs))
        place = f"(({kind} *)(out + {self.size}))[i]"
        self.size += COUNT * size_of(TYPES[kind])
        return place

    def statement(self, case: Case) -> str:
        steps, arguments = [], []
        inputs: Inputs = []
        for position, kind in enumerate(case.parameters or ()):
            name = f"a{position}"
            if kind in CHOICES:
                steps.append(f"{kind} {name} = i >> {position - 1} & 1 ? {' : '.join(CHOICES[kind])};")
                arguments.append(name)
                continue
            offset, value = self.read(kind.removesuffix(" *"), position)
            if not kind.endswith("*") or not position:
                inputs.append((TYPES[kind.removesuffix(" *")], offset))
            if re.fullmatch(r"[jy]nf?", case.name) and not position:
                value += " & 3"  # a Bessel function takes as many steps as its order
            if kind.endswith("*"):
                steps.append(f"{kind}{name} = &{self.written(case, kind[:-2], inputs)}; *{name} = {value};")
            else:
                steps.append(f"{kind} {name} = {value};")
            arguments.append(name)
        if case.result == "void":
            return f"{{ {' '.join(steps)} {call(case, arguments)}; }}"
        return f"{{ {' '.join(steps)} {self.written(case, case.result, inputs)} = {call(case, arguments)}; }}"


def needs_hip_6(text: str) -> bool:
    return re.search("bfloat16|fp8|CUDART_", text) is not None


def guarded(case: Case, statement: str) -> str:
    return f"#ifndef HIP_5\n{statement}\n#endif" if needs_hip_6(signature(case)) else statement


def write(clang: str, share: int) -> None:
    program = Program()
    cases = [case for case in all_cases(clang) if zlib.crc32(signature(case).encode()) % share == 0]
    statements = [guarded(case, program.statement(case)) for case in cases]
    kernels = [statements[at:at + CASES_IN_A_KERNEL] for at in range(0, len(statements), CASES_IN_A_KERNEL)]
    lines = [INCLUDES, "#include <stdio.h>"]
    for index, kernel in enumerate(kernels):
        # One case to a thread, since PoCL's compile time grows with the number of paths.
        arms = [f"case {arm}:\n{statement}\nbreak;" for arm, statement in enumerate(kernel)]
        lines += [f"__global__ void k{index}(char *in, char *out) {{", "int i = blockIdx.x;", "switch (blockIdx.y) {", *arms, "}", "}"]
    lines += [f"static char bytes[{max(program.size, len(program.input))}];", "int main() {", "char *in, *out;",
              f"cudaMalloc(&in, {len(program.input)}), cudaMalloc(&out, {program.size});",
              "cudaMemcpy(in, bytes, fread(bytes, 1, sizeof bytes, stdin), cudaMemcpyHostToDevice);",
              *(f"k{index}<<<dim3({COUNT}, {CASES_IN_A_KERNEL}), 1>>>(in, out);" for index in range(len(kernels))),
              f"return cudaMemcpy(bytes, out, {program.size}, cudaMemcpyDeviceToHost) || !fwrite(bytes, {program.size}, 1, stdout);", "}"]
    pathlib.Path("names.cu").write_text("\n".join(lines) + "\n")
    pathlib.Path("names.input").write_bytes(program.input)
    pathlib.Path("names.json").write_text(json.dumps(program.checks))
    print(f"{len(cases)} functions and constants, under {len({case.name for case in cases})} names")


def item(data: bytes, kinds: str, offset: int, index: int) -> list[Any]:
    size = size_of(kinds[0])
    start = offset + index * size * len(kinds)
    return [unpack(kinds[0], data[at:at + size]) for at in range(start, start + size * len(kinds), size)]


def is_defined(name: str, arguments: list[Any]) -> bool:
    sizes = [abs(x) for x in arguments if isinstance(x, float)]
    if re.match(FAST, name) and not all(2 ** -4 < size < 3 for size in sizes):
        return False
    if re.match(PERIODIC, name) and any(100 < size < math.inf for size in sizes):
        return False
    return all(domain(*arguments) for pattern, domain in DOMAINS.items() if re.match(pattern, name))


def agrees(name: str, kind: str, expected: list[Any], actual: list[Any]) -> bool:
    for a, b in zip(expected, actual):
        if a != a and b != b:
            continue
        if kind not in PRECISION or not re.match(f"{FAST}|{ROUGH}", name):
            if a != b or math.copysign(1, a) != math.copysign(1, b):
                return False
            continue
        digits, least = PRECISION[kind]
        floor = 1 if re.match(f"{FAST}|{PERIODIC}", name) else 2.0 ** least
        scale = max([floor] + [abs(x) for x in (expected if name.startswith("cuC") else [a]) if math.isfinite(x)])
        if a != b and not abs(a - b) <= scale * (2.0 ** -digits * (4 if digits < 12 else 4096 if re.match(FAST, name) else 64)):
            return False
    return True


def compare(expected_path: str, actual_path: str, is_hip_5: bool) -> None:
    given, expected, actual = (pathlib.Path(path).read_bytes() for path in ("names.input", expected_path, actual_path))
    failures = 0
    for name, text, kinds, offset, inputs in json.loads(pathlib.Path("names.json").read_text()):
        size, wrong = size_of(kinds), []
        if (is_hip_5 and needs_hip_6(text)) or expected[offset:offset + COUNT * size] == actual[offset:offset + COUNT * size]:
            continue
        for index in range(COUNT):
            a, b = item(expected, kinds, offset, index), item(actual, kinds, offset, index)
            if not agrees(name, kinds[0], a, b):
                arguments = [x for kind, start in inputs for x in item(given, kind, start, index)]
                wrong += [f"{arguments} gives {b}, not {a}"] * is_defined(name, arguments)
        if wrong:
            failures += 1
            print(f"{text}: {len(wrong)} differ: {wrong[0]}; {wrong[-1]}")
    sys.exit(f"{failures} results differ" if failures else 0)


if sys.argv[1] == "write":
    write(sys.argv[2], int(sys.argv[3]))
else:
    compare(sys.argv[2], sys.argv[3], "-DHIP_5" in sys.argv)
