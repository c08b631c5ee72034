"""Brings the package's generated files up to date. generate.sh gives it proto/ on stdin."""

import argparse
import sys
import uuid
from collections.abc import Iterable
from pathlib import Path

from csharp import sources
from google.protobuf.descriptor_pb2 import FileDescriptorSet

PACKAGE = Path(__file__).parent.parent
GENERATED = Path("Runtime/Core/Generated")


def is_imported(path: Path) -> bool:
    """Whether Unity sees a file. It ignores any that has no .meta file in a package from git."""
    return not any(part.startswith(".") or part.endswith("~") for part in path.parts)


def metas(files: Iterable[Path]) -> dict[Path, str]:
    """A scene refers to a script by its GUID, so one that exists is kept. Move it with its file."""
    assets = {file for file in files if is_imported(file)}
    folders = {folder for asset in assets for folder in asset.parents if folder.name}
    wanted = {}
    for asset in assets | folders:
        meta = asset.with_name(f"{asset.name}.meta")
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"com.prowl-npc.client/{asset.as_posix()}").hex
        text = f"fileFormatVersion: 2\nguid: {guid}\n" + "folderAsset: yes\n" * (asset in folders)
        wanted[meta] = read(meta) or text
    return wanted


def read(path: Path) -> str | None:
    return (PACKAGE / path).read_text("utf-8") if (PACKAGE / path).exists() else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="generate.sh")
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    is_check = parser.parse_args().check
    protos = FileDescriptorSet.FromString(sys.stdin.buffer.read()).file
    if not protos:
        sys.exit("error: protoc described no file")

    present = {path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.is_file()}
    owned = {path for path in present if path.suffix == ".meta" or GENERATED in path.parents}
    wanted = {GENERATED / name: text for name, text in sources(protos).items()}
    wanted |= metas([*wanted, *(present - owned)])
    stale = sorted(path for path in owned | wanted.keys() if read(path) != wanted.get(path))
    if is_check and stale:
        names = ", ".join(map(str, stale))
        sys.exit(f"error: run clients/unity/Tools~/generate.sh; these are out of date: {names}")
    for path in stale:
        if path in wanted:
            (PACKAGE / path).parent.mkdir(parents=True, exist_ok=True)
            (PACKAGE / path).write_text(wanted[path], "utf-8")
        else:
            (PACKAGE / path).unlink()


if __name__ == "__main__":
    main()
