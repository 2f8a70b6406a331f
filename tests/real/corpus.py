"""What the front ends and the report share: the places, the tools, and one piece of input."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# `scripts/provide real` unpacks the packages here.
PACKAGES = Path(os.environ["ATOMOPT_TOOLS"]) / "real"
LLVM_BIN = Path(os.environ["ATOMOPT_LLVM_BIN"])


class ToolError(Exception):
    """A program failed. The message is its name and its first complaint."""


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> str:
    """Runs a program, and returns all that it printed."""
    result = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        env={**os.environ, **(environment or {})},
        check=False,
    )
    if result.returncode != 0:
        complaints = [line for line in result.stdout.splitlines() if "error" in line.lower()]
        complaint = complaints[0] if complaints else f"status {result.returncode}"
        raise ToolError(f"{Path(command[0]).name}: {complaint}")
    return result.stdout


def is_fresh(product: Path, source: Path) -> bool:
    """Whether an earlier run made `product` from today's `source`, with today's code here."""
    makers = [source, *HERE.glob("*.*"), *HERE.glob("hip/*.h")]
    return product.exists() and all(product.stat().st_mtime > m.stat().st_mtime for m in makers)


@dataclass(frozen=True)
class Input:
    """A module as its front end hands it to the back end: no atomic optimiser has seen it."""

    group: str
    cpu: str
    path: Path
    # What Mesa's own compiler makes of the same shader.
    aco_assembly: str | None = None
