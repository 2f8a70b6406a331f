"""Compiles HIP and OpenCL programs to IR, with ROCm's headers and device libraries."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from corpus import HERE, LLVM_BIN, PACKAGES, Input, is_fresh, run

# The HIP headers and rocPRIM that Debian ships end at gfx10.
CPUS = ["gfx942", "gfx1030"]
DEVICE_LIBRARIES = PACKAGES / "device-libs/lib/amdgcn/bitcode"
DARKTABLE = PACKAGES / "usr/share/darktable/kernels"


def hip_flags(cpu: str) -> list[str]:
    return [
        *["-x", "hip", "--offload-device-only", f"--offload-arch={cpu}", "-cuid=0"],
        *[f"--rocm-path={PACKAGES}/usr", "-isystem", f"{PACKAGES}/usr/include"],
        *["-include", f"{HERE}/hip/compat.h"],
    ]


def opencl_flags(cpu: str) -> list[str]:
    return ["-x", "cl", "--target=amdgcn-amd-amdhsa", f"-mcpu={cpu}", f"-I{DARKTABLE}"]


def compile_to_ir(group: str, source: Path, cpu: str, flags: list[str], out: Path) -> Input:
    path = out / f"{source.stem}.{cpu}.ll"
    common = ["-O3", "-w", "-S", "-emit-llvm", f"--rocm-device-lib-path={DEVICE_LIBRARIES}"]
    if not is_fresh(path, source):
        run(LLVM_BIN / "clang", *flags, *common, source, "-o", path)
    return Input(group, cpu, path)


def jobs(out: Path) -> Iterator[Callable[[], Input]]:
    for cpu in CPUS:
        for source in sorted(HERE.glob("hip/*.hip")):
            yield partial(compile_to_ir, source.stem, source, cpu, hip_flags(cpu), out)
        for name in ["bilateral.cl", "colorreconstruction.cl"]:
            yield partial(compile_to_ir, "darktable", DARKTABLE / name, cpu, opencl_flags(cpu), out)
