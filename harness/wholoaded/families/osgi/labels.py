"""What a framework's loaders are called in a recording."""

from wholoaded.model.recording import Label, Loader, Recording

_FRAMEWORKS = ("org.apache.felix.framework.Felix", "org.eclipse.osgi.launch.Equinox")


def label(loader: Loader, recording: Recording) -> Label | None:
    if "bundle" in loader.facts:
        return Label(f"bundle:{loader.facts['bundle']}@{loader.facts.get('version', '0.0.0')}")
    if any(recording.defines(loader.id, each) for each in _FRAMEWORKS):
        return Label("framework")
    return None
