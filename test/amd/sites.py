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
LABEL = r'[-\w$.]+|"[^"]*"'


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
    def __init__(self, body: str, waits_in_call: Callable[[str], bool]) -> None:
        self.waits_in_call, self.count = waits_in_call, 0
        self.blocks: dict[str, list[str]] = {"": []}
        label = ""
        for line in body.splitlines():
            match = re.match(f"({LABEL}):", line)
            label = match[1] if match else label
            self.blocks.setdefault(label, []).append(line)
        self.edges = {label: re.findall(f"label %({LABEL})", "\n".join(lines)) for label, lines in self.blocks.items()}
        self.number_region(list(self.blocks))

    def take(self) -> int:
        self.count += 1
        return self.count

    def number_block(self, label: str) -> None:
        lines = []
        for line in self.blocks[label]:
            if ACROSS_LANES.search(line):
                lines += [f"  call void @amd_at(i32 {self.take()})", line]
            elif SEEN_BY_OTHERS.search(line):
                lines += [f"  call void @amd_step(i32 {self.take()})", line]
            elif self.waits_in_call(line):
                lines += [f"  call void @amd_enter(i32 {self.take()})", line.replace("tail call", "call"), "  call void @amd_leave()"]
            else:
                lines.append(line)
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

    def waits_in_call(line: str) -> bool:
        callee = re.search(rf"\bcall [^@]*?({name_pattern}|%[-\w$.]+)\(", line)
        return callee is not None and (callee[1] in waiting or callee[1][0] == "%")
    while True:
        functions = {head: Function(body, waits_in_call) for head, body in bodies.items()}
        found = {re.findall(name_pattern, head)[0] for head, function in functions.items() if function.count}
        if found == waiting:
            return {head: [line for lines in function.blocks.values() for line in lines] for head, function in functions.items()}
        waiting |= found
