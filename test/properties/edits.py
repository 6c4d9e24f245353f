#!/usr/bin/env python3
"""edits.py SEED ROUNDS: edits a project and its OpenCL port at random, translates again and builds.

After each round the port must equal a fresh one with the same edits, and so must the program that make leaves.
Each editable place is a line that holds a number found nowhere else. An odd seed gives the project a makefile
that lists no header; with an even one, cu2port writes the makefile. Run it in an empty folder.
"""
import collections
import os
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Key = tuple[str, int]  # a part of the project, and a place in it
Edit = tuple[str, str, Key]  # the part whose file is edited, the extension, and the value

SOURCE, PORT, FRESH = Path("source"), Path("port"), Path("fresh")
PLACES = 3
ROUNDS_BETWEEN_RUNS = 10  # a run has the driver compile the kernels, which takes longer than all the rest

# A fresh port's build finds its objects here, unless the port's own build passed over a change.
REMEMBERING_COMPILER = """#!/bin/bash
case " $* " in *" -c "*.cpp*|*.cpp*" -c "*) ;; *) exec c++ "$@" ;; esac
object=${*: -1}
known=$(dirname "$0")/objects/$(c++ "${@:1:$#-1}" - -E -P | md5sum | cut -c-32)
[ -f "$known" ] || c++ "${@:1:$#-1}" "$known" || exit
cp "$known" "$object"
"""

MAKEFILE = """OBJECTS = $(patsubst %.cu,%.o,$(sort $(wildcard *.cu parts/*.cu)))
main: main.o $(OBJECTS)
\tnvcc $^ -o $@
%.o: %.cu
\tnvcc -Iinclude -c $< -o $@
main.o: main.cpp
\tnvcc -Iinclude -c $< -o $@
"""


