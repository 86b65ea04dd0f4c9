"""`python3 -m bench [SECTION...]`: builds the program, runs the sections, prints their figures."""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from bench import sections
from bench.harness import ROOT, Bench, BenchError, describe_machine, execute


def load_sections() -> dict[str, ModuleType]:
    names = [module.name for module in pkgutil.iter_modules(sections.__path__)]
    return {name: importlib.import_module(f"bench.sections.{name}") for name in names}


def parse_arguments(known: dict[str, ModuleType]) -> argparse.Namespace:
    summaries = [
        f"  {name:<12}{(module.__doc__ or '').partition(chr(10))[0]}"
        + (" (long: only when named)" if getattr(module, "LONG", False) else "")
        for name, module in known.items()
    ]
    parser = argparse.ArgumentParser(
        prog="python3 -m bench",
        description="Checks answers and prints ratios. docs/benchmarks.md gives the method.",
        epilog="sections:\n" + "\n".join(summaries),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all short ones")
    parser.add_argument("--quick", action="store_true", help="small inputs: tests the harness")
    parser.add_argument("--scratch", type=Path, help="keep inputs and tables here between runs")
    arguments = parser.parse_args()
    for name in set(arguments.sections) - set(known):
        parser.error(f"there is no section {name}: choose from {', '.join(known)}")
    return arguments


def find_program() -> Path:
    if named := os.environ.get("MANSUBA"):
        return Path(named).resolve()
    execute(["cargo", "build", "--release", "--locked", "--manifest-path", ROOT / "Cargo.toml"])
    return Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "mansuba"


def main() -> None:
    known = load_sections()
    arguments = parse_arguments(known)
    short = [name for name, module in known.items() if not getattr(module, "LONG", False)]
    program = find_program()
    print(describe_machine())
    with tempfile.TemporaryDirectory(prefix="mansuba-bench-") as temporary:
        for name in arguments.sections or short:
            print(f"\n## {name}\n", flush=True)
            scratch = (arguments.scratch or Path(temporary)).resolve() / name
            scratch.mkdir(parents=True, exist_ok=True)
            known[name].run(Bench(program, scratch, arguments.quick))


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"error: {error}")
