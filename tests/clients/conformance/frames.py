"""Frames as the gateway's JSON, and other forms in which a server may send them."""

import base64
import json

from google.protobuf import json_format
from google.protobuf.message import Message

from prowl.v1 import frame_pb2

from driver import Json

FUTURE_EVENT = 999
# The fields 1000 to 1003: a varint, 64 bits, three bytes and 32 bits.
FUTURE_BYTES = bytes.fromhex("c03e 9601  c93e 0102030405060708  d23e 03 08ff01  dd3e 01020304")
FUTURE_JSON = {"future": {"tick": "x", "list": [1.5, None, {"more": True}]}, "futureFlag": True}

LISTS = (
    "edits",
    "left",
    "outOfArea",
    "entered",
    "decisions",
    "updated",
    "stopped",
    "events",
    "acts",
)


def parse(frame: Json) -> frame_pb2.Frame:
    return json_format.ParseDict(frame, frame_pb2.Frame())


def encode(frame: Json) -> Json:
    return _both(frame, parse(frame))


def encode_from_the_future(frame: Json) -> Json:
    """With unknown fields in each of its messages, and an event of an unknown kind."""
    message = parse(frame)
    message.events.add(id=1, kind=FUTURE_EVENT, name="chant")
    _add_future_bytes(message)
    event = {"id": "1", "kind": "EVENT_KIND_FROM_THE_FUTURE", "name": "chant"}
    return _both(_add_future_json(frame | {"events": [*frame.get("events", []), event]}), message)


def halves(frame: Json) -> list[Json]:
    """The same frame in two parts, each with half of every list."""
    first, second = frame | {"more": True}, dict(frame)
    _halve(first, second, LISTS)
    second.pop("labels", None)
    if "moves" in frame:
        first["moves"], second["moves"] = dict(frame["moves"]), {}
        _halve(first["moves"], second["moves"], tuple(frame["moves"]))
    if "grid" in frame:
        head, tail = frame["grid"] | {"cells": base64.b64decode(frame["grid"]["cells"])}, {}
        _halve(head, tail, ("cells", "edges", "links"))
        for part, grid in ((first, head), (second, tail)):
            part["grid"] = grid | {"cells": base64.b64encode(grid["cells"]).decode()}
    return [first, second]


def _halve(first: Json, second: Json, names: tuple[str, ...]) -> None:
    for name in first.keys() & names:
        middle = len(first[name]) // 2
        first[name], second[name] = first[name][:middle], first[name][middle:]


def _both(frame: Json, message: Message) -> Json:
    binary = base64.b64encode(message.SerializeToString()).decode()
    return {"json": json.dumps(frame, ensure_ascii=False), "binary": binary}


def _add_future_bytes(message: Message) -> None:
    for field, value in message.ListFields():
        if field.message_type is None:
            continue
        if field.message_type.GetOptions().map_entry:
            value = value.values()
        for inner in [value] if isinstance(value, Message) else value:
            _add_future_bytes(inner)
    message.MergeFromString(FUTURE_BYTES)


def _add_future_json(value: object, is_map: bool = False) -> object:
    if isinstance(value, list):
        return [_add_future_json(each) for each in value]
    if not isinstance(value, dict):
        return value
    inner = {name: _add_future_json(each, name == "labels") for name, each in value.items()}
    return inner if is_map else FUTURE_JSON | inner
