"""Prints a test as IR that every supported LLVM parses.

A FOR block is repeated for each word or table row, with its checks. Blocks nest.

    ; FOR op IN add sub              ; FOR op  | identity
    ... $op ...                      ;     add | 0
    ; END                            ;     and | -1
                                     ... $op ... ${identity} ...
                                     ; END

Intrinsics are declared from their calls, and the triple is amdgcn unless the test names one.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Template

CALL = re.compile(r"call (?:reassoc )?([^@\n]+) (@llvm\.[\w.]+)\(((?:[^()]|\([^()]*\))*)\)")
ARGUMENT_TYPE = re.compile(r"(?:^|,) *(<[^>]*>|ptr addrspace\(\d+\)|\w+)")
VECTOR_CONSTANT = re.compile(r"(?<=> )<[^>]*>")


def cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def unroll(lines: Iterator[str]) -> list[str]:
    """Unrolls the lines up to the END of the enclosing block."""
    result = []
    for line in lines:
        if line == "; END":
            break
        if not line.startswith("; FOR "):
            result.append(line)
            continue
        names, _, words = line.removeprefix("; FOR ").partition(" IN ")
        rows, body = [[word] for word in words.split()], unroll(lines)
        while body[0].startswith(";     "):
            rows.append(cells(body.pop(0)[1:]))
        for row in rows:
            values = dict(zip(cells(names), row, strict=True))
            result += [Template(text).safe_substitute(values) for text in body]
    return result


def expand(test: Path) -> str:
    lines = unroll(iter(test.read_text().splitlines()))
    code = "\n".join(line for line in lines if not line.startswith(";"))
    declarations = {}
    for result, name, arguments in CALL.findall(code):
        types = ARGUMENT_TYPE.findall(VECTOR_CONSTANT.sub("", arguments))
        declarations[name] = f"declare {result} {name}({', '.join(types)})"
    triple = [] if "target triple" in code else ['target triple = "amdgcn--"']
    return "\n".join([*triple, *lines, *declarations.values(), ""])


if __name__ == "__main__":
    sys.stdout.write(expand(Path(sys.argv[1])))
