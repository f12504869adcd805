#!/usr/bin/env python3
"""Checks that includes point one way, that each library stays in its own folders, that only the rules ask
which model a scene has, and that no write goes round the guard.

Usage: includes.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder includes only itself and those before it.
ORDER = ["core/include", "core/platform", "core/geometry", "core/scene", "core/sim", "core/rules", "core/run",
         "core/judge", "core/lab", "core/io", "core/library", "assets", "core/sources", "core/search", "core/formats",
         "editor/document", "editor/debugger", "editor/checking", "editor/files", "editor/view", "editor/tools",
         "editor/lab", "editor/widgets", "editor/panels", "editor/shell",
         "app/platform", "app/gl", "app/window", "app/platform/web", "app/commands", "app"]

LIBRARIES: dict[str, tuple[str, ...]] = {
    r"imgui|imstb": ("editor/widgets/", "editor/panels/", "editor/shell/", "app/"),
    r"GLFW/|glad/|GL/|KHR/": ("app/",),
    r"pugi|zlib|zstd": ("core/formats/",),
    r"lua|lauxlib": ("core/sources/script/",),
    r"asio": ("core/sources/link/connection.cpp",),
    r"stb": ("core/formats/", "editor/"),
    r"fontconfig/": ("app/platform/",),
    r"CLI/": ("app/",),
    r"sys/|unistd|spawn|fcntl|csignal|windows\.h|shellapi": ("core/platform/", "core/search/platform/", "app/platform/"),
    r"cereal/": ("core/search/",),
    r"gtest/|gmock/|benchmark/": (),
}

# Only a ruleset knows which model it is.
MODEL_TEST = re.compile(r"[=!]= Model::|case Model::")

# A file that a user named is written by write_user_file. These write the program's own files, or are the guard.
BARE_WRITE = re.compile(r"\bwrite_file\(|\bofstream\b")
BARE_WRITERS = ("core/platform/", "core/formats/write_guard.", "editor/files/autosave", "editor/files/import_choices.",
                "editor/files/preferences.", "editor/shell/links.", "app/window/report.", "app/platform/web/stored_files.")

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def rank(path: str) -> int | None:
    folders = [folder for folder in ORDER if path.startswith(folder + "/")]
    return ORDER.index(max(folders, key=len)) if folders else None


def complaint(path: str, quoted: bool, name: str) -> str | None:
    """What is wrong with one include, or None."""
    if path.startswith("core/include/") and (quoted or not re.fullmatch(r"shadowbox/\w+\.hpp|[a-z_]+", name)):
        return "a public header includes only the other public headers and the standard library"
    for pattern, folders in LIBRARIES.items():
        if re.match(pattern, name) and not path.startswith(folders):
            return f"this library belongs only in {' and '.join(folders) or 'tests/'}"
    included, own = rank(name), rank(path) or 0
    if quoted or included is not None or name.startswith("tests/"):
        if included is None or ".." in name:
            return "a private header is named by its path from the top, and is not a test's"
        if included > own:
            return f"{ORDER[included]} comes after {ORDER[own]}"
    return None


def complaints(root: Path) -> Iterator[str]:
    for top in sorted({folder.split("/")[0] for folder in ORDER}):
        for file in sorted((root / top).rglob("*.[ch]pp")):
            path = file.relative_to(root).as_posix()
            if rank(path) is None:
                yield f"{path}: its folder has no place in the order in {Path(__file__).name}"
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                found = INCLUDE.match(line)
                if found and (reason := complaint(path, found[1] == '"', found[2])):
                    yield f"{path}:{number}: {found[2]}: {reason}"
                if MODEL_TEST.search(line) and not path.startswith(("core/rules/", "core/scene/script_code", "core/scene/models")):
                    yield f"{path}:{number}: ask the model's Ruleset what it does, not which model it is"
                if BARE_WRITE.search(line) and not path.startswith(BARE_WRITERS):
                    yield f"{path}:{number}: write a user's file with write_user_file, which guards it"


if __name__ == "__main__":
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]
    sys.exit("\n".join(complaints(root)) or 0)
