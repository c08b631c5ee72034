"""The drawn examples in the docs of paths and maps."""

import json
import re

import pytest

from prowl import Client, unpack_cells, v1

from examples import blocks

DRAWINGS = [
    part
    for page in ("docs/paths.md", "docs/reference/paths.md")
    for text in blocks(page, "")
    for part in text.split("\n\n")
]


def columns(drawing):
    """The map, with its letters as floor, and the text beside it."""
    lines = [re.fullmatch(r"(\S*) *(.*)", line).groups() for line in drawing.splitlines()]
    return "\n".join(row for row, _ in lines if row), [text for _, text in lines if text]


def cell_of(letter, rows):
    above = rows[: rows.index(letter)].split("\n")
    return f"{len(above[-1])},{len(above) - 1}"


def listed(cells):
    return " ".join(f"({x},{y})" for x, y in cells)


@pytest.mark.parametrize("drawing", [each for each in DRAWINGS if re.match(r"\S+ +--", each)])
def test_a_path_is_as_shown(desk, drawing):
    rows, beside = columns(drawing)
    (desk.folder / "map.txt").write_text(re.sub("[A-Z]", ".", rows))
    for flags, shown in zip(beside[::2], beside[1::2], strict=True):
        flags += "" if "--diagonal" in flags else " --diagonal never"
        flags += "" if "--from" in flags else f" --from {cell_of('S', rows)}"
        flags += "" if re.search("--to|--flee", flags) else f" --to {cell_of('G', rows)}"
        path = json.loads(desk.run(f"prowl path map.txt --json {flags}"))
        told = path["status"] + (f" ({path['reason']})" if "reason" in path else "")
        told += f", goal {path['goal']}" if "goal" in path else ""
        told += f", cost {path['cost']:g}" if ", cost" in shown else ""
        told += f", ends at {listed(path['cells'][-1:])}" if "ends at" in shown else ""
        told += f": {listed(path['cells'])}" if ":" in shown else ""
        assert told == shown


def test_areas_and_sight_are_as_shown(desk):
    def ask(marker, **query):
        rows, beside = columns(next(each for each in DRAWINGS if marker in each))
        file = v1.File(name="a.txt", text=re.sub("[A-Z]", ".", rows))
        source = v1.MapFiles(files=[file], geometry={"diagonal": v1.DIAGONAL_RULE_NEVER})
        client.worlds.create_world(world_id=marker, map_files=source)
        return client.paths.query_grid(world_id=marker, queries=[query]).results[0], beside

    desk.serve()
    with Client(desk.address) as client:
        result, beside = ask("max_cost 4", reachable={"start": {}, "max_cost": 4})
        costs = zip(unpack_cells(result.reachable.cells), result.reachable.costs, strict=True)
        assert ", ".join(f"{listed([cell])} {cost:g}" for cell, cost in costs) == beside[1]

        result, beside = ask("costs", field={"goals": [{"cell": {"x": 2}}]})
        costs = [f"{cost:g}".replace("inf", "-") for cost in result.field.costs]
        assert costs == re.findall(r"[\d-]", " ".join(beside))

        result, beside = ask("cell (0,1)", nearest_open={"cell": {"y": 1}})
        assert beside[0].endswith(
            listed([(result.nearest_open.cell.x, result.nearest_open.cell.y)])
        )

        result, beside = ask("range 4   ", field_of_view={"from": {}, "range": 4})
        seen = [(x, y) for y, row in enumerate(beside) for x, c in enumerate(row[-5:]) if c == "*"]
        assert unpack_cells(result.field_of_view) == seen


def test_each_drawn_map_loads(desk):
    drawn = blocks("docs/reference/maps.md", "")
    for text, (name, blocked) in zip(
        drawn, [("a.txt", 4), ("a.map", 2), ("a.csv", 3)], strict=True
    ):
        (desk.folder / name).write_text(text)
        assert json.loads(desk.run(f"prowl map inspect {name} --json"))["blocked_cells"] == blocked
