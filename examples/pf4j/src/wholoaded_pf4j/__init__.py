"""PF4J for wholoaded: plugins, each with a PluginClassLoader below the application's loader."""

from pathlib import Path

from wholoaded.spi import BROKEN, Certainty, Family, Layout
from wholoaded_pf4j import layout, setup
from wholoaded_pf4j.host import Pf4jHost
from wholoaded_pf4j.nodes import PLUGIN, PluginNode, RefusedNode
from wholoaded_pf4j.releases import PF4J
from wholoaded_pf4j.scan_rules import Pf4jScanRules
from wholoaded_pf4j.search import Pf4jSearch
from wholoaded_pf4j.setup import Pf4jPlugin, Pf4jSetup

__all__ = ["FAMILY", "Pf4jPlugin", "Pf4jSetup"]

FAMILY = Family(
    name="pf4j",
    title="PF4J",
    kinds=[PF4J],
    layouts=[Layout("a set of PF4J plugins", "pf4j", Certainty.LIKELY, layout.has_plugins)],
    looks_for="PF4J plugin",
    read=layout.read,
    setup=Pf4jSetup,
    unit_table="plugins",
    build=setup.build,
    cases=Path(__file__).with_name("cases"),
    host=Pf4jHost,
    nodes={PLUGIN: PluginNode, BROKEN: RefusedNode},
    search=Pf4jSearch,
    scan_rules=Pf4jScanRules(),
)
