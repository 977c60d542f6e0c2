"""OSGi: bundles in Felix or Equinox."""

from pathlib import Path

from wholoaded.families.osgi import labels, layout, setup
from wholoaded.families.osgi.equinox_search import EquinoxSearch
from wholoaded.families.osgi.explorer import OsgiExplorer
from wholoaded.families.osgi.felix_search import FelixSearch
from wholoaded.families.osgi.host import OsgiHost
from wholoaded.families.osgi.layout import eclipse, felix
from wholoaded.families.osgi.releases import EQUINOX, FELIX
from wholoaded.families.osgi.scan_rules import OsgiScanRules
from wholoaded.families.osgi.wiring import BUNDLE, FRAGMENT, SYSTEM_BUNDLE, BundleNode
from wholoaded.model.steps import LIFE_CYCLE_VERBS, Verb
from wholoaded.spi.family import Certainty, Family, Layout, any_is

_SEARCHES = {FELIX.name: FelixSearch, EQUINOX.name: EquinoxSearch}
_VERBS = (
    *LIFE_CYCLE_VERBS,
    Verb("resolve"),
    Verb("update", needs=("to",)),
    Verb("refresh"),
    Verb("list_resources", ("from",), ("pattern", "options"), is_question=True),
    Verb(
        "find_entries",
        ("from",),
        ("pattern", "options", "via"),
        is_question=True,
        vias=("bundle", "wiring"),
    ),
    Verb("entry_paths", ("from",), is_question=True),
)

FAMILY = Family(
    name="osgi",
    title="OSGi",
    rank=10,
    kinds=[FELIX, EQUINOX],
    layouts=[
        Layout("an Eclipse product", "equinox", Certainty.STRONG, any_is(eclipse.is_product)),
        Layout("a Felix distribution", "felix", Certainty.STRONG, any_is(felix.is_distribution)),
        Layout("a set of bundles", "felix", Certainty.POSSIBLE, layout.are_bundles),
    ],
    looks_for="bundle",
    read=layout.read,
    also_takes=layout.is_bundle,  # A WAR can be one too.
    setup=setup.OsgiSetup,
    unit_table="bundles",
    build=setup.build,
    verbs=_VERBS,
    cases=Path(__file__).with_name("cases"),
    host=lambda installation, options: OsgiHost(installation),
    nodes=dict.fromkeys((BUNDLE, FRAGMENT, SYSTEM_BUNDLE), BundleNode),
    search=lambda answer, topology, runtime: _SEARCHES[runtime.kind](answer, topology, runtime),
    scan_rules=OsgiScanRules(),
    explorer=OsgiExplorer(),
    label=labels.label,
)
