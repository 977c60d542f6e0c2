"""DataX and Addax: a host with a JarLoader for each plugin."""

from pathlib import Path

from wholoaded.families.datax import host, labels, layout, setup
from wholoaded.families.datax.scan_rules import DataxScanRules
from wholoaded.model.steps import Verb
from wholoaded.provision.kinds import Kind
from wholoaded.spi.family import Certainty, Family, Layout, any_is

FAMILY = Family(
    name="datax",
    title="DataX",
    rank=30,
    kinds=[
        Kind(
            name="datax",
            summary="the DataX-style host; datax@PATH runs a real home",
            version_at=host.version_at,
        )
    ],
    layouts=[
        Layout("a DataX home", "datax", Certainty.CERTAIN, any_is(layout.is_home)),
        Layout("a part of a DataX home", "datax", Certainty.LIKELY, any_is(layout.is_part_of_home)),
    ],
    looks_for="plugin",
    read=layout.read,
    setup=setup.DataxSetup,
    unit_table="plugins",
    build=setup.build,
    verbs=[Verb(name, is_question=True) for name in ("job", "job_class", "task_class")],
    cases=Path(__file__).with_name("cases"),
    host=lambda installation, options: host.DataxHost(installation.path),
    scan_rules=DataxScanRules(),
    label=labels.label,
)
