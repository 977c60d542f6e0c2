"""The seam between the harness and one JVM."""

from pathlib import Path
from typing import Protocol


class Channel(Protocol):
    """A running JVM with the probe in it. It carries text, and knows nothing of what that says."""

    def share(self, folder: Path) -> None:
        """Makes a deployment's folder visible to the JVM under the same path, until the next."""

    def send(self, request: str, timeout: float) -> bytes:
        """The probe's reply. Raises TimeoutError, or RunError if the JVM has ended."""

    def log(self) -> str:
        """What the JVM has printed."""

    def dump_threads(self) -> bool:
        """Has the JVM print its threads to the log, if it is up."""

    def close(self) -> None:
        """Ends the JVM, at once unless it has an agent. Safe from any thread, and repeatedly."""
