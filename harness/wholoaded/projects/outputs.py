"""What a project has built."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wholoaded.archives import manifests, zips
from wholoaded.model.errors import InputError
from wholoaded.projects import maven, modules, xml
from wholoaded.projects.freshness import Freshness
from wholoaded.projects.texts import saved

_ARCHIVES = (".jar", ".war", ".ear")
_BY_PRODUCT = re.compile(
    r"(\.|original-).*|.*-(plain|sources|javadoc|groovydoc|tests|test-fixtures)\.[jw]ar"
)
#: Where Maven's dependency plugin copies to, by default and by custom.
_LIBRARIES = ("target/lib", "target/libs", "target/dependency")


@dataclass(frozen=True)
class Built:
    own: tuple[Path, ...]
    #: The folder of each archive that was built, whether it is among the `own` or inside one.
    modules: Mapping[Path, Path]
    #: The same for the other modules of a build of which this project is only a part.
    neighbours: Mapping[Path, Path]
    #: Whether the own archives hold their dependencies, or those lie beside them as `libraries`.
    is_whole: bool
    libraries: tuple[Path, ...] = ()


def of(project: Path, is_application: Callable[[Path], bool]) -> Built:
    """An application holds its libraries, the other modules among them, so it stands for all."""
    archives = {each: _archive(each, is_application) for each in modules.of(project)}
    unbuilt = [each for each, archive in archives.items() if not archive and _must_build(each)]
    built = {archive: module for module, archive in archives.items() if archive}
    if not built or unbuilt:
        raise _not_built(project, unbuilt if built else [project])
    own = list(filter(is_application, built)) or list(filter(_is_shaded, built))
    if own[1:] and any(each.suffix != ".war" for each in own):
        raise _ambiguous(project, own)
    libraries: list[Path] = []
    is_whole = bool(own)
    if not own:
        own, libraries = _with_libraries(project, built)
    freshness = Freshness([*archives])
    for archive in own:
        if file := freshness.changed_since(archive, built[archive]):
            raise _out_of_date(project, archive, file)
    real = {each.resolve() for each in archives}
    others = (each for each in modules.of(modules.root_of(project.resolve())) if each not in real)
    neighbours = {jar: module for module in others for jar in _candidates(module)[:1]}
    return Built(tuple(own), built, neighbours, is_whole or bool(libraries), tuple(libraries))


def with_the_program_first(jars: Sequence[Path], project: Path) -> list[Path]:
    """The first jar of a class path counts as the application."""
    manifest_of = {each: zips.read(each, manifests.MANIFEST) or b"" for each in jars}
    programs = [x for x in jars if manifests.header(manifests.parse(manifest_of[x]), "Main-Class")]
    if programs[1:]:
        raise _ambiguous(project, programs)
    return list(dict.fromkeys((*programs, *jars)))


def is_folder_of_code(folder: Path) -> bool:
    """Whether its build file is beside the point, as in a folder of jars that a POM fetched."""
    found = modules.of(folder)
    if any(map(modules.has_sources, found)):
        return False
    skipped = {"gradle", "buildSrc"} | ({"target", "build"} if has_built(folder) else set())
    for _, folders, files in os.walk(folder):
        folders[:] = (each for each in folders if each[0] != "." and each not in skipped)
        if any(each.endswith((*_ARCHIVES, ".class")) for each in files):
            return True
    return False


def has_built(project: Path) -> bool:
    return any(map(_candidates, modules.of(project)))


def _candidates(module: Path) -> list[Path]:
    folders = (module / modules.MAVEN_OUTPUT, module / modules.GRADLE_OUTPUT)
    files = (file for folder in folders for file in sorted(folder.glob("*")) if file.is_file())
    return [it for it in files if it.suffix in _ARCHIVES and not _BY_PRODUCT.fullmatch(it.name)]


def _archive(module: Path, is_application: Callable[[Path], bool]) -> Path | None:
    candidates = _candidates(module)
    applications = list(filter(is_application, candidates)) or list(filter(_is_shaded, candidates))
    chosen = applications if applications or _is_webapp(module) else candidates
    if chosen[1:]:
        raise _ambiguous(module, chosen)
    return chosen[0] if chosen else None


def _is_shaded(jar: Path) -> bool:
    is_named_so = jar.name.endswith(("-all.jar", "-shaded.jar", "-jar-with-dependencies.jar"))
    return is_named_so or jar.with_name(f"original-{jar.name}").exists()


def _packaging(module: Path) -> str:
    return xml.read(module / maven.POM).value("packaging")


def _is_webapp(module: Path) -> bool:
    if modules.is_maven(module):
        return _packaging(module) == "war"
    return (module / "src/main/webapp/WEB-INF").is_dir()


def _must_build(module: Path) -> bool:
    return _is_webapp(module) or (modules.has_sources(module) and _packaging(module) != "pom")


def _with_libraries(project: Path, jars: dict[Path, Path]) -> tuple[list[Path], list[Path]]:
    """A module that is among the libraries of another is taken from there."""
    libraries = {jar: _libraries(module, jar) for jar, module in jars.items()}
    copies = {each.name for found in libraries.values() for each in _jars_in(found)}
    own = [jar for jar in libraries if jar.name not in copies] or list(libraries)
    programs = [jar for jar in own if libraries[jar]]
    if programs[1:]:
        raise _ambiguous(project, programs)
    own.sort(key=lambda jar: jar not in programs)
    return own, libraries[own[0]]


def _libraries(module: Path, jar: Path) -> list[Path]:
    if jar.parent.name == modules.MAVEN_OUTPUT:
        return [module / each for each in _LIBRARIES if any((module / each).glob("*.jar"))][:1]
    installed = sorted(module.glob("build/install/*/lib"))
    if installed[1:]:
        raise _ambiguous(module, installed)
    return [each for lib in installed for each in _as_started(lib) if each.name != jar.name]


def _as_started(lib: Path) -> list[Path]:
    """The jars of a distribution, in the order of the class path in its start script."""
    script = "".join(map(saved, sorted(lib.parent.glob("bin/*"))))
    return sorted(lib.glob("*.jar"), key=lambda jar: (script.find(f"/lib/{jar.name}"), jar))


def _jars_in(paths: Iterable[Path]) -> list[Path]:
    return [jar for each in paths for jar in (each.glob("*.jar") if each.is_dir() else [each])]


def _not_built(project: Path, unbuilt: Sequence[Path]) -> InputError:
    is_maven = modules.is_maven(project)
    output = modules.MAVEN_OUTPUT if is_maven else modules.GRADLE_OUTPUT
    wanted = "WAR" if all(map(_is_webapp, unbuilt)) else "jar or WAR"
    folders = ", ".join(str(each / output) for each in unbuilt)
    return InputError(
        f"The project in {project.absolute()} is not built: there is no {wanted} in {folders}.",
        f"Run `{'mvn package' if is_maven else 'gradle assemble'}` there, give --build, "
        "or give the file or the folder that you mean.",
    )


def _out_of_date(project: Path, archive: Path, file: Path) -> InputError:
    """Without `clean`, a build may leave an archive as it is, or pack the old jars too."""
    is_mavens = archive.parent.name == modules.MAVEN_OUTPUT
    return InputError(
        f"The project in {project.absolute()} is not built as it is now: "
        f"{archive} is older than {file}.",
        f"Run `{'mvn clean package' if is_mavens else 'gradle clean assemble'}` there, "
        "give --build, or give the archive's own path to examine it as it is.",
    )


def _ambiguous(folder: Path, found: Sequence[Path]) -> InputError:
    return InputError(
        f"{folder.absolute()} has built more than one thing: {', '.join(map(str, found))}.",
        "Give the one that you mean. If the others are left over, clean and build again.",
    )
