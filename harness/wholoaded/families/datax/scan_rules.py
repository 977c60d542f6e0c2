"""Findings for the files that abort a home's jobs."""

from collections.abc import Iterator

from wholoaded.diagnosis.scene import Scene
from wholoaded.families.datax.deployment import DataxDeployment
from wholoaded.model.findings import Finding, FindingKind, Severity
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey
from wholoaded.rules.rule import as_it_says
from wholoaded.spi.scan_rules import ScanRules


class DataxScanRules(ScanRules[DataxDeployment]):
    def of_deployment(self, deployment: DataxDeployment, survey: Survey) -> Iterator[Finding]:
        yield from super().of_deployment(deployment, survey)
        for name, reason in deployment.aborts.items():
            cause = f"{name} aborts jobs"
            yield Finding(
                FindingKind.ABORTS_JOB, Severity.ERROR, "host", name, cause, reason, breaking=True
            )

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        is_ours = finding.kind is FindingKind.ABORTS_JOB
        return as_it_says(finding, finding.name) if is_ours else None
