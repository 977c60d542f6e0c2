"""The JDK's own loaders, and URLClassLoaders below them."""

from pathlib import Path

from wholoaded.families.jvm import layout, setup
from wholoaded.families.jvm.host import JvmHost
from wholoaded.model.steps import Verb
from wholoaded.provision.kinds import Kind
from wholoaded.spi.family import Certainty, Family, Layout

FAMILY = Family(
    name="jvm",
    title="JVM",
    rank=1000,  # Last, since it takes any files that no other family knows.
    kinds=[Kind(name="jvm", summary="plain JDK loaders")],
    layouts=[Layout("a class path", "jvm", Certainty.POSSIBLE, lambda inputs: True)],
    looks_for="jar or class",
    read=layout.read,
    setup=setup.JvmSetup,
    unit_table="loaders",
    build=setup.build,
    verbs=[Verb("close")],
    cases=Path(__file__).with_name("cases"),
    host=lambda installation, options: JvmHost(installation),
)
