"""Findings for the plugins that PF4J refuses or cannot start."""

from collections.abc import Iterator

from wholoaded import Finding, FindingKind, Severity
from wholoaded.spi import ScanRules, Survey
from wholoaded_pf4j.deployment import Pf4jDeployment
from wholoaded_pf4j.nodes import PluginNode, RefusedNode


class Pf4jScanRules(ScanRules[Pf4jDeployment]):
    def of_deployment(self, deployment: Pf4jDeployment, survey: Survey) -> Iterator[Finding]:
        for unit in survey.units:
            name, node = unit.unit, survey.topology.nodes[unit.node]
            if isinstance(node, PluginNode) and node.start_failure:
                cause, detail = f"{name} does not start", f"It throws {node.start_failure}."
                yield _error(FindingKind.UNDEPLOYABLE, name, name, cause, detail)
            elif unit.failure and isinstance(node, RefusedNode) and node.unmet:
                for needed in node.unmet:
                    cause = _why_unmet(name, needed, survey)
                    yield _error(FindingKind.UNRESOLVED, name, needed, cause, unit.failure.message)
            elif unit.failure:
                cause = f"PF4J refuses {name}"
                yield _error(FindingKind.UNDEPLOYABLE, name, name, cause, unit.failure.message)


def _why_unmet(unit: str, needed: str, survey: Survey) -> str:
    labels = {node.label for node in survey.topology.nodes.values()}
    if f"plugin:{needed}" in labels:
        return f"{unit} needs another version of the plugin {needed}"
    if needed in survey.by_name:
        return f"PF4J refuses {needed}, which {unit} needs"
    return f"The plugin {needed} is missing"


def _error(kind: FindingKind, unit: str, name: str, cause: str, detail: str) -> Finding:
    return Finding(kind, Severity.ERROR, unit, name, cause, detail, breaking=True)
