"""Calls a sol-execbench solution on one case, for a profiler or a sanitizer to watch.

Its arguments are the folder in which sol-execbench staged the solution, a file of workloads, and a line's number.
"""

import importlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from sol_execbench.core import Definition, Solution, Workload
from sol_execbench.core.bench import io


def entry_of(solution: Solution) -> Callable[..., object]:
    file, name = solution.spec.entry_point.split("::")
    module = file.removesuffix(".py").replace("/", ".") if file.endswith(".py") else "benchmark_kernel"
    function: Callable[..., object] = getattr(importlib.import_module(module), name)
    return function


def arguments_of(staged: Path, workload: Workload, with_outputs: bool, device: str) -> list[object]:
    definition = Definition(**json.loads((staged / "definition.json").read_text()))
    (staged / "_reference.py").write_text(definition.reference)
    maker = getattr(importlib.import_module("_reference"), definition.custom_inputs_entrypoint or "", None)
    roots = [staged, Path(os.environ.get("FLASHINFER_TRACE_DIR", staged))]
    stored = io.load_safetensors(definition, workload, roots)
    arguments: list[object] = io.gen_inputs(definition, workload, device, stored, maker)
    if with_outputs:
        arguments += io.allocate_outputs(definition, definition.get_resolved_axes_values(workload.axes), device)
    return arguments


def main(staged: Path, workloads: Path, line: int) -> None:
    sys.path.insert(0, str(staged))
    torch.manual_seed(json.loads((staged / "config.json").read_text())["seed"])
    solution = Solution(**json.loads((staged / "solution.json").read_text()))
    workload = Workload(**json.loads(workloads.read_text().split("\n")[line - 1]))
    on_gpu = torch.cuda.is_available()
    arguments = arguments_of(staged, workload, solution.spec.destination_passing_style, "cuda:0" if on_gpu else "cpu")
    run = entry_of(solution)
    run(*arguments)  # Triton compiles and tunes in the first call.
    if on_gpu:
        torch.cuda.synchronize()
        torch.cuda.profiler.start()
        run(*arguments)
        torch.cuda.synchronize()
        torch.cuda.profiler.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
