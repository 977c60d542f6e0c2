"""Makes a Deployment from a user's files or from a Setup, through the family that it is for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wholoaded import registry
from wholoaded.archives import building, zips
from wholoaded.layouts import unsupported
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model import exclusions
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError
from wholoaded.model.options import Options
from wholoaded.model.setup import BaseSetup
from wholoaded.provision.jdks import Jdk
from wholoaded.spi.family import Certainty, Family, Layout


def default_runtime(paths: Sequence[Path]) -> str:
    """The runtime that these files are most likely meant for."""
    inputs = _inputs(paths)
    for layout in _layouts():
        if layout.matches(inputs):
            return layout.kind
    raise InputError("Cannot tell what these files are for.", "Name their runtime with --on.")


def from_files(
    paths: Sequence[Path], family: Family, options: Options | None = None, jdk: Jdk | None = None
) -> Deployment:
    options = options or Options()
    start = options.start
    collector = FileCollector(start, options, excluded={each: [] for each in options.exclude})
    if jdk:
        collector.jdk_properties = jdk.properties
    inputs = [given for given in _inputs(paths) if not collector.excludes(given)]
    for given in inputs:
        _require_family(given, family)
    deployment = family.read(inputs, collector) if inputs else Deployment()
    notes = tuple(dict.fromkeys(collector.notes))
    excluded = {key: tuple(dict.fromkeys(names)) for key, names in collector.excluded.items()}
    if deployment.is_empty:
        cause = f"Found no {family.looks_for} in {', '.join(map(str, paths))}."
        left_out = (exclusions.note(key, names) for key, names in excluded.items() if names)
        raise InputError(
            "\n".join((cause, *notes, *left_out)),
            "Check the path, or name the runtime that it is for with --on.",
        )
    return replace(
        deployment,
        files=collector.files,
        names=collector.names,
        notes=notes,
        unexamined=collector.unexamined,
        excluded=excluded,
        extends_jvm=collector.extends_jvm,
        start=start,
        fresh_jvm=deployment.fresh_jvm or start,
        user_files=True,
    )


def from_setup(setup: BaseSetup, family: Family) -> Deployment:
    require_own_units(family, [key for key, value in vars(setup).items() if value])
    if not isinstance(setup, family.setup):
        wanted = family.setup
        raise InputError(
            f"{family.name} cannot deploy a {type(setup).__name__}.",
            f"Give it a {wanted.__module__}.{wanted.__name__}.",
        )
    built = family.build(setup)
    files = {**built.files, **building.tree({**setup.class_path, **setup.files})}
    return replace(
        built,
        files={zips.require_inside(path): content for path, content in files.items()},
        class_path=tuple(setup.class_path),
        properties=setup.properties,
        jvm_options=tuple(setup.jvm_options),
        fresh_jvm=setup.fresh_jvm or built.fresh_jvm,
        start=setup.start,
    )


def require_own_units(family: Family, keys: Sequence[str]) -> None:
    """Refuses a setup with these keys if one of them holds the units of another family."""
    for table in (other.unit_table for other in registry.families().values()):
        if table in keys and table != family.unit_table:
            raise InputError(
                f"A deployment for {family.name} cannot hold {table}.",
                f"It takes {family.unit_table}.",
            )


def _layouts() -> list[Layout]:
    """The surest first."""
    layouts = (layout for family in registry.families().values() for layout in family.layouts)
    return sorted(layouts, key=lambda layout: layout.certainty)


def _inputs(paths: Sequence[Path]) -> list[Input]:
    inputs = []
    for path in paths:
        if not Input(path, "").exists():
            raise InputError(f"{path} does not exist, or is no file or folder.", "Check the path.")
        inputs.append(Input.given(path))
        unsupported.refuse(inputs[-1])
    return list(dict.fromkeys(inputs))


def _require_family(given: Input, family: Family) -> None:
    if family.also_takes(given):
        return
    sure = (layout for layout in _layouts() if layout.certainty <= Certainty.STRONG)
    layout = next((each for each in sure if each.matches([given])), None)
    if layout and layout not in family.layouts:
        raise InputError(
            f"{given.name} is {layout.what}, which this runtime cannot take.",
            f"Ask it by itself, with --on {layout.kind}.",
        )
