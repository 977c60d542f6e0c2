"""All that a family of runtimes is written with. docs/families.md walks through one.

A family is a `Family` under the entry point `wholoaded.runtimes`.
"""

from wholoaded.archives.building import tree
from wholoaded.archives.manifests import parse as parse_manifest
from wholoaded.archives.zips import read as read_entry
from wholoaded.explain.search import Loss, Place, Search
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.inputs import Input
from wholoaded.model.deployment import Deployment
from wholoaded.model.setup import BaseSetup
from wholoaded.model.steps import Verb
from wholoaded.model.topology import Node
from wholoaded.provision.installations import Installation
from wholoaded.provision.kinds import Kind, Product
from wholoaded.provision.maven import Artifact
from wholoaded.provision.releases import download
from wholoaded.spi.family import Certainty, Family, Layout
from wholoaded.spi.host import PROBE_JARS, Host, Launch
from wholoaded.spi.scan_rules import ScanRules

__all__ = [
    "PROBE_JARS",
    "Artifact",
    "BaseSetup",
    "Certainty",
    "Deployment",
    "Family",
    "FileCollector",
    "Host",
    "Input",
    "Installation",
    "Kind",
    "Launch",
    "Layout",
    "Loss",
    "Node",
    "Place",
    "Product",
    "ScanRules",
    "Search",
    "Verb",
    "download",
    "parse_manifest",
    "read_entry",
    "tree",
]
