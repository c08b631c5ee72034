import json
from pathlib import Path

import pytest

from prowl import Code, Link, inputs, read_file, read_levels, read_map, v1

from worlds import WORLD, fails_with

VILLAGE = Path("config/maps/tiled/village.tmx")


def test_a_map_goes_up_with_its_tileset_and_its_places_come_back(client):
    lion = read_file("config/brains/lion.yaml")
    client.worlds.create_world(world_id=WORLD, map_files=read_map(VILLAGE), brains=[lion])
    places = {place.name: place for place in client.places(WORLD)}
    assert places["watch"].kind == v1.PLACE_KIND_ROUTE
    assert places["gate"].points[0] in places["gate"]
    assert places["gate"].points[0] not in places["camp"]


def test_references_are_followed_across_folders_and_syntaxes(tmp_path):
    (tmp_path / "maps").mkdir()
    tileset = {"firstgid": 1, "source": "..\\tiles.tsj"}
    layer = {"objects": [{"template": "../crate.tx"}, {"template": "../crate.tx"}]}
    (tmp_path / "maps/a.TMJ").write_text(json.dumps({"tilesets": [tileset], "layers": [layer]}))
    (tmp_path / "tiles.tsj").write_text("{cut short")
    (tmp_path / "crate.tx").write_text(
        '<template><tileset firstgid="1" source="b.tsx"/></template>'
    )
    with pytest.raises(FileNotFoundError, match=r"b\.tsx"):
        read_map(tmp_path / "maps/a.TMJ")
    (tmp_path / "b.tsx").write_text('<tileset><image source="never-sent.png"/></tileset>')
    names = [file.name for file in read_map(tmp_path / "maps/a.TMJ").files]
    assert (names[0], sorted(names[1:])) == ("a.TMJ", ["../b.tsx", "../crate.tx", "../tiles.tsj"])


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def test_a_worlds_maps_the_nearest_project_and_ldtks_level_files_are_gathered(tmp_path):
    world = {"maps": [{"fileName": "in/a.tmx"}], "patterns": [{"regexp": r"p(\d+)_(\d+)"}]}
    files = {
        "far.tiled-project": {},
        "game/near.tiled-project": {},
        "game/maps/all.world": world,
        "game/maps/in/a.tmx": "<map/>",
        "game/maps/p1_2.tmj": {},
        "game/maps/p1_2.png": "",
        "game/maps/other.tmx": "<map/>",
        "game/cave.ldtk": {"levels": [{"externalRelPath": "cave/0.ldtkl"}]},
        "game/cave/0.ldtkl": {},
    }
    write_all(tmp_path, files)
    names = [file.name for file in read_map(tmp_path / "game/maps/all.world").files]
    assert names == ["all.world", "../near.tiled-project", "in/a.tmx", "p1_2.tmj"]
    cave = read_map(tmp_path / "game/cave.ldtk", level="Top", warp="map=to")
    assert [file.name for file in cave.files] == ["cave.ldtk", "cave/0.ldtkl"]
    assert (cave.level, cave.warp) == ("Top", "map=to")


def test_several_maps_make_a_world_of_levels_which_a_path_crosses(client, tmp_path):
    write_all(tmp_path, {"up/a.txt": "...", "down/b.txt": "..\n#."})
    levels = {"hall": tmp_path / "up/a.txt", "cellar": tmp_path / "down/b.txt"}
    files = read_levels(levels, links=[Link("stairs", (2, 0), (0, 0, 1))])
    client.worlds.create_world(world_id=WORLD, map_files=files, clock=v1.CLOCK_STEPPED)
    path = client.find_path(WORLD, (1, 0), (1, 0, 1))
    assert path.cells == [(1, 0), (2, 0), (0, 0, 1), (1, 0, 1)]
    assert [cell.z for cell in path.cells] == [0, 0, 1, 1]

    stepper = client.stepper(WORLD)
    stepper.step([inputs.paint((1, 0, 1, 1, 1), "water"), inputs.spawn_player(9, (1, 1, 1))])
    grid = stepper.replica.grid
    assert [level.name for level in grid.levels] == ["hall", "cellar"]
    assert (grid[1, 0].name, grid[1, 0, 1].name, grid[0, 1, 1].name) == ("floor", "water", "wall")
    assert ((2, 0) in grid, (2, 0, 1) in grid, (0, 0, 2) in grid) == (True, False, False)
    assert stepper.replica.entities[9].cell == (1, 1, 1)


def test_sight(client):
    row = v1.MapFiles(files=[v1.File(name="row.txt", text=".~.#.")])
    client.worlds.create_world(world_id=WORLD, map_files=row)
    assert (client.sees(WORLD, (0, 0), (2, 0)), client.sees(WORLD, (0, 0), (4, 0))) == (True, False)
    assert client.field_of_view(WORLD, (1, 0), 9) == [(0, 0), (1, 0), (2, 0), (3, 0)]
    with fails_with(Code.INVALID_ARGUMENT):
        client.sees(WORLD, (0, 0), (9, 0))
