"""Greets a Python plug-in, and replies to that greeting with a hash of all the code that the plug-in can reach.

The reply is empty if the plug-in can reach code that no import statement names.
"""

from __future__ import annotations

import ast
import hashlib
import os
import re
import runpy
import sys
import sysconfig
import threading
from contextlib import suppress
from importlib.machinery import all_suffixes
from importlib.util import find_spec
from pathlib import Path

SECONDS_TO_END = 60
RUNS_UNNAMED_CODE = re.compile(
    r"exec|eval|__import__|os\.(system|popen|exec|spawn|posix_spawn).*|importlib\.(import_module|util|machinery|reload)"
    r"|(subprocess|ctypes|cffi|runpy|pkgutil|socket|jpype)(\..*)?|.*\.(load_library|cpp_extension)"
)
CHANGES_SEARCH_PATH = re.compile(r"sys\.path|site\.addsitedir")
RUNS_LATER = (ast.FunctionDef, ast.AsyncFunctionDef, ast.While, ast.For)


def greet(plugin: Path) -> set[Path]:
    """Runs the plug-in on a greeting alone. Returns the files that it read or imported."""
    used = [str(plugin)]

    def note_reading(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and arguments[1] == "r" and isinstance(arguments[0], (str, Path)):
            used.append(os.path.abspath(arguments[0]))

    requests, greeting = os.pipe()
    os.write(greeting, sys.stdin.buffer.readline())
    os.close(greeting)
    os.dup2(requests, 0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.argv = [str(plugin)]
    sys.path.insert(0, str(plugin.parent))
    sys.addaudithook(note_reading)
    # Whether the plug-in works has been asked already, and many end by an exception when their input does.
    with suppress(BaseException):
        runpy.run_path(str(plugin), run_name="__main__")
    files = [*used, *(vars(module).get("__file__") for module in list(sys.modules.values()) if module)]
    paths = {Path(file).resolve() for file in files if isinstance(file, str) and not file.endswith(".pyc")}
    return {path for path in paths if path.is_file() and path.parts[1] not in ("proc", "sys")}


def is_library(file: Path) -> bool:
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    return standard in file.parents or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def imports_in(tree: ast.AST) -> set[str]:
    """Absolute imports. A relative one stays in a package, which counts as a whole."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names


def names_in(tree: ast.AST) -> set[str]:
    return imports_in(tree) | {
        ast.unparse(node) for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))
    }


def runs_unnamed_code(tree: ast.AST) -> bool:
    later = {name for node in ast.walk(tree) if isinstance(node, RUNS_LATER) for name in names_in(node)}
    return any(map(RUNS_UNNAMED_CODE.fullmatch, names_in(tree))) or any(map(CHANGES_SEARCH_PATH.fullmatch, later))


def files_of(module: str) -> set[Path]:
    """The files of a top-level module, found without importing it. Of a library's package, only the first."""
    spec = None if module == "__main__" else find_spec(module)
    if spec is None:
        return set()
    files = {Path(spec.origin).resolve()} if spec.origin and spec.has_location else set()
    for folder in (Path(location).resolve() for location in spec.submodule_search_locations or []):
        if not is_library(folder):
            files.update(file for suffix in all_suffixes() if suffix != ".pyc" for file in folder.rglob(f"*{suffix}"))
    return files


def identity(plugin: Path) -> str:
    files = greet(plugin) - {Path(__file__).resolve()}
    # An import inside a function has not run yet, so the plug-in's own sources are searched for more.
    unread = [plugin, *files]
    while unread:
        file = unread.pop()
        if file == plugin or (file.suffix == ".py" and not is_library(file)):
            tree = ast.parse(file.read_bytes())
            if runs_unnamed_code(tree):
                return ""
            for module in {name.partition(".")[0] for name in imports_in(tree)}:
                found = files_of(module) - files
                files |= found
                unread.extend(found)
    # Libraries import each other late too. Each one's RECORD has a hash of every file that it installed.
    installed = [info for folder in sys.path for info in Path(folder).glob("*.*-info")]
    files.update(record for info in installed for record in info.glob("RECORD"))
    parts = [f"{file.name} {hashlib.sha256(file.read_bytes()).hexdigest()}" for file in files]
    return hashlib.sha256(repr(sorted([sys.version, *parts, *(info.name for info in installed)])).encode()).hexdigest()


def main() -> None:
    replies = os.dup(1)
    threading.Timer(SECONDS_TO_END, os._exit, [1]).start()
    try:
        digest = identity(Path(sys.argv[1]).resolve())
        os.write(replies, f"@lockstep ok {len(digest)}\n{digest}@end".encode())
    finally:
        os._exit(0)


main()
