"""It reads as a scan does."""

from wholoaded.reports.terminal.scan import lines

__all__ = ["lines"]
