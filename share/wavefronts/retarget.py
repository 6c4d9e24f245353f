"""retarget.py FILE [--relocatable]: prints amdgcn LLVM IR as IR for this processor.

Each llvm.amdgcn intrinsic becomes a call of intrinsics.c, or stops the program with its name. Kernels and
variables are announced to runtime.c. It shares no code with cu2port, so it can judge what cu2port writes.
"""
import re
import sys

import sites

NAME = r'@(?:[-\w$.]+|"[^"]*")'
# Those that this processor's compiler lacks, rounds twice, or lets choose between zeros.
REPLACED = r"llvm\.(amdgcn\.[\w.]+|canonicalize\.f\d+|(?:min|max)num\.f(?:32|64)|(?:fma|fmuladd)\.(?:v2)?f16|read_register\.i\d+|readcyclecounter|trap)"
BY_REFERENCE = r'byref\(((?:"[^"]*"|[^()])*)\) '
APART = "amd.device."  # from the host's functions and variables of the same names
LINKAGE = r"\b(?:linkonce_odr|linkonce|weak_odr|weak|internal|private|protected|hidden|dso_local|externally_initialized) "


def split_list(text: str) -> list[str]:
    """The items of a list, at its own level of brackets."""
    items, depth, start = [], 0, 0
    for at, character in enumerate(text):
        depth += (character in "([{<") - (character in ")]}>")
        if character == "," and not depth:
            items.append(text[start:at].strip())
            start = at + 1
    return [item for item in items + [text[start:].strip()] if item]


def with_split_copies(text: str) -> str:
    """All lanes read a small object before any of them writes it."""
    def split(call: re.Match[str]) -> str:
        to, source, size, _ = split_list(call[1])
        if not re.fullmatch(r"i\d+ (noundef )?[1-9]\d?", size):
            return call[0]
        to, source = (re.sub(r"^(ptr (?:addrspace\(\d+\) )?).*?(?=[%@]|getelementptr|addrspacecast|inttoptr)", r"\1", operand)
                      for operand in (to, source))
        value = f"<{size.split()[-1]} x i8>"
        return f"  %amd.copy.{call.start()} = load {value}, {source}, align 1\n  store {value} %amd.copy.{call.start()}, {to}, align 1"
    return re.sub(r"^ +(?:tail )?call void @llvm\.mem(?:cpy|move)\.[\w.]+\((.*, i1 (?:noundef )?false)\).*", split, text, flags=re.M)


def with_plain_accesses(text: str) -> str:
    """rocPRIM writes its atomic loads and stores of 16 bytes in assembly."""
    call = r'(?:tail )?call (.*?) asm sideeffect "(?:global|flat|ds)_(load|read|store|write)_[^"]*", "[^"]*"\((.*)\).*'

    def access(asm: re.Match[str]) -> str:
        operands = [re.sub(r" (noundef|nonnull)\b", "", operand) for operand in split_list(asm[3])]
        if asm[2] in ("load", "read"):
            return f"load volatile {asm[1].removeprefix('noundef ')}, {operands[0]}, align 1"
        return f"store volatile {operands[1]}, {operands[0]}, align 1"
    return re.sub(call, access, text)


def without_target(text: str) -> str:
    text = re.sub(r"^(target |@llvm\.(compiler\.)?used |@__clang_gpu_used_external |\$.* = comdat |!llvm\.module\.flags ).*\n", "", text, flags=re.M)
    text = re.sub(r"^(attributes #\d+ = ).*", r"\1{ nounwind }", text, flags=re.M)
    text = re.sub(r",? comdat(\([^)]*\))?|,? addrspace\(\d+\)| syncscope\(\"[^\"]*\"\)| (local_)?unnamed_addr", "", text)
    text = re.sub(r", !(noalias\.addrspace|amdgpu\.[\w.]+|mmra) !\d+| immarg\b", "", text)
    text = re.sub(r"@llvm\.[\w.]+", lambda name: re.sub(r"\.p\d+", ".p0", name[0]), text)
    text = text.replace("addrspacecast", "bitcast")
    # rocPRIM claims alignments that its addresses lack, which AMD's devices forgive.
    text = re.sub(r"^( +(?:\S+ = load|store) (?!atomic).*, align) (?:16|32|64|128)\b", r"\1 4", text, flags=re.M)
    # An empty asm statement only hides a value from the optimizer.
    return re.sub(r'( asm (?:sideeffect )?"", ")([^"]*)', lambda asm: asm[1] + re.sub("[vs]", "r", asm[2]), text)


