import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

pytest.register_assert_rewrite("driver", "recordings", "server", "states")

from driver import Driver  # noqa: E402
from server import Server  # noqa: E402

PREPARED = list(map(json.loads, Path(os.environ["PROWL_DRIVERS"]).read_text().splitlines()))
REQUIRED_JOBS = {"replay", "follow", "step"}


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """Leaves out the drawing tests of a library that has no render clock."""
    for item in list(items):
        prepared = item.callspec.params["driver"]
        item.user_properties.append(("client", prepared["name"]))
        if item.path.name == "draw_test.py" and "draw" not in prepared.get("jobs", ["draw"]):
            items.remove(item)


def pytest_terminal_summary(terminalreporter) -> None:
    for each in PREPARED:
        outcomes = Counter(
            outcome
            for outcome in ("passed", "failed", "error", "skipped")
            for report in terminalreporter.stats.get(outcome, [])
            if ("client", each["name"]) in report.user_properties
        )
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
        verdict = f"SKIPPED: {each['skipped']}" if "skipped" in each else counts or "nothing ran"
        terminalreporter.write_line(f"{each['name']}: {verdict}")


@pytest.fixture(scope="session", params=PREPARED, ids=lambda prepared: prepared["name"])
def driver(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Driver:
    prepared = request.param
    if "skipped" in prepared:
        pytest.skip(f"{prepared['name']}: {prepared['skipped']}")
    assert set(prepared["jobs"]) >= REQUIRED_JOBS
    return Driver(prepared["command"], prepared["transport"], tmp_path_factory.mktemp("jobs"))


@pytest.fixture
def cleanup() -> Iterator[ExitStack]:
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def server(cleanup: ExitStack, tmp_path: Path) -> Server:
    return cleanup.enter_context(Server(tmp_path))
