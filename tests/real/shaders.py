"""Has Mesa's RADV compile piglit's shaders, once to LLVM IR and once with its own compiler, ACO."""

import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from corpus import HERE, LLVM_BIN, PACKAGES, Input, ToolError, is_fresh, run

# LLVM's name for a GPU, and RADV's.
FAMILIES = {"gfx900": "vega10", "gfx1030": "navi21", "gfx1100": "gfx1100"}
ATOMIC_CALL = re.compile(r"\b(imageA|a)tomic[A-Z]\w*\(")
PASSTHROUGH = "in vec4 piglit_vertex;\nvoid main() { gl_Position = piglit_vertex; }\n"
# piglit is written for OpenGL. These stand in for its own version and extension lines.
PRELUDE = """#version 460
#extension GL_ARB_gpu_shader_int64 : enable
#extension GL_ARB_shader_ballot : enable
#extension GL_ARB_shader_clock : enable
#extension GL_ARB_shader_group_vote : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable
#extension GL_EXT_shader_atomic_int64 : enable
#extension GL_EXT_demote_to_helper_invocation : enable
"""


class Untranslatable(Exception):
    """There is no IR to try: glslang cannot take the shader to Vulkan, or RADV fails on it."""


def sections(test: Path) -> dict[str, str]:
    parts = re.split(r"^\[(.+)\]$", test.read_text(errors="replace"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def stages_of(test: Path) -> dict[str, str]:
    """The pipeline's sources by suffix, if its compute or fragment shader has atomics."""
    found = sections(test)
    if ATOMIC_CALL.search(found.get("compute shader", "")):
        return {"comp": found["compute shader"]}
    if ATOMIC_CALL.search(found.get("fragment shader", "")):
        return {"vert": found.get("vertex shader", PASSTHROUGH), "frag": found["fragment shader"]}
    return {}


def to_spirv(stages: dict[str, str], folder: Path) -> list[Path]:
    binaries = []
    for suffix, text in stages.items():
        source = folder / f"shader.{suffix}"
        text = re.sub(r"^\s*#\s*(version|extension).*$", "", text, flags=re.MULTILINE)
        text = re.sub(r"\b(atomicCounter\w+)ARB\b", r"\1", text)
        source.write_text(PRELUDE + text)
        binaries.append(folder / f"{suffix}.spv")
        run("glslangValidator", "-V", "-R", "--amb", "--aml", source, "-o", binaries[-1])
    return binaries


def dump(pipeline: Path, binaries: list[Path], cpu: str, debug: str) -> str:
    """What RADV prints while it compiles for a GPU that is not there."""
    environment = {
        "VK_LOADER_DRIVERS_SELECT": "radeon*",
        "RADV_FORCE_FAMILY": FAMILIES[cpu],
        "RADV_DEBUG": f"{debug},nocache",
    }
    return run(pipeline, *binaries, environment=environment)


def last_stage(dumped: str, pattern: str) -> str:
    match = re.search(rf"^(?:Compute|Pixel) Shader{pattern}", dumped, re.MULTILINE | re.DOTALL)
    if not match:
        raise ToolError("RADV printed no compute or pixel shader")
    return match[1]


def translate(test: Path, cpu: str, pipeline: Path, module: Path, aco: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            binaries = to_spirv(stages_of(test), Path(scratch))
            with_llvm = dump(pipeline, binaries, cpu, "llvm,shaders")
            with_aco = dump(pipeline, binaries, cpu, "shaders")
        except ToolError as error:
            # Our own shaders always translate, so a broken set-up does not pass for a skip.
            if test.is_relative_to(HERE):
                raise
            raise Untranslatable(f"{module.stem}: {error}") from error
    module.write_text(last_stage(with_llvm, r" LLVM IR:\n(.*?)^\w+ Shader$"))
    # This brings the IR up to date, and records the GPU in it.
    run(LLVM_BIN / "opt", f"-mcpu={cpu}", "-S", module, "-o", module)
    aco.write_text(last_stage(with_aco, r"\ndisasm:\n(.*?)\n\n"))


def compile_to_ir(test: Path, origin: str, cpu: str, pipeline: Path, out: Path) -> Input:
    folder = next(part for part in reversed(test.parent.parts) if part != "execution")
    module = out / f"{folder}-{test.stem}.{cpu}.ll"
    aco = module.with_suffix(".aco.s")
    if not is_fresh(aco, test):
        translate(test, cpu, pipeline, module, aco)
    group = f"{origin} {'compute' if 'comp' in stages_of(test) else 'fragment'}"
    return Input(group, cpu, module, aco.read_text())


def jobs(out: Path) -> Iterator[Callable[[], Input]]:
    pipeline = out.parent / "pipeline"
    run("cc", HERE / "pipeline.c", "-o", pipeline, "-lvulkan")
    for origin, folder in [("piglit", PACKAGES), ("own image", HERE)]:
        for test in sorted(folder.rglob("*.shader_test")):
            # Linker tests are about limits, and many are meant to be invalid.
            if "linker" not in test.parts and stages_of(test):
                for cpu in FAMILIES:
                    yield partial(compile_to_ir, test, origin, cpu, pipeline, out)
