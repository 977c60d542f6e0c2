"""A case as plain files, for someone who has the runtime and not wholoaded."""

import shlex
from collections.abc import Iterator

import javaproperties

from wholoaded import deployments
from wholoaded.archives.building import tree
from wholoaded.conformance.cases import Case
from wholoaded.model.deployment import Deployment
from wholoaded.model.results import CaseResult
from wholoaded.reports import words


def files(case: Case, result: CaseResult) -> dict[str, bytes]:
    """By path: what was deployed, what its steps write, the case, and README.txt."""
    table = case.on(result.runtime)
    deployment = deployments.from_setup(table, case.family)
    found = {f"files/{p}": each for p, each in deployment.files.items() if isinstance(each, bytes)}
    for number, step in enumerate((each.step for each in table.steps), 1):
        if step.content is not None:
            written = tree({step.target: step.content})
            found |= {f"step-{number}/{path}": each for path, each in written.items()}
    texts = {"case.toml": case.info.text, "README.txt": "\n".join(_readme(result, deployment))}
    if deployment.properties:
        texts["case.properties"] = javaproperties.dumps(deployment.properties, timestamp=False)
    return found | {name: text.encode() for name, text in texts.items()}


def _readme(result: CaseResult, deployment: Deployment) -> Iterator[str]:
    case, runtime = result.case, result.runtime
    yield case.title
    yield f"{case.level.capitalize()}: {case.source}".rstrip(": ")
    yield f"\nObserved on {words.runtime(runtime)}. To run it again:\n"
    yield f"    wholoaded check case.toml --on {shlex.quote(runtime.label)}"
    yield "\nOr set it up yourself:\n"
    if options := runtime.launch.jvm_options:
        yield f"- Start the JVM in files/ with: {shlex.join(options)}"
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
