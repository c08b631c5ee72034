"""The shell and YAML blocks, and the links."""

import re
from pathlib import Path

import pytest

from examples import PAGES, blocks, file_named_by, pages_with

# These build, install or deploy. scripts/test, tests/deploy and scripts/test-long do the same.
ELSEWHERE = re.compile(
    r"^\(?(scripts/|build/|(cp -r )?clients/|cd |cmake|docker|dotnet|helm|sudo|godot|python3? )"
)
PATH_IN_CHECKOUT = re.compile(r"(?<![\w/.-])(?:scripts|clients|docker|config|tests)/[\w/.-]+")
SERVE = re.compile(r"^((?:[A-Z_]+=.*\\\n\s*)?prowl serve.*?)(?: &)?(?: +#.*)?$", re.MULTILINE)
ARENA = "prowl world create arena --scenario lion"
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    " -keyout server.key -out server.crt && cp server.crt ca.crt"
)
# What runs until it is interrupted is, after a moment.
PRELUDE = """
briefly() { timeout --signal=INT 1 "$@" || (($? == 124)); }
prowl() { if [[ $1 == watch ]]; then briefly prowl "$@"; else command prowl "$@"; fi; }
curl() { command curl --fail "$@"; }
grpcurl() { if [[ $* == *Subscribe ]]; then briefly grpcurl "$@"; else command grpcurl "$@"; fi; }
"""


def write_named_files(desk, page):
    for text in blocks(page, "yaml"):
        if name := file_named_by(text):
            (desk.folder / name).write_text(text)


@pytest.mark.parametrize("page", pages_with("sh"))
def test_the_commands_of_a_page_succeed_in_order(desk, page):
    write_named_files(desk, page)
    desk.run(f"{CERTIFICATE}; cp config/maps/tiled/* .")
    desk.run("prowl map inspect village.tmx --png cave.png")
    (desk.folder / "MAP.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (desk.folder / "MAP.map.scen").write_text("version 1\n0 MAP.map 2 1 0 0 1 0 1\n")
    script = ""
    for text in blocks(page, "sh"):
        for path in PATH_IN_CHECKOUT.findall(text):
            assert Path(path).exists(), path
        if not ELSEWHERE.match(text):
            script += text
    if not script:
        return

    needs_arena = "arena" in re.split(r"[\s\"]", script) and "create arena" not in script
    first, *rest = SERVE.split(script)
    for command, part in [("prowl serve", first), *zip(rest[::2], rest[1::2], strict=True)]:
        desk.serve(command)
        if needs_arena:
            desk.run(f"prowl world show arena || {ARENA}")
        output = desk.run(PRELUDE + part)
        for shown in re.findall(r"^# (\{.*\})$", part, re.MULTILINE):
            assert shown in output


@pytest.mark.parametrize("page", pages_with("yaml"))
def test_each_yaml_block_is_a_file_or_a_part_that_loads(desk, page):
    desk.run("cp config/maps/arena.txt config/brains/hunter.yaml .; cp -r config/{maps,brains} ..")
    write_named_files(desk, page)
    arena = "map: arena.txt\nbrains: [hunter.yaml]\nnpcs: [{id: 1, brain: hunter, at: [3, 4]}]\n"
    for text in blocks(page, "yaml"):
        keys = set(re.findall(r"^(\w+):", text, re.MULTILINE))
        command = "prowl brain check it.yaml"
        if "keys" in keys:
            text = re.sub("PASTE-A-KEY", lambda _: desk.run("prowl key").strip(), text)
            command = "prowl token lobby 1 --keys-file it.yaml"
        elif keys & {"map", "levels", "script", "places"}:
            text = text if keys & {"map", "levels"} else arena + text
            command = "prowl sim it.yaml --ticks 5"
        elif "extends" in keys:
            assert "name" in keys
        elif "parameters" in keys and "behavior" not in keys:
            text += "name: it\nbehavior: idle\n"
        elif "behavior" not in keys:
            text = "name: it\nbehavior:\n" + re.sub(r"(?m)^", "  ", text)
        (desk.folder / "it.yaml").write_text(text)
        desk.run(command)


def test_the_glossary_names_code_that_exists():
    rows = re.findall(r"\| (`[^|]*`) \|$", Path("docs/glossary.md").read_text(), re.MULTILINE)
    named = [path for row in rows for path in re.findall("`(.*?)`", row)]
    assert named
    assert [path for path in named if not Path("server", path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{file}#{anchor}"