def with_hardware_conversions(text: str) -> str:
    """v_cvt_i32_f32 and its kin saturate. Wider results are computed from those, and do not."""
    wanted = set()

    def saturate(cast: re.Match[str]) -> str:
        name = f"@llvm.{cast[1]}.sat.i32.{dict(half='f16', float='f32', double='f64')[cast[2]]}"
        wanted.add(f"declare i32 {name}({cast[2]})\n")
        return f"call i32 {name}({cast[2]} {cast[3]})"
    return re.sub(r"\b(fpto[su]i) (half|float|double) (%\S+) to i32\b", saturate, text) + "".join(sorted(wanted))


class Module:
    def __init__(self, text: str, is_relocatable: bool) -> None:
        self.bounds = dict(re.findall(r'^attributes (#\d+) .*"amdgpu-flat-work-group-size"="\d+,(\d+)"', text, re.M))
        self.is_relocatable = is_relocatable
        self.lines: list[str] = []
        self.announcements: list[str] = []
        self.declared: set[str] = set()

    def string(self, text: str) -> str:
        name = f"@amd.text.{len(self.lines)}"
        self.lines.append(f'{name} = private constant [{len(text) + 1} x i8] c"{text}\\00"')
        return f"ptr {name}"

    def linkage(self, line: str) -> str:
        if not self.is_relocatable or re.search(r"(=|define) (internal|private) ", line):
            return "internal"
        return "weak" if re.search(r"(=|define) (linkonce|weak)", line) else ""

    def announce(self, name: str, address: str, sizes: str = "null", most_threads: str = "0") -> None:
        text = self.string(name.replace(APART, "")[1:].strip('"'))
        self.announcements.append(f"  call void @amd_announce({text}, ptr {address}, ptr {sizes}, i32 {most_threads})")

    def add_variable(self, line: str) -> None:
        name, rest = line.split(" = ", 1)
        if rest.startswith("external "):
            self.lines.append(line)
            return
        rest = rest.replace("externally_initialized constant ", "externally_initialized global ")  # the host writes it
        self.lines.append(f"{name} = {self.linkage(line)} {re.sub(LINKAGE, '', rest)}")
        if "externally_initialized" in rest:
            self.announce(name, name)

    def add_declaration(self, line: str) -> None:
        name = re.findall(NAME, line)[0]
        if name in self.declared:
            return
        self.declared.add(name)
        if not name.startswith("@amd_") or name.startswith("@amd_host_"):
            self.lines.append(line)
            return
        head = re.sub(r"^declare ( ?!\S+ !\d+)*| #\d+$", "", line)
        text = self.string(name[1:])
        self.lines.append(f"define weak {head} {{\n  call void @amd_lacks({text})\n  unreachable\n}}")

    def add_entry(self, name: str, parameters: str, most_threads: str) -> None:
        """A kernel's arguments arrive as an array of their addresses."""
        entry, lines, values, sizes = f"@amd.entry.{len(self.lines)}", [], [], []
        for index, parameter in enumerate(split_list(parameters)):
            kind = re.findall(r'<?\{.*\}>?|[<\[].*[>\]]|%"[^"]*"|\S+', parameter)[0]
            lines += [f"  %s{index} = getelementptr ptr, ptr %list, i32 {index}", f"  %p{index} = load ptr, ptr %s{index}"]
            if "byref(" in parameter:
                kind = re.findall(BY_REFERENCE, parameter)[0]
                values.append(f"ptr %p{index}")
            else:
                lines.append(f"  %v{index} = load {kind}, ptr %p{index}, align 1")
                values.append(f"{kind} {''.join(re.findall('signext |zeroext ', parameter))}%v{index}")
            sizes.append(f"i64 ptrtoint (ptr getelementptr ({kind}, ptr null, i32 1) to i64)")
        self.lines += [f"{entry}.sizes = private constant [{len(sizes) + 1} x i64] [{', '.join(sizes + ['i64 0'])}]",
                       f"define internal void {entry}(ptr %list) {{", *lines,
                       f"  call void {name}({', '.join(values)})", "  ret void", "}"]
        self.announce(name, entry, entry + ".sizes", most_threads)

    def add_function(self, head: str, body: list[str]) -> None:
        name = re.findall(NAME, head)[0]
        if "amdgpu_kernel " in head:
            parameters, attributes = re.findall(re.escape(name) + r"\((.*)\) (#\d+)", head)[0]
            self.add_entry(name, parameters, self.bounds.get(attributes, "1024"))
        linkage = self.linkage(head)
        head = re.sub(f"{LINKAGE}|amdgpu_kernel |{BY_REFERENCE}", "", head)
        self.lines += [head.replace("define ", f"define {linkage} ", 1), *body, "}"]

    def text(self) -> str:
        return "\n".join(self.lines + [
            "@amd_dynamic_shared = external global i8", "declare void @amd_announce(ptr, ptr, ptr, i32)",
            "declare void @amd_lacks(ptr)", "declare void @amd_use_lanes(i32)", *sites.DECLARATIONS,
            "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @amd.start, ptr null }]",
            "define internal void @amd.start() {", *self.announcements, "  ret void", "}", ""])


