"""The public Setup, which any shipped family takes."""

from dataclasses import dataclass

from wholoaded.families.boot.setup import BootSetup, Executable
from wholoaded.families.datax.setup import DataxSetup, Plugin
from wholoaded.families.jvm.setup import JvmSetup, Loader
from wholoaded.families.karaf.setup import KarafSetup
from wholoaded.families.osgi.setup import Bundle
from wholoaded.families.tomcat.setup import TomcatSetup, Webapp

__all__ = ["Bundle", "Executable", "Loader", "Plugin", "Setup", "Webapp"]


@dataclass(frozen=True, kw_only=True)
class Setup(KarafSetup, TomcatSetup, DataxSetup, BootSetup, JvmSetup):
    """Everything that one deployment holds. Its fields are the keys of a case."""
