"""A case as plain files, for someone who has the runtime and not wholoaded."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import javaproperties
import tomli_w

from wholoaded import deployments
from wholoaded.archives.building import tree
from wholoaded.conformance.cases import Case
from wholoaded.engine.engine import Engine
from wholoaded.model.deployment import Deployment
from wholoaded.model.results import CaseResult
from wholoaded.reports import words
from wholoaded.system import command_line


def files(case: Case, result: CaseResult, engine: Engine) -> dict[str, bytes]:
    """By path: what was deployed, what its steps write, the case, its inputs and README.txt."""
    supplier = engine.supplier(case.folder)
    table = supplier.supply(case.on(result.runtime))
    deployment = deployments.from_setup(table, case.family)
    found = {f"files/{p}": each for p, each in deployment.files.items() if isinstance(each, bytes)}
    for number, step in enumerate((each.step for each in table.steps), 1):
        if step.content is not None:
            written = tree({step.target: step.content})
            found |= {f"step-{number}/{path}": each for path, each in written.items()}
    texts = {"case.toml": case.info.text, "README.txt": "\n".join(_readme(result, deployment))}
    if supplier.inputs:
        moved = {}
        for number, (written_as, (name, content)) in enumerate(supplier.inputs.items(), 1):
            moved[written_as] = f"inputs/{number}/{name}"
            found[moved[written_as]] = content
        texts["case.toml"] = _rewritten(case.info.text.replace("{ee}", result.runtime.ee), moved)
    if deployment.properties:
        texts["case.properties"] = javaproperties.dumps(deployment.properties, timestamp=False)
    return found | {name: text.encode() for name, text in texts.items()}


def _rewritten(text: str, moved: Mapping[str, str]) -> str:
    """The case with new paths for its inputs. The original follows it, for its comments."""

    def rewrite(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: rewrite(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [rewrite(each, key) for each in value]
        return moved.get(value, value) if key in ("archive", "java") else value

    original = "".join(f"# {line}".rstrip() + "\n" for line in text.split("\n"))
    case = tomli_w.dumps(rewrite(tomllib.loads(text)), multiline_strings=True)
    return f"{case}\n# As it was written:\n#\n{original}"


def _readme(result: CaseResult, deployment: Deployment) -> Iterator[str]:
    case, runtime = result.case, result.runtime
    yield case.title
    yield f"{case.level.capitalize()}: {case.source}".rstrip(": ")
    yield f"\nObserved on {words.runtime(runtime)}. To run it again:\n"
    yield f"    wholoaded check case.toml --on {command_line([runtime.label])}"
    yield "\nOr set it up yourself:\n"
    if options := runtime.launch.jvm_options:
        yield f"- Start the JVM in files/ with: {command_line(options)}"
    yield from (f"- Put files/{each} on the class path." for each in deployment.class_path)
    yield from (f"- {line}" for line in deployment.instructions())
    if "${wholoaded.files}" in case.text:
        yield "- Set the system property wholoaded.files to the path of files/."
    yield "\nThen:"
    for number, step in enumerate(result.steps, 1):
        written = f" (the content is in step-{number}/)" if step.step.startswith("write ") else ""
        yield f"\n{number}. {step.step}{written}"
        if step.expected:
            yield f"   expected: {step.expected}"
        mark = "  <-- differs" if step.is_unexpected else ""
        yield f"   observed: {step.observed}{mark}"
        errors = (each.error for each in step.observations)
        yield from (f"             {error.message}" for error in errors if error and error.message)
    yield ""
