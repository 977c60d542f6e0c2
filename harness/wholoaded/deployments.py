"""Makes a Deployment from a user's files or from a Setup, through the family that it is for."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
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
from wholoaded.model.scrubbing import one_line
from wholoaded.model.setup import BaseSetup
from wholoaded.model.versions import numbers
from wholoaded.projects import modules, outputs
from wholoaded.projects.project import Project, Source, maven_resolver
from wholoaded.provision import archives
from wholoaded.provision.jdks import Jdk
from wholoaded.provision.supplier import with_originals
from wholoaded.spi.family import Certainty, Family, Layout


def default_runtime(paths: Sequence[Source], offline: bool = False) -> str:
    """The runtime that these files are most likely meant for. A project's libraries have no say."""
    inputs = _inputs([each for path in paths for each in own_files(path)], offline)
    for layout in _layouts():
        if layout.matches(inputs):
            release = layout.release(inputs)
            return f"{layout.kind}@{release}" if release else layout.kind
    raise InputError("Cannot tell what these files are for.", "Name their runtime with --on.")


def default_runtimes(
    old_paths: Sequence[Source], new_paths: Sequence[Source], offline: bool = False
) -> tuple[str, str]:
    """The old side's for both, unless the new side has moved on to a later release of it."""
    old, new = (default_runtime(each, offline) for each in (old_paths, new_paths))
    (kind, _, release), (new_kind, _, new_release) = old.partition("@"), new.partition("@")
    has_moved_on = kind == new_kind and release and numbers(new_release) > numbers(release)
    return old, new if has_moved_on else old


def source(path: Source, offline: bool = False) -> Source:
    """A Project if it is one. A build file may also lie in a deployment or among jars."""
    if isinstance(path, Project) or not modules.is_project(path) or outputs.is_folder_of_code(path):
        return path
    if is_application(path) and not outputs.has_built(path):
        return path
    built = outputs.of(path, is_application)
    return Project(path, path.resolve(), built, maven_resolver(built, offline))


def own_files(path: Source) -> tuple[Path, ...]:
    """What a project has built itself, or else the path."""
    found = source(path)
    return found.built.own if isinstance(found, Project) else (found,)


def is_application(path: Path) -> bool:
    return _layout_of(Input.given(path), Certainty.STRONG) is not None


def from_files(
    paths: Sequence[Source], family: Family, options: Options | None = None, jdk: Jdk | None = None
) -> Deployment:
    options = options or Options()
    start = options.start
    collector = FileCollector(start, options, excluded={each: [] for each in options.exclude})
    collector.why_foreign = partial(_why_foreign, family)
    if jdk:
        collector.jdk_properties = jdk.properties
    files: list[Path] = []
    for each in (source(path, options.offline) for path in paths):
        files += _files_of(each, family, collector) if isinstance(each, Project) else [each]
    inputs = [given for given in _inputs(files, options.offline) if not collector.excludes(given)]
    for given in inputs:
        _require_family(given, family)
    deployment = family.read(inputs, collector) if inputs else Deployment()
    notes = tuple(dict.fromkeys(collector.notes))
    excluded = {key: tuple(dict.fromkeys(names)) for key, names in collector.excluded.items()}
    if deployment.is_empty:
        cause = f"Found no {family.looks_for} in {', '.join(map(str, paths))}."
        left_out = (exclusions.note(key, names) for key, names in excluded.items() if names)
        raise InputError(
            "\n".join(map(one_line, (cause, *notes, *left_out))),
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
    """A setup with an `archive` or `java` must have been through an engine's Supplier."""
    require_own_units(family, [key for key, value in vars(setup).items() if value])
    if not isinstance(setup, family.setup):
        wanted = family.setup
        raise InputError(
            f"{family.name} cannot deploy a {type(setup).__name__}.",
            f"Give it a {wanted.__module__}.{wanted.__name__}.",
        )
    built = family.build(setup)
    files = {
        **with_originals(built.files, setup),
        **building.tree({**setup.class_path, **setup.files}),
    }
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


def _files_of(project: Project, family: Family, collector: FileCollector) -> list[Path]:
    """A framework of bundles is given only those of the dependencies that are bundles."""
    name, libraries = project.folder.name, project.libraries
    taken = ", ".join(os.path.relpath(each, project.folder) for each in project.own)
    if project.built.libraries:
        folder = libraries[0] if libraries[0].is_dir() else libraries[0].parent
        taken += f", with the jars in {os.path.relpath(folder, project.folder)}"
    elif project.resolve and not project.built.is_whole:
        libraries = [x for x in libraries if _takes(family, Input.given(x))]
        taken += f", with the jars that it depends on ({len(libraries)})" if libraries else ""
    elif not project.built.is_whole:
        why = "only Gradle knows it. Give --build, or run `gradle installDist`"
        collector.unexamined[f"The class path of {name}"] = why
    collector.notes.append(f"The project {name} stands for its {taken}.")
    return [*project.own, *libraries]


def _takes(family: Family, given: Input) -> bool:
    return family.also_takes(given) or any(each.matches([given]) for each in family.layouts)


def _inputs(paths: Sequence[Path], offline: bool) -> list[Input]:
    inputs = []
    for path in (archives.local(each, offline) for each in paths):
        if not Input(path, "").exists():
            raise InputError(f"{path} does not exist, or is no file or folder.", "Check the path.")
        inputs.append(Input.given(path))
        if not _layout_of(inputs[-1], Certainty.CERTAIN):
            unsupported.refuse(inputs[-1])
    return list(dict.fromkeys(inputs))


def _layout_of(given: Input, least: Certainty) -> Layout | None:
    sure = (layout for layout in _layouts() if layout.certainty <= least)
    return next((each for each in sure if each.matches([given])), None)


def _foreign_layout(given: Input, family: Family, least: Certainty) -> Layout | None:
    layout = None if family.also_takes(given) else _layout_of(given, least)
    return None if layout in family.layouts else layout


def _why_foreign(family: Family, given: Input) -> str | None:
    layout = _foreign_layout(given, family, Certainty.CERTAIN)
    return f"it is {layout.what}, which needs --on {layout.kind}" if layout else None


def _require_family(given: Input, family: Family) -> None:
    if layout := _foreign_layout(given, family, Certainty.STRONG):
        raise InputError(
            f"{given.name} is {layout.what}, which this runtime cannot take.",
            f"Ask it by itself, with --on {layout.kind}.",
        )
