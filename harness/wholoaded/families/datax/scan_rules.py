"""Findings for the files that abort a home's jobs."""

from collections.abc import Iterator

from wholoaded import gate
from wholoaded.diagnosis.scene import Scene
from wholoaded.families.datax.deployment import DataxDeployment
from wholoaded.model.findings import Effect, Finding, FindingKind
from wholoaded.model.problems import Cause
from wholoaded.model.survey import Survey
from wholoaded.spi.scan_rules import ScanRules


class DataxScanRules(ScanRules[DataxDeployment]):
    def of_deployment(self, deployment: DataxDeployment, survey: Survey) -> Iterator[Finding]:
        yield from super().of_deployment(deployment, survey)
        for name, abort in deployment.aborts.items():
            yield Finding(
                FindingKind.ABORTS_JOB,
                gate.severity(Effect.FAILURE),
                "host",
                name,
                f"{name} aborts jobs",
                str(abort),
                breaking=gate.breaks(Effect.FAILURE),
                advice=abort.advice,
            )

    def cause(self, finding: Finding, scene: Scene) -> Cause | None:
        is_ours = finding.kind is FindingKind.ABORTS_JOB
        return Cause(finding.cause, (finding.name,), finding.advice) if is_ours else None