def run(*command: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == status, f"{command} ended with {result.returncode}: {result.stderr}"
    return result


def listing(folder: Path, products: bool = True) -> dict[str, bytes]:
    left_out = "^$" if products else r"\.cu2port/|\.(o|a|d|so|inc)$|^main$"
    names = (str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())
    return {name: (folder / name).read_bytes() for name in names if not re.search(left_out, name)}


def replace(path: Path, old: int, new: int) -> None:
    text = path.read_text()
    assert str(old) in text, f"{path} has lost {old}"
    path.write_text(text.replace(str(old), str(new)))


class Project:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.has_makefile = seed % 2
        self.numbers = iter(range(1000001, 9999999))
        self.values: dict[Key, int] = {}
        self.units: dict[str, str] = {}  # the file of each, without its extension
        self.edits: dict[Edit, int] = {}
        self.seen: collections.Counter[str] = collections.Counter()
        self.add_part("main", "header", "device header")
        self.add_unit()
        self.add_unit()

    def add_part(self, *parts: str) -> None:
        self.values.update({(part, place): next(self.numbers) for part in parts for place in range(PLACES)})

    def new_name(self) -> str:
        return f"{self.random.choice(['', 'parts/'])}unit{next(self.numbers) % 100000}"

    def add_unit(self) -> None:
        unit = f"u{next(self.numbers) % 100000}"
        self.units[unit] = self.new_name()
        self.add_part(unit, f"{unit} kernel")

    def lines(self, part: str) -> str:
        return "".join(f"    sum += {self.values[part, place]};\n    sum ^= {place + 1};\n" for place in range(PLACES))

    def write(self) -> None:
        files = {
            "include/host.h": f"static int host(int sum) {{\n{self.lines('header')}    return sum;\n}}\n",
            "include/device.cuh": '#include "host.h"\nextern unsigned total;\n'
            f"static __device__ int device(int sum) {{\n{self.lines('device header')}    return sum;\n}}\n",
            "main.cpp": '#include <host.h>\nextern "C" int printf(const char *, ...);\nunsigned total;\n'
            f"int main() {{\n    int sum = 0;\n{self.lines('main')}"
            '    printf("%u", total + host(sum));\n}\n',
        }
        for unit, name in self.units.items():
            files[f"{name}.cu"] = (
                f"#include <device.cuh>\n__global__ void {unit}(int *out) {{\n    int sum = *out;\n"
                f"{self.lines(unit + ' kernel')}    *out = device(sum);\n}}\n"
                f"static int launch() {{\n    int *out, sum = 0;\n{self.lines(unit)}    cudaMalloc(&out, 4);\n"
                f"    cudaMemcpy(out, &sum, 4, cudaMemcpyHostToDevice);\n    {unit}<<<1, 1>>>(out);\n"
                "    cudaMemcpy(&sum, out, 4, cudaMemcpyDeviceToHost);\n    return total += host(sum);\n}\n"
                "static int launched = launch();\n"
            )
        if self.has_makefile:
            files["Makefile"] = MAKEFILE
        shutil.rmtree(SOURCE, ignore_errors=True)
        for name, text in files.items():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            (SOURCE / name).write_text(text)

    def editable(self) -> list[Edit]:
        files = [("main", ".cpp", "main"), ("header", ".h", "header")]
        for unit in self.units:
            files += [(unit, ".cu", unit), (unit, ".cl", f"{unit} kernel"), (unit, ".cl", "device header")]
        return [(owner, extension, (part, place)) for owner, extension, part in files for place in range(PLACES)]

    def file_of(self, edit: Edit) -> str:
        return {"main": "main", "header": "include/host", **self.units}[edit[0]] + edit[1]

    def expected(self) -> str:
        def add(total: int, owner: str, extension: str, part: str) -> int:
            for place in range(PLACES):
                key = part, place
                total = (total + self.edits.get((owner, extension, key), self.values[key])) ^ (place + 1)
            return total

        sums = [add(0, "main", ".cpp", "main")]
        for unit in self.units:
            kernel = add(add(0, unit, ".cu", unit), unit, ".cl", f"{unit} kernel")
            sums.append(add(kernel, unit, ".cl", "device header"))
        return str(sum(add(total, "header", ".h", "header") for total in sums))

    def translate(self, *options: str, folder: Path = PORT, status: int = 0) -> subprocess.CompletedProcess[str]:
        self.write()
        return run("cu2port", "translate", "-q", "--to", "opencl", SOURCE, "-o", folder, *options, status=status)

    def expect_stop(self, name: str) -> None:
        before = listing(PORT)
        assert f"{PORT / name}: error:" in self.translate(status=2).stderr, f"{name} is not named"
        assert listing(PORT) == before, "a run that stopped has written something"

    def forget_edits(self, name: str) -> None:
        self.edits = {edit: value for edit, value in self.edits.items() if self.file_of(edit) != name}

    # What may happen in a round. The port is edited first, while it still matches the source.

    def edit_port(self) -> None:
        edit = self.random.choice(self.editable())
        value = next(self.numbers)
        replace(PORT / self.file_of(edit), self.edits.get(edit, self.values[edit[2]]), value)
        self.edits[edit] = value

    def delete_from_port(self) -> None:
        name = self.file_of(self.random.choice(self.editable()))
        (PORT / name).unlink()
        self.forget_edits(name)

    def edit_source(self) -> None:
        free = [key for key in self.values if all(edit[2] != key for edit in self.edits)]
        if free:
            self.values[self.random.choice(free)] = next(self.numbers)

    def rename_unit(self) -> None:
        self.units[self.random.choice(list(self.units))] = self.new_name()

    def add_or_remove_unit(self) -> None:
        if len(self.units) < self.random.choice([2, 3]):
            self.add_unit()
            return
        unit = self.random.choice(list(self.units))
        edited = {self.file_of(edit) for edit in self.edits if edit[0] == unit}
        for name in edited:
            self.forget_edits(name)
        del self.units[unit]
        self.values = {key: value for key, value in self.values.items() if key[0].split()[0] != unit}
        for name in sorted(edited):
            self.expect_stop(name)
            (PORT / name).unlink()

    def conflict(self) -> None:
        if not self.edits:
            self.edit_port()
        key = self.random.choice(list(self.edits))[2]
        names = sorted({self.file_of(edit) for edit in self.edits if edit[2] == key})
        self.values[key] = next(self.numbers)
        self.expect_stop(names[0])
        if self.random.random() < 0.5:
            self.translate("--conflicts=mark", status=2)
            for path in (PORT / name for name in names):
                path.write_text(re.sub(r"(?ms)^<{7}.*?\n|^\|{7}.*?^>{7}.*?\n", "", path.read_text()))
            return
        before = listing(PORT)
        self.translate("--conflicts=replace")
        saved = max((PORT / ".cu2port/replaced").iterdir(), key=lambda path: int(path.name))
        assert listing(saved) == {name: before[name] for name in names}, "what was replaced is not saved"
        for name in names:
            self.forget_edits(name)

    def play(self) -> None:
        steps: list[Callable[[], None]] = [self.edit_port] * self.random.choice([0, 0, 1, 1, 2])
        steps += self.random.choice(
            [[], [], [], [], [self.delete_from_port], [self.conflict], [self.rename_unit], [self.add_or_remove_unit]]
        )
        steps += [self.edit_source] * self.random.choice([0, 1, 1, 2])
        for step in steps:
            step()
            self.seen[step.__name__] += 1
        if any(step != self.edit_port for step in steps) or self.random.random() < 0.5:
            self.translate()

    def check(self, runs: bool) -> None:
        shutil.rmtree(FRESH, ignore_errors=True)
        self.translate(folder=FRESH)
        for edit, value in self.edits.items():
            replace(FRESH / self.file_of(edit), self.values[edit[2]], value)
        port, fresh = listing(PORT, products=False), listing(FRESH, products=False)
        assert port == fresh, f"these differ: {[name for name in {*port, *fresh} if port.get(name) != fresh.get(name)]}"
        run("make", "-C", PORT)
        run("make", "-C", PORT, "-q")
        shutil.rmtree(FRESH / "cu2port")  # it was just found equal, and its runtime is built
        (FRESH / "cu2port").symlink_to(PORT.resolve() / "cu2port")
        run("make", "-C", FRESH)
        assert (PORT / "main").read_bytes() == (FRESH / "main").read_bytes(), "the program is out of date"
        if runs:
            assert run(PORT / "main").stdout == self.expected(), "the program prints another sum"


def main() -> None:
    seed, rounds = map(int, sys.argv[1:])
    compiler = Path("compiler").resolve()
    compiler.write_text(REMEMBERING_COMPILER)
    compiler.chmod(0o755)
    Path("objects").mkdir()
    os.environ.update(CU2PORT_CXX=str(compiler), CXX=str(compiler), CXXFLAGS="-O0", CU2PORT_CFLAGS="-O0")
    project = Project(seed)
    project.translate()
    run("make", "-C", PORT)
    for number in range(1, rounds + 1):
        try:
            project.play()
            project.check(runs=number % ROUNDS_BETWEEN_RUNS == 0 or number == rounds)
        except AssertionError as error:
            sys.exit(f"seed {seed}, round {number}: {error}")
    print(f"seed {seed}: {rounds} rounds passed:", ", ".join(f"{n} {name}" for name, n in sorted(project.seen.items())))


main()
