"""The public Setup, which any shipped family takes."""

from dataclasses import dataclass

from wholoaded.families.datax.setup import DataxSetup, Plugin
from wholoaded.families.jvm.setup import JvmSetup, Loader
from wholoaded.families.osgi.setup import Bundle, OsgiSetup
from wholoaded.families.tomcat.setup import TomcatSetup, Webapp

__all__ = ["Bundle", "Loader", "Plugin", "Setup", "Webapp"]


@dataclass(frozen=True, kw_only=True)
class Setup(OsgiSetup, TomcatSetup, DataxSetup, JvmSetup):
    """Everything that one deployment holds. Its fields are the keys of a case."""
