"""Checks `idempotent` or `dominators` for one CPU, on all tests that have no REQUIRES line."""

import re
import subprocess
import sys
from pathlib import Path

from expand import expand
from expect import FUNCTION


def bodies(printed: str) -> list[object]:
    return [function[0] for function in FUNCTION.finditer(printed)]


def trees(printed: str) -> list[object]:
    """Each dominator tree as a map from block to parent, because siblings have no fixed order."""
    result: list[object] = []
    for tree in printed.split("DominatorTree for function")[1:]:
        path, parents = ["root"], {}
        for depth, block in re.findall(r"\[(\d+)\] (%\S+)", tree):
            path[int(depth) :] = [block]
            parents[block] = path[-2]
        result.append(parents)
    return result


# Passes that print two things for each function, which must be equal, and how to read them.
PROPERTIES = {
    "idempotent": ("atomopt,print,atomopt,print", bodies),
    "dominators": ("atomopt,print<domtree>,invalidate<all>,print<domtree>", trees),
}


def main(plugin: str, name: str, cpu: str) -> None:
    passes, read = PROPERTIES[name]
    command = ["opt", f"-load-pass-plugin={plugin}", cpu, f"-passes=function({passes})", "-S"]
    rewritten = 0
    for test in sorted(Path(__file__).parent.parent.glob("*/*.ll")):
        source = expand(test)
        if "REQUIRES:" in source:
            continue
        opt = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
        printed = read(opt.stderr)
        if opt.returncode or not printed:
            sys.exit(f"{test}: {opt.stderr}")
        for first, second in zip(printed[::2], printed[1::2], strict=True):
            if first != second:
                sys.exit(f"{test}:\n{first}\nis not\n{second}")
        rewritten += "!atomopt.combined" in opt.stdout
    if not rewritten:
        sys.exit("the pass rewrote nothing")


if __name__ == "__main__":
    main(*sys.argv[1:])
