"""Takes one input through the plugin and llc, and through llc alone, and reads what came out."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from corpus import LLVM_BIN, Input, run

ATOMIC = re.compile(r"= (atomicrmw|cmpxchg) |call .*@llvm\.amdgcn\.[\w.]*\.atomic\.(?!buffer)")
INSTRUCTION = re.compile(r"^\t(?!s_code_end)(\w+_\w+|exp)\b", re.MULTILINE)
REMARK = re.compile(r"^--- !(Passed|Missed)\nPass: +atomopt\nName: +(\S+)", re.MULTILINE)
# llc's strategy for each build that does without the plugin.
STRATEGIES = {"none": "None", "default": "Iterative", "DPP": "DPP"}


@dataclass(frozen=True)
class Code:
    """The size of a module's machine code. The lists have an entry for each function."""

    instructions: int
    size: int
    vgprs: list[int]
    occupancy: list[int]


@dataclass(frozen=True)
class Measurement:
    input: Input
    atomics: int
    # By kind (Passed or Missed) and name.
    remarks: Counter[tuple[str, str]]
    # For "atomopt" and each of STRATEGIES.
    code: dict[str, Code]


def count_instructions(assembly: str) -> int:
    return len(INSTRUCTION.findall(assembly))


def generate_code(module: Path, cpu: str, strategy: str, out: Path) -> Code:
    flags = [f"-mcpu={cpu}", f"-amdgpu-atomic-optimizer-strategy={strategy}"]
    run(LLVM_BIN / "llc", "-verify-machineinstrs", *flags, module, "-o", out)
    text = out.read_text()

    def figures(name: str) -> list[int]:
        return [int(value) for value in re.findall(rf"^; {name} (.+)$", text, re.MULTILINE)]

    size = sum(figures("codeLenInByte ="))
    return Code(count_instructions(text), size, figures("NumVgprs:"), figures("Occupancy:"))


def measure(source: Input, out: Path) -> Measurement:
    stem = out / source.path.stem
    optimized, remarks = Path(f"{stem}.ll"), Path(f"{stem}.yaml")
    code = {
        build: generate_code(source.path, source.cpu, strategy, Path(f"{stem}.{build}.s"))
        for build, strategy in STRATEGIES.items()
    }
    opt = [str(LLVM_BIN / "opt"), f"-load-pass-plugin={os.environ['ATOMOPT_PLUGIN']}", "-S"]
    # Two runs, so that the remarks are those of the atomics alone.
    run(*opt, "-passes=atomopt-fold-lanes", source.path, "-o", optimized)
    run(*opt, "-passes=atomopt", f"-pass-remarks-output={remarks}", optimized, "-o", optimized)
    code["atomopt"] = generate_code(optimized, source.cpu, "None", Path(f"{stem}.atomopt.s"))
    atomics = len(ATOMIC.findall(source.path.read_text()))
    return Measurement(source, atomics, Counter(REMARK.findall(remarks.read_text())), code)
