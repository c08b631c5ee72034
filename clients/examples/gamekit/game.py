"""What every game does with its world: it queues inputs, steps, and hands the events to rules."""

from abc import ABC, abstractmethod
from pathlib import Path

from prowl import Client, read_file, v1


def read_brains(folder: Path) -> list[v1.File]:
    return [read_file(path) for path in sorted(folder.glob("*.yaml"))]


class Game(ABC):
    """A stepped world, and the story of what happens in it. A subclass has the rules."""

    def __init__(self, prowl: Client, world: v1.CreateWorldRequest) -> None:
        """Creates the world, which must state its `tick_rate`."""
        world.clock = v1.CLOCK_STEPPED
        warnings = prowl.worlds.create_world(world).warnings
        self.prowl, self.world, self.tick_rate = prowl, world.world_id, world.tick_rate
        self.news = [f"warning: {warning}" for warning in warnings]
        self.ending = ""
        """Empty while the game goes on."""
        self.unsent: list[v1.Input] = []
        self._stepper = prowl.stepper(self.world)
        self.replica = self._stepper.replica

    @abstractmethod
    def before_tick(self) -> None:
        """Carries out what the players wish, and whatever else is due."""

    @abstractmethod
    def after_tick(self) -> None:
        """Applies the rules to `replica.changes`."""

    def tick(self) -> None:
        """Runs one tick. An input that Prowl refuses is a bug in the rules, so it raises."""
        self.before_tick()
        sent, self.unsent = self.unsent, []
        if refused := self._stepper.step(sent).rejections:
            raise RuntimeError(f"{sent[refused[0].index]} was refused: {refused[0].error.message}")
        for event in self.replica.changes.events:
            if event.kind == v1.EVENT_KIND_BRAIN_FAULT:
                self.tell(f"warning: the brain of {event.id} ran into a limit: {event.name}")
        self.after_tick()

    def send(self, *inputs: v1.Input) -> None:
        """They apply just before the next tick, so the replica does not show them until then."""
        self.unsent += inputs

    def tell(self, line: str) -> None:
        self.news.append(f"{self.replica.tick / self.tick_rate:5.1f}s  {line}")

    def end(self, ending: str) -> None:
        """Only the first ending counts."""
        if not self.ending:
            self.ending = ending
            self.tell(ending)
