"""The Python examples are run. Those in C++ and TypeScript are compiled against their libraries."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from prowl import Client, inputs, v1

from examples import RECIPES, blocks, pages_with


class DrawnError(Exception):
    """Ends a loop that would follow a world for ever."""


def draw(*_):
    raise DrawnError


@pytest.mark.parametrize("page", [page for page in pages_with("python") if page != RECIPES])
def test_python_runs(desk, page):
    desk.serve()
    with Client(desk.address) as client:
        cave = v1.MapFiles(files=[v1.File(name="cave.txt", text=".....\n.###.\n.....")])
        player = inputs.spawn_player(100, (4, 0)).spawn
        client.worlds.create_world(world_id="cave", map_files=cave, spawns=[player], paused=True)
        desk.run("touch ca.crt")
        names = {"draw": draw, "walk": list, "log_in": str, "entity_id": 1, "secret": "s" * 32}
        for text in blocks(page, "python"):
            code = desk.localized(text).replace('"ca.crt"', f'"{desk.folder}/ca.crt"')
            names["client"] = client
            if "draw(" in text:
                with pytest.raises(DrawnError):
                    exec(code, names)
            else:
                exec(code, names)


def test_cpp_compiles():
    source = """
        #include <prowl/prowl.h>
        void draw(std::uint64_t, prowl::Cell, const std::string&);
        void walk(const std::vector<prowl::Cell>&);
        void render(const prowl::Replica&);
        extern prowl::Client client;
        extern std::string key, pem;
        extern std::vector<prowl::v1::PathQuery> queries;
    """
    texts = [text for page in pages_with("cpp") for text in blocks(page, "cpp")]
    assert texts
    for number, text in enumerate(texts):
        source += f"prowl::Status example{number}() {{\n{text}return {{}};\n}}\n"
    compiler = [
        "g++",
        "-std=c++20",
        "-fsyntax-only",
        "-I",
        os.environ["PROWL_INCLUDE"],
        "-xc++",
        "-",
    ]
    subprocess.run(compiler, input=source, text=True, check=True)


def test_typescript_compiles():
    source = """
        import { Client, ConnectError, Motion, Replica } from "@prowl/client";
        import { inputs, readFile, readMap } from "@prowl/client";
        declare const client: Client, key: string, ca: string, logIn: () => Promise<string>;
        declare const motion: Motion;
        declare const queries: Parameters<Client["findPaths"]>[1];
        declare const requests: Parameters<Client["frames"]["drive"]>[0];
        type Any = (...values: unknown[]) => unknown;
        declare const draw: Any, walk: Any, render: Any;
    """
    for page in pages_with("ts", "js"):
        for text in blocks(page, "ts", "js"):
            source += "{\n" + text.replace('import { Client } from "@prowl/client";', "") + "}\n"
    with tempfile.TemporaryDirectory(dir="clients/node_modules") as folder:
        file = Path(folder, "examples.mts")
        file.write_text(source)
        flags = [
            "--noEmit",
            "--strict",
            "--skipLibCheck",
            "--module",
            "nodenext",
            "--target",
            "es2022",
        ]
        subprocess.run(["clients/node_modules/.bin/tsc", *flags, file], check=True)
