"""Plain jars and class folders, on the class path in the order given."""

from collections.abc import Sequence

from wholoaded.families.jvm.deployment import JvmDeployment
from wholoaded.layouts import classpath, unsupported
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input


def read(inputs: Sequence[Input], collector: FileCollector) -> JvmDeployment:
    entries, has_code = [], False
    for given in inputs:
        jars = list(unsupported.among(given.jars(), collector))
        has_classes = given.is_dir() and any(given.path.rglob("*.class"))
        has_code = has_code or has_classes or bool(jars)
        if given.is_dir() and given not in jars and (has_classes or not any(given.jars())):
            entries.append(given)
        entries += jars
    if not has_code:
        return JvmDeployment()
    # The JVM follows a link before it reads a Class-Path header.
    real = (Input(each.path.resolve(), each.name) if each.exists() else each for each in entries)
    class_path = dict.fromkeys(classpath.add(each, collector) for each in real)
    return JvmDeployment(class_path=tuple(class_path))
