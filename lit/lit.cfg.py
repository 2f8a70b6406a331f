"""Configures the lit suite. `make lit` runs it; so does `lit lit/` after a build for LLVM 22.

Substitutions, beside LLVM's tools under their own names:
    %opt           opt with the plugin loaded
    %llc           stock llc with -verify-machineinstrs
    %hip           clang without the plugin, for HIP device code that needs no ROCm
    %plugin        the path of the library
    %root          the top of the source tree
    %inputs        the inputs that several folders share
    %check-sum=X   FileCheck with the checks X of Inputs/sum.check
    %llvm-major    the version of LLVM under test
    %stage         an installed copy (feature `installed`)
    %link-atomopt  the flags that compile and link a program against that copy
    %other-opt     the opt of another LLVM (feature `other-llvm`)

Features: llvm-N, llvm-ge-N, llvm-lt-N, clang, lld.
"""

import os
import subprocess
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore[import-not-found]

# lit runs this file with these two in scope.
config: Any = globals()["config"]
parameters: dict[str, str] = globals()["lit_config"].params


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


root = Path(__file__).resolve().parent.parent
tools = Path(os.environ.get("ATOMOPT_LLVM_BIN") or output_of("llvm-config-22", "--bindir"))
plugin = Path(os.environ.get("ATOMOPT_PLUGIN", root / "target/release/libatomopt.so")).resolve()
major = int(output_of(tools / "llvm-config", "--version").split(".")[0])

config.name = f"atomopt-llvm{major}"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".hip", ".cl", ".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "lit")
config.test_exec_root = str(plugin.parent.parent / "lit")
# conda-forge keeps FileCheck under libexec.
config.environment["PATH"] = os.pathsep.join(
    [str(tools), str(tools.parent / "libexec/llvm"), os.environ["PATH"]]
)

config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={plugin}"),
    ("%llc", "llc -verify-machineinstrs"),
    ("%hip", "clang -x hip --offload-device-only -nogpuinc -nogpulib"),
    ("%plugin", str(plugin)),
    ("%root", str(root)),
    ("%inputs", str(root / "lit/Inputs")),
    ("%check-sum", f"FileCheck {root}/lit/Inputs/sum.check --check-prefix"),
    ("%llvm-major", str(major)),
]

config.available_features.add(f"llvm-{major}")
for version in range(18, 23):
    config.available_features.add(f"llvm-{'ge' if major >= version else 'lt'}-{version}")
for feature, program in [("clang", "clang"), ("lld", "ld.lld")]:
    if (tools / program).exists():
        config.available_features.add(feature)

if stage := parameters.get("stage"):
    config.available_features.add("installed")
    config.substitutions.append(("%stage", stage))
    config.environment["PKG_CONFIG_PATH"] = f"{stage}/lib/pkgconfig"
    libraries = f"{stage}/lib:{tools.parent}/lib"
    flags = output_of("pkg-config", "--cflags", "--libs", f"{stage}/lib/pkgconfig/atomopt.pc")
    config.substitutions.append(("%link-atomopt", f"{flags} -Wl,-rpath,{libraries}"))

if other := parameters.get("other_llvm"):
    config.available_features.add("other-llvm")
    config.substitutions.append(("%other-opt", f"{other}/bin/opt"))
