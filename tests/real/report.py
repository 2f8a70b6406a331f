"""`make real`: puts other people's code through the plugin and llc, and prints Markdown tables.

Under the folder given, inputs/ gets the IR that no atomic optimiser has seen and ACO's assembly,
which later runs reuse. outputs/ gets the remarks, our IR and the assembly of each build. The status
is 1 if anything failed.
"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kernels
import shaders
from corpus import Input, ToolError
from measure import STRATEGIES, Code, Measurement, count_instructions, measure

BUILDS = [*STRATEGIES, "atomopt"]
Groups = dict[tuple[str, str], list[Measurement]]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n### {title}\n")
    for row in cells:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")


def remarks_of(results: Iterable[Measurement]) -> Counter[tuple[str, str]]:
    return sum((result.remarks for result in results), Counter())


def print_atomics(groups: Groups) -> None:
    def row(results: list[Measurement]) -> list[int]:
        kinds = Counter(kind for kind, _ in remarks_of(results).elements())
        seen = sum(result.atomics for result in results)
        return [len(results), seen, kinds["Passed"], kinds["Missed"]]

    everything = [result for results in groups.values() for result in results]
    rows = [[*key, *row(results)] for key, results in groups.items()]
    header = ["Input", "GPU", "Modules", "Seen", "Rewritten", "Left"]
    print_table("Atomics", header, [*rows, ["all", "", *row(everything)]])
    remarks = remarks_of(everything).most_common()
    for title, wanted in [("Rewritten, by how", "Passed"), ("Left, by reason", "Missed")]:
        chosen = [(name, count) for (kind, name), count in remarks if kind == wanted]
        print_table(title, ["Remark", "Atomics"], chosen)


def totals(results: list[Measurement], figure: Callable[[Code], int]) -> list[int]:
    return [sum(figure(result.code[build]) for result in results) for build in BUILDS]


def print_code(groups: Groups) -> None:
    beside_aco = []
    for key, results in groups.items():
        if aco := sum(count_instructions(result.input.aco_assembly or "") for result in results):
            beside_aco.append([*key, *totals(results, lambda code: code.instructions), aco])
    print_table("Instructions in shaders", ["Input", "GPU", *BUILDS, "ACO"], beside_aco)

    figures: dict[str, Callable[[Code], int]] = {
        "Code size in bytes": lambda code: code.size,
        "VGPRs, summed over functions": lambda code: sum(code.vgprs),
    }
    for title, figure in figures.items():
        rows = [[*key, *totals(results, figure)] for key, results in groups.items()]
        print_table(title, ["Input", "GPU", *BUILDS], rows)


def print_occupancy(results: list[Measurement]) -> None:
    def losers(build: str) -> int:
        return sum(
            after < before
            for result in results
            for before, after in zip(
                result.code["none"].occupancy, result.code[build].occupancy, strict=True
            )
        )

    kernel_count = sum(len(result.code["none"].occupancy) for result in results)
    title = f"Kernels and shaders, of {kernel_count}, with lower occupancy than with no pass"
    print_table(title, BUILDS[1:], [[losers(build) for build in BUILDS[1:]]])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    inputs, outputs = folder / "inputs", folder / "outputs"
    inputs.mkdir(parents=True, exist_ok=True)
    outputs.mkdir(exist_ok=True)

    failures: list[str] = []
    skipped: list[str] = []

    def attempt(job: Callable[[], Input]) -> Measurement | None:
        where = "a front end"
        try:
            source = job()
            where = source.path.name
            result = measure(source, outputs)
        except shaders.Untranslatable as error:
            skipped.append(str(error))
            return None
        except ToolError as error:
            failures.append(f"{where}: {error}")
            return None
        if result.remarks.total() != result.atomics:
            failures.append(f"{where}: {result.remarks.total()} remarks, {result.atomics} atomics")
        return result

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(attempt, [*kernels.jobs(inputs), *shaders.jobs(inputs)])
        results = [result for result in outcomes if result]
    groups: Groups = defaultdict(list)
    for result in sorted(results, key=lambda result: result.input.group):
        groups[result.input.group, result.input.cpu].append(result)

    print_atomics(groups)
    print_code(groups)
    print_occupancy(results)
    (folder / "skipped.txt").write_text("".join(f"{line}\n" for line in sorted(skipped)))
    print(f"\nModules that glslang or RADV could not make (see skipped.txt): {len(skipped)}")
    print(f"Failures: {len(failures)}", *failures, sep="\n  ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
