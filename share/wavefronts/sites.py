"""Numbers the places where the lanes of a wavefront must be in step.

The numbers rise along every path, and a loop's are contiguous. So lanes rejoin as the hardware's do, if those
at the lowest number always go first.
"""
import re
from collections.abc import Callable, Iterator

Graph = dict[str, list[str]]

DECLARATIONS = ["declare void @amd_at(i32)", "declare void @amd_step(i32)", "declare void @amd_loop(i32, i32)",
                "declare void @amd_enter(i32)", "declare void @amd_leave()"]
ACROSS_LANES = re.compile(r"@amd_(ds_|icmp|fcmp|ballot|read|mov_dpp|update_dpp|permlane|wave_barrier|s_barrier)")
SEEN_BY_OTHERS = re.compile(r"\b(load|store) (atomic|volatile) |\b(atomicrmw|cmpxchg) |@amd_atomic_")
READS, WRITES = " ; reads", " ; writes"
LABEL = r'[-\w$.]+|"[^"]*"'


def mark_accesses(text: str) -> str:
    """Notes the plain accesses that other lanes may see, while the text still has its address spaces."""
    def mark(line: re.Match[str]) -> str:
        return line[0] + (READS if " = load " in line[0] else WRITES)
    seen = r"ptr (?:addrspace\([13]\) )?(?!addrspace)"
    return re.sub(rf"^ +(?:(?:%\S+ = load|store) .*, {seen}|.*@llvm\.mem(?:cpy|move|set).*(?:\(|, ){seen}).*", mark, text, flags=re.M)


def components(nodes: list[str], edges: Graph) -> list[list[str]]:
    """The strongly connected components, in topological order (Kosaraju)."""
    def finish_order(roots: list[str], following: Graph, seen: set[str]) -> Iterator[list[str]]:
        for root in roots:
            order, stack = [], [] if root in seen else [(root, iter(following[root]))]
            seen.add(root)
            while stack:
                node = next((node for node in stack[-1][1] if node not in seen), None)
                if node is None:
                    order.append(stack.pop()[0])
                else:
                    seen.add(node)
                    stack.append((node, iter(following[node])))
            yield order
    forward: Graph = {node: [] for node in nodes}
    backward: Graph = {node: [] for node in nodes}
    for node in nodes:
        for target in edges[node]:
            if target in forward:
                forward[node].append(target)
                backward[target].append(node)
    finished = [node for order in finish_order(nodes, forward, set()) for node in order]
    return [order[::-1] for order in finish_order(finished[::-1], backward, set()) if order]


class Function:
    def __init__(self, body: str, is_kernel: bool, waits_in_call: Callable[[str], bool]) -> None:
        self.waits_in_call, self.count = waits_in_call, 0
        self.blocks: dict[str, list[str]] = {"": []}
        label = ""
        for line in body.splitlines():
            match = re.match(f"({LABEL}):", line)
            label = match[1] if match else label
            self.blocks.setdefault(label, []).append(line)
        self.edges = {label: re.findall(f"label %({LABEL})", "\n".join(lines)) for label, lines in self.blocks.items()}
        self.after_store = self.find_blocks_after_store(is_kernel)
        self.number_region(list(self.blocks))

    def leaves_store(self, line: str, follows_store: bool) -> bool:
        """Whether a later load must wait until all lanes have made an earlier store."""
        if line.endswith(WRITES) or SEEN_BY_OTHERS.search(line) or self.waits_in_call(line):
            return True
        return follows_store and not line.endswith(READS) and not ACROSS_LANES.search(line)

    def find_blocks_after_store(self, is_kernel: bool) -> set[str]:
        found = set() if is_kernel else {""}
        pending = list(self.blocks)
        while pending:
            label = pending.pop()
            follows_store = label in found
            for line in self.blocks[label]:
                follows_store = self.leaves_store(line, follows_store)
            following = [target for target in self.edges[label] if follows_store and target not in found]
            found.update(following)
            pending += following
        return found

    def take(self) -> int:
        self.count += 1
        return self.count

    def number_block(self, label: str) -> None:
        lines, follows_store = [], label in self.after_store
        for line in self.blocks[label]:
            if ACROSS_LANES.search(line):
                lines += [f"  call void @amd_at(i32 {self.take()})", line]
            elif SEEN_BY_OTHERS.search(line) or line.endswith(WRITES) or (follows_store and line.endswith(READS)):
                lines += [f"  call void @amd_step(i32 {self.take()})", line]
            elif self.waits_in_call(line):
                lines += [f"  call void @amd_enter(i32 {self.take()})", line.replace("tail call", "call"), "  call void @amd_leave()"]
            else:
                lines.append(line)
            follows_store = self.leaves_store(line, follows_store)
        self.blocks[label] = lines

    def number_region(self, labels: list[str]) -> None:
        for head, *rest in components(labels, self.edges):
            if not rest and head not in self.edges[head]:
                self.number_block(head)
                continue
            first = self.take()
            self.number_block(head)
            self.number_region(rest)
            if self.count == first:
                self.count -= 1
                continue
            lines = self.blocks[head]
            start = next(at for at, line in enumerate(lines) if at and " = phi " not in line)
            lines.insert(start, f"  call void @amd_loop(i32 {first}, i32 {self.take()})")


def number(bodies: dict[str, str], name_pattern: str) -> dict[str, list[str]]:
    """Maps each function's head to its lines, with the calls that tell wavefronts.c where a lane is."""
    waiting: set[str] = set()
    defined = {re.findall(name_pattern, head)[0] for head in bodies}

    def waits_in_call(line: str) -> bool:
        callee = None if "call " not in line else re.search(rf"\bcall [^@]*?({name_pattern}|%[-\w$.]+)\(", line)
        if callee is None or callee[1].startswith(("@llvm.", "@amd_")):
            return False
        return callee[1] in waiting or callee[1] not in defined
    while True:
        functions = {head: Function(body, "amdgpu_kernel " in head, waits_in_call) for head, body in bodies.items()}
        found = {re.findall(name_pattern, head)[0] for head, function in functions.items() if function.count}
        if found == waiting:
            return {head: [line for lines in function.blocks.values() for line in lines] for head, function in functions.items()}
        waiting |= found
