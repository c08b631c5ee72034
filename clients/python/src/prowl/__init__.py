"""The client library of Prowl, a server of grid paths and NPC brains."""

from prowl import inputs, v1
from prowl._channel import Tls
from prowl._client import AsyncClient, Client
from prowl._errors import Code, ProwlError
from prowl._files import read_file, read_levels, read_map
from prowl._follower import Area, Around, AsyncFollower, Follower
from prowl._geometry import (
    AnyCell,
    AnyPoint,
    AnyRect,
    Cell,
    LevelCell,
    LevelPoint,
    LevelRect,
    Point,
    Rect,
    cell_at,
    unpack_cell,
    unpack_cells,
)
from prowl._grid import Edge, Grid, Level, Link, Terrain
from prowl._ground import Place
from prowl._paths import FoundPath, Goal, Query, path_query
from prowl._replica import Changes, Entity, Move, Replica
from prowl._stepper import AsyncStepper, Stepper
from prowl._stream import AsyncStream, Stream

__all__ = [
    "AnyCell",
    "AnyPoint",
    "AnyRect",
    "Area",
    "Around",
    "AsyncClient",
    "AsyncFollower",
    "AsyncStepper",
    "AsyncStream",
    "Cell",
    "Changes",
    "Client",
    "Code",
    "Edge",
    "Entity",
    "Follower",
    "FoundPath",
    "Goal",
    "Grid",
    "Level",
    "LevelCell",
    "LevelPoint",
    "LevelRect",
    "Link",
    "Move",
    "Place",
    "Point",
    "ProwlError",
    "Query",
    "Rect",
    "Replica",
    "Stepper",
    "Stream",
    "Terrain",
    "Tls",
    "cell_at",
    "inputs",
    "path_query",
    "read_file",
    "read_levels",
    "read_map",
    "unpack_cell",
    "unpack_cells",
    "v1",
]
