"""The files of a class, as a runtime handed them over."""

from dataclasses import dataclass

from wholoaded.model.survey import LoadResult


@dataclass(frozen=True)
class ClassFiles:
    result: LoadResult
    #: Of the class that won, and then of all its supertypes. A generated one's is empty.
    lineage: tuple[bytes, ...]
    #: Every copy in the deployment, with its source.
    copies: tuple[tuple[str, bytes], ...]
    #: Whether its module lets the code that asked use its package, and reflect on it.
    is_exported: bool
    is_open: bool
