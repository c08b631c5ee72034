from enum import IntEnum
from typing import Self

from prowl import v1


class Code(IntEnum):
    """The kind of an error. The numbers are gRPC's canonical codes."""

    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    DATA_LOSS = 15
    UNAUTHENTICATED = 16


class ProwlError(Exception):
    """Why a call failed, or one item of a batch."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code.name.lower()}: {self.message}"

    @classmethod
    def from_message(cls, error: v1.Error) -> Self:
        """Makes one from an item of a batch, such as a rejection's `error`."""
        return cls(Code(error.code), error.message)
