"""PF4J keeps the contract of every runtime."""

from wholoaded import Jar
from wholoaded.pytest_plugin.contract import Contract
from wholoaded_pf4j import Pf4jPlugin, Pf4jSetup


class TestPf4j(Contract):
    kind = "pf4j"
    unit = "a"
    loader = "plugin:a"
    source = "plugins/a.jar"
    own_context = False

    @classmethod
    def one_unit(cls, content: Jar) -> Pf4jSetup:
        plugin = Pf4jPlugin(classes=content.classes, compiled=content.compiled, files=content.files)
        return Pf4jSetup(plugins={"a": plugin})