def with_shared_memory(text: str) -> str:
    """Shared variables lie in one section, and those of no size all at one address."""
    for line, name in re.findall(rf"^(({NAME}) = external .*addrspace\(3\) .*\n)", text, re.M):
        text = re.sub(re.escape(name) + r"(?![-\w$.])", "@amd_dynamic_shared", text.replace(line, ""))
    return re.sub(r"^(@.* addrspace\(3\) global .* (?:undef|poison))", r'\1, section "amd_shared"', text, flags=re.M)


def with_own_names(text: str) -> str:
    return re.sub(r'c"[^"]*"|@("?)(?!llvm\.|amd_|\d)', lambda name: name[0] + APART * (name[0][0] == "@"), text)


def main() -> None:
    with open(sys.argv[1], encoding="latin-1") as file:
        text = file.read()
    module = Module(text, "--relocatable" in sys.argv)
    lanes = 32 if '"target-cpu"="gfx1' in text else 64
    if '"target-cpu"' in text:  # a unit with no kernel does not tell
        module.announcements.append(f"  call void @amd_use_lanes(i32 {lanes})")
    text = with_plain_accesses(with_split_copies(with_shared_memory(text)))
    text = with_hardware_conversions(without_target(sites.mark_accesses(text)))
    text = with_own_names(text)
    text = re.sub(r"(@llvm\.read_register\.i\d+)\(metadata[^)]*\)", r"\1()", text)  # only `exec` is read
    text = re.sub("@" + REPLACED + r"(?=\()", lambda name: "@amd_" + name[1].replace("amdgcn.", "").replace(".", "_"), text)
    functions = re.findall(r"^(define .*\{)\n((?:.*\n)*?)\}$", text, re.M)
    for line in re.sub(r"^define .*\{\n(?:.*\n)*?\}$", "", text, flags=re.M).splitlines():
        if line.startswith("@"):
            module.add_variable(line)
        elif line.startswith("declare "):
            module.add_declaration(line)
        else:
            module.lines.append(line)
    for head, body in sites.number(dict(functions), NAME).items():
        module.add_function(head, body)
    sys.stdout.buffer.write(module.text().encode("latin-1"))


main()
