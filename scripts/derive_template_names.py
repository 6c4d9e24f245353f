#!/usr/bin/env python3
"""Rewrites the tables of Thrust and CUB in lib/mapping/names from NVIDIA's and AMD's public headers.

    scripts/derive_template_names.py --nvidia DIR... --amd DIR...

NVIDIA's folders hold thrust/ and cub/, of one release each; AMD's hold rocThrust's thrust/ and hipcub/.
The build and the tests never run this. Run scripts/update_support.py afterwards, which fills the OpenCL column.
"""
import argparse
import pathlib
import re

NAMES = pathlib.Path(__file__).resolve().parent.parent / "lib/mapping/names"
COMMENTS = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.S)
DIRECTIVES = re.compile(r"^\s*#(?:\\\n|[^\n])*", re.M)
MACRO_USES = re.compile(r"\b(?:_*(?:CCCL|THRUST|CUB|LIBCUDACXX)_\w+|alignas|__align__)(?:\([^()]*\))?")

THRUST_HEADERS = r"thrust/((iterator|random|mr|async)/)?\w+\.h$"
CUB_HEADERS = r"cub/((block|device|warp|thread|iterator|grid)/\w+|util_(type|ptx|allocator|device|math))\.cuh$"
HIPCUB_HEADERS = r"hipcub/(?!backend/cub/).*\.hpp$"


def texts(folders, pattern):
    for folder in folders:
        for path in sorted(pathlib.Path(folder).rglob("*.*")):
            if re.search(pattern, str(path.relative_to(folder))):
                yield COMMENTS.sub(" ", path.read_text(errors="replace"))


def without_template_lists(head):
    while (shorter := re.sub(r"<[^<>]*>", " ", head)) != head:
        head = shorter
    return head


def declared_by(head):
    """The kind and the name of what the text before a `;` or a `{` declares."""
    head = without_template_lists(head).strip()
    for kind, pattern in (("namespace", r"namespace\s+([\w:]+)$"), ("class", r"(?:struct|class|union)\s+(\w+)\s*(?:final\s*)?(?::|$)"),
                          ("other", r"enum\s+(?:class\s+)?(\w+)"), ("other", r"^(?:template\s+)?using\s+(\w+)\s*="),
                          ("other", r"^using\s+[\w: ]+::(\w+)$"), ("other", r"^typedef\b[^(]*\b(\w+)$"),
                          ("function", r"^[^(=]*[\w&*]\s+[&*]*(\w+)\s*\("), ("other", r"^[^(=]*\bconst(?:expr)?\b[^(=]*\s(\w+)$")):
        if (match := re.search(pattern, head)) and not re.search(r"\b(operator|friend|static_assert)\b", head):
            return kind, match[1]
    return None, None


def public_names(text, has_members):
    """Qualified names, less the library's namespace. Members count for the classes that match `has_members`."""
    scopes, is_public = [], True  # a scope whose names do not count is None
    for head, end in re.findall(r"([^;{}]*)([;{}])", MACRO_USES.sub(" ", DIRECTIVES.sub("", text))):
        is_listed = None not in scopes
        is_member = bool(scopes) and is_listed and scopes[-1][0] == "class"
        if is_member and (labels := re.findall(r"\b(public|protected|private)\s*:", head)):
            is_public = labels[-1] == "public"
        kind, name = declared_by(head)
        is_listed = is_listed and name and not re.search(r"^_|detail|internal|^(std|cuda|decltype|fallback|unimplemented)$", name)
        if is_member:
            is_listed = is_listed and is_public and kind == "function" and name[0].isupper() and name != scopes[-1][1]
        if is_listed:
            yield "::".join([scope[1] for scope in scopes] + [name])
        if end == "{":
            opens = is_listed and (kind == "namespace" or (kind == "class" and re.match(has_members, name)))
            is_public = "class " not in without_template_lists(head) if opens else is_public
            scopes.append((kind, name) if opens else None)
        elif end == "}" and scopes:
            scopes.pop()


def names_in(folders, pattern, has_members="$"):
    return {name for text in texts(folders, pattern) for name in public_names(text, has_members)}


def thrust_rows(arguments):
    theirs = names_in(arguments.amd, "^" + THRUST_HEADERS)
    return {f"thrust::{name}": f"thrust::{name}" * (name in theirs)
            for name in names_in(arguments.nvidia, "^" + THRUST_HEADERS)}


def cub_rows(arguments):
    """hipCUB makes some names with macros and inherits others, so any word of its headers counts."""
    theirs = list(texts(arguments.amd, HIPCUB_HEADERS))
    words = [set(re.findall(r"\w+", text)) for text in theirs]
    rows = {f"cub::{name}": f"hipcub::{name}" * any(set(name.split("::")) <= some for some in words)
            for name in names_in(arguments.nvidia, "^" + CUB_HEADERS, "Device|Block|Warp")}
    # A helper that hipCUB does without is CUB's own business.
    rows = {name: hip for name, hip in rows.items() if hip or re.match(r"cub::(Device|Block|Warp)(?!Count|\w*(Type|Callback)$)", name)}
    # The macros for the warp's width and the architecture mean something else there.
    for text in texts(arguments.nvidia, r"^cub/util_\w+\.cuh$"):
        for name in re.findall(r"#\s*define\s+(_?C[Uu][Bb](?!\w*(?:WARP|ARCH|VERSION))\w+)", text):
            hip = name.replace("Cub", "Hipcub").replace("CUB_", "HIPCUB_")
            if any(re.search(rf"#\s*define\s+{hip}\b", other) for other in theirs):
                rows[name] = hip
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvidia", nargs="+", required=True)
    parser.add_argument("--amd", nargs="+", required=True)
    arguments = parser.parse_args()
    for table, rows in (("thrust", thrust_rows(arguments)), ("cub", cub_rows(arguments))):
        lines = ["// Written by scripts/derive_template_names.py; scripts/update_support.py keeps the last column.",
                 "// CUDA name, HIP name, how they compare, whether the OpenCL path declares it"]
        lines += [f"NAME({name}, {hip}, {'SAME' if hip else 'NONE'}, NO)" for name, hip in sorted(rows.items())]
        (NAMES / f"{table}.def").write_text("\n".join(lines) + "\n")


main()
