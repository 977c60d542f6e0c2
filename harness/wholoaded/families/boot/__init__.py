"""Spring Boot: an executable archive, asked through the launcher that it holds."""

from pathlib import Path

from wholoaded.families.boot import labels, layout, setup
from wholoaded.families.boot.advice import BootScanRules, BootSearch
from wholoaded.families.boot.host import BootHost
from wholoaded.families.boot.launchers import BOOT
from wholoaded.spi.family import Certainty, Family, Layout, any_is

FAMILY = Family(
    name="boot",
    title="Spring Boot",
    rank=40,
    kinds=[BOOT],
    layouts=[
        Layout("an executable Spring Boot jar", "boot", Certainty.CERTAIN, any_is(layout.is_jar)),
        Layout("an extracted Spring Boot jar", "boot", Certainty.LIKELY, layout.is_extracted),
    ],
    looks_for="executable Spring Boot archive",
    read=layout.read,
    also_takes=layout.has_launcher,  # A WAR can be one too.
    setup=setup.BootSetup,
    unit_table="executable",
    build=setup.build,
    cases=Path(__file__).with_name("cases"),
    host=BootHost,
    search=BootSearch,
    scan_rules=BootScanRules(),
    label=labels.label,
)
