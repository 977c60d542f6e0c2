"""A start or a request that was seen to fail. An error behind it gives the cause."""

from wholoaded.model.findings import FindingKind
from wholoaded.rules.common import versions
from wholoaded.rules.rule import Rule

_IN_ITS_LOG = "Mend any other error first. If it still fails, look at the application's own log."

START_FAILED = Rule(
    FindingKind.START_FAILED,
    "The application does not start",
    "A webapp, servlet, bundle, component or program was seen not to start. The finding is "
    "named after the class that failed, if one did.",
    _IN_ITS_LOG,
    causes=(versions.of_a_supertype,),
)
REQUEST_FAILED = Rule(
    FindingKind.REQUEST_FAILED,
    "A request fails",
    "The started application did not answer a --get as expected.",
    f"Check the path. {_IN_ITS_LOG}",
    causes=(versions.of_a_supertype,),
)
