#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build.

Most of its time goes on the same library headers, so it is given many sources at once, included into one.
A batch that fails is halved and tried again, so every complaint that is shown comes from a source on its own.

Usage: tidy.py BUILD_FOLDER
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_BATCH = 40

Flags = tuple[str, ...]

# These rely on clang-format's layout, in which only what is directly in a namespace starts a line.
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
DECLARED_NAME = re.compile(r"^(?:(?:class|struct|enum class) (\w+)|(?![A-Z_]+\(|using \w+::|namespace )\w[^(={\n]*?(\w+) ?[(={\[;])", re.MULTILINE)


def private_names(source: Path) -> set[str]:
    blocks = UNNAMED_NAMESPACE.findall(source.read_text(encoding="utf-8"))
    return {"".join(groups) for block in blocks for groups in DECLARED_NAME.findall(block)}


def batches(sources: list[Path]) -> Iterator[list[Path]]:
    """No two sources of a batch declare the same private name."""
    made: list[tuple[list[Path], set[str]]] = []
    for source in sorted(sources):
        if "foreach_target.h" in source.read_text(encoding="utf-8"):  # It includes itself.
            yield [source]
            continue
        names = private_names(source)
        home = next((each for each in made if len(each[0]) < LARGEST_BATCH and not names & each[1]), None)
        if home is None:
            made.append(([], set()))
            home = made[-1]
        home[0].append(source)
        home[1].update(names)
    yield from (batch for batch, _ in made)


def sources_by_flags(build: Path) -> dict[Flags, list[Path]]:
    groups: dict[Flags, list[Path]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        source = Path(entry["file"]).resolve()
        if source.suffix == ".cpp" and build not in source.parents:
            words = shlex.split(entry["command"])
            groups.setdefault(tuple(words[1 : words.index("-o")]), []).append(source)
    return groups


def failure(command: list[str]) -> str:
    """What a command printed if it failed, and otherwise nothing."""
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{run.stdout}{run.stderr}{command[0]} ended with status {run.returncode}\n" if run.returncode else ""


def tidy(flags: Flags, sources: list[Path]) -> str:
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    if len(sources) == 1:
        return failure([*command, str(sources[0]), "--", *flags])
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as batch:
        batch.writelines(f'#include "{source}"\n' for source in sources)
        batch.flush()
        # One source's names may shadow another's here.
        if not failure([*command, batch.name, "--", *flags, "-Wno-shadow"]):
            return ""
    half = len(sources) // 2
    return tidy(flags, sources[:half]) + tidy(flags, sources[half:])


if __name__ == "__main__":
    groups = sources_by_flags(Path(sys.argv[1]).resolve())
    jobs = [(flags, batch) for flags, sources in groups.items() for batch in batches(sources)]
    jobs.sort(key=lambda job: -len(job[1]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = "".join(pool.map(lambda job: tidy(*job), jobs))
    sys.exit((found or None) if jobs else "tidy.py: the build has no sources")
