"""What the loader of an executable jar is called in a recording."""

from wholoaded.model.recording import Label, Loader, Recording

_LAUNCHERS = (
    "org.springframework.boot.loader.launch.LaunchedClassLoader",
    "org.springframework.boot.loader.LaunchedURLClassLoader",
)


def label(loader: Loader, recording: Recording) -> Label | None:
    return Label("boot") if any(each in _LAUNCHERS for each in loader.types) else None
