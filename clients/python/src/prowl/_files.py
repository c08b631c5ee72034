"""Files on disk, as the messages that upload them."""

import json
import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypedDict, Unpack
from xml.etree import ElementTree

from prowl import v1
from prowl._grid import Link, pack_link

PathLike = str | os.PathLike[str]

_TILED = (".tmx", ".tmj", ".json", ".world")
_FOLDERS_ABOVE = 4  # in which a project is looked for, after the map's own


class MapOptions(TypedDict, total=False):
    """The other fields of `v1.MapFiles`."""

    geometry: v1.Geometry | None
    collision: Iterable[str]
    links: Iterable[Link]
    level: str
    warp: str


def read_file(path: PathLike) -> v1.File:
    """Reads a brain, or any other single file."""
    return v1.File(name=Path(path).name, data=Path(path).read_bytes())


def read_map(path: PathLike, **options: Unpack[MapOptions]) -> v1.MapFiles:
    """Reads a map of any format, with the files that it refers to, and its Tiled project."""
    return _gather(Path(path).parent, [Path(path).name], options)


def read_levels(
    levels: Iterable[PathLike] | Mapping[str, PathLike], **options: Unpack[MapOptions]
) -> v1.MapFiles:
    """Reads the maps of a world of several levels, from level 0 on.

    A mapping gives each level its name. Otherwise that is the file's, without folder or ending.
    """
    named = list(levels.items()) if isinstance(levels, Mapping) else [("", each) for each in levels]
    if not named:
        raise ValueError("a world needs at least one level")
    folder = Path(named[0][1]).parent
    files = [Path(os.path.relpath(path, folder)).as_posix() for _, path in named]
    upload = _gather(folder, files, options)
    for (name, _), file in zip(named, files, strict=True):
        upload.levels.add(name=name, file=file)
    return upload


def _gather(folder: Path, maps: list[str], options: MapOptions) -> v1.MapFiles:
    files: dict[str, bytes] = {}
    wanted = maps + [project for name in maps for project in _projects_for(folder, name)]
    for name in wanted:
        if name not in files:
            files[name] = (folder / name).read_bytes()
            wanted += (_beside(name, each) for each in _references(folder / name, files[name]))
    return v1.MapFiles(
        files=[v1.File(name=name, data=data) for name, data in files.items()],
        geometry=options.get("geometry"),
        collision=options.get("collision", ()),
        links=map(pack_link, options.get("links", ())),
        level=options.get("level", ""),
        warp=options.get("warp", ""),
    )


def _beside(name: str, reference: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), reference.replace("\\", "/")))


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):  # a folder above the map may be closed to this user
        return sorted(each.name for each in folder.iterdir())
    return []


def _projects_for(folder: Path, name: str) -> list[str]:
    for above in range(_FOLDERS_ABOVE + 1 if name.lower().endswith(_TILED) else 0):
        up = "../" * above
        names = _names_in(folder / _beside(name, up))
        if found := [each for each in names if each.lower().endswith(".tiled-project")]:
            return [_beside(name, up + each) for each in found]
    return []


def _references(path: Path, data: bytes) -> list[str]:
    found: list[object] = []
    suffix = path.suffix.lower()

    def note(entry: dict[str, object]) -> dict[str, object]:
        found.append(entry.get("source" if "firstgid" in entry else "template"))
        found.append(entry.get("fileName" if suffix == ".world" else "externalRelPath"))
        if suffix == ".world" and isinstance(pattern := entry.get("regexp"), str):
            maps = (name for name in _names_in(path.parent) if name.lower().endswith(_TILED))
            found.extend(name for name in maps if re.search(pattern, name))
        return entry

    try:
        if suffix in (".tmx", ".tsx", ".tx"):
            for element in ElementTree.fromstring(data).iter():
                note(dict(element.attrib))
        elif suffix in (".tmj", ".tsj", ".tj", ".json", ".ldtk", ".world"):
            json.loads(data, object_hook=note)
    except (ElementTree.ParseError, ValueError, re.error):
        return []  # the server says what is wrong with it, and where
    # A name that starts with a colon is one of Tiled's own resources.
    return [each for each in found if isinstance(each, str) and each and each[0] != ":"]
