import random
from collections.abc import Callable, Iterator

from prowl._errors import Code, ProwlError

OnRetry = Callable[[ProwlError], object]

# Prowl itself gives only the first. gRPC gives the others for a connection that broke or stalled.
INTERRUPTIONS = {
    Code.UNAVAILABLE,
    Code.DEADLINE_EXCEEDED,
    Code.CANCELLED,
    Code.INTERNAL,
    Code.UNKNOWN,
}

_chance = random.SystemRandom()  # leaves the game's own seeded stream alone


def delays() -> Iterator[float]:
    """Seconds to wait between attempts. Chance spreads out clients that lost a server together."""
    ceiling = 0.05
    while True:
        yield _chance.uniform(ceiling / 2, ceiling)
        ceiling = min(2 * ceiling, 2)
