"""Runs the pass on a test, and FileCheck on the result.

Arguments that start with two dashes go to FileCheck and the rest to opt; -passes is `atomopt`
unless given. Each function is headed by the names of all its remarks, in order:

    ; @f: Packed x3 Count.

So a label also checks that each atomic has one remark, which neither LLVM's pass nor an idle opt
would give it. A function whose remarks all say "left alone" must not have changed, and one with any
other remark must have. The input is left in %t.ll and the output in %t.out.
"""

import re
import subprocess
import sys
from itertools import groupby
from pathlib import Path

from expand import expand

FUNCTION = re.compile(r"^(?:; Function Attrs.*\n)?define [^@]*@([\w.]+)\((?:.*\n)*?}$", re.M)
# Declarations and file names would trip the negative checks.
NOISE = re.compile(r"^(declare |; ModuleID |source_filename ).*\n", re.M)
REMARK = re.compile(r"--- !(\w+)\nPass: +atomopt\nName: +(\w+)\n(?:.*\n)*?Function: +(\S+)")


def summary(names: list[str]) -> str:
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return " ".join(name if count == 1 else f"{name} x{count}" for name, count in runs) or "none"


def main(plugin: str, test: str, temporary: str, *arguments: str) -> int:
    source, record = Path(f"{temporary}.ll"), Path(f"{temporary}.yaml")
    source.write_text(expand(Path(test)))
    passes, for_opt, for_check = "atomopt", list[str](), list[str]()
    for argument in arguments:
        if argument.startswith("-passes="):
            passes = argument.removeprefix("-passes=")
        else:
            (for_check if argument.startswith("--") else for_opt).append(argument)
    for_opt += [f"-passes=function(print,{passes},print)", f"-pass-remarks-output={record}"]
    command = ["opt", f"-load-pass-plugin={plugin}", "-S", str(source), *for_opt]
    opt = subprocess.run(command, capture_output=True, text=True, check=False)
    if opt.returncode:
        sys.exit(FUNCTION.sub("", opt.stderr).strip())

    remarks = REMARK.findall(record.read_text())
    prints = list(FUNCTION.finditer(opt.stderr))
    changed = {old[1]: old[0] != new[0] for old, new in zip(prints[::2], prints[1::2], strict=True)}

    def with_heading(function: re.Match[str]) -> str:
        name = function[1]
        own = [(kind, remark) for kind, remark, owner in remarks if owner == name]
        if own and changed[name] != any(kind == "Passed" for kind, _ in own):
            sys.exit(f"the remarks of @{name} belie what happened to it: {own}")
        return f"; @{name}: {summary([remark for _, remark in own])}.\n{function[0]}"

    Path(f"{temporary}.out").write_text(opt.stdout)
    checked = Path(f"{temporary}.checked")
    checked.write_text(NOISE.sub("", FUNCTION.sub(with_heading, opt.stdout)))
    return subprocess.call(["FileCheck", str(source), f"--input-file={checked}", *for_check])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
