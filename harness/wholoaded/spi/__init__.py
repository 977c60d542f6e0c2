"""All that a family of runtimes is written with. CONTRIBUTING.md walks through one.

A family is a `Family` under the entry point `wholoaded.runtimes`.
"""

from wholoaded.archives.building import tree
from wholoaded.archives.manifests import parse as parse_manifest
from wholoaded.archives.zips import read as read_entry
from wholoaded.diagnosis.scene import Scene
from wholoaded.layouts.classpath import add as add_to_class_path
from wholoaded.layouts.collector import FileCollector
from wholoaded.layouts.folders import Contents
from wholoaded.layouts.inputs import Input
from wholoaded.layouts.unsupported import among as supported_jars
from wholoaded.model.deployment import Deployment
from wholoaded.model.problems import Cause
from wholoaded.model.recording import Label
from wholoaded.model.setup import BaseSetup
from wholoaded.model.steps import Verb
from wholoaded.model.survey import Survey, UnitSurvey
from wholoaded.model.topology import BROKEN, Node
from wholoaded.model.versions import within
from wholoaded.provision.installations import Installation
from wholoaded.provision.kinds import Kind, Product
from wholoaded.provision.maven import Artifact
from wholoaded.provision.releases import download
from wholoaded.reasons.search import Loss, Place, Search, Verdict
from wholoaded.spi.family import Certainty, Family, Layout
from wholoaded.spi.host import PROBE_JARS, Host, Launch, system_properties
from wholoaded.spi.scan_rules import ScanRules

__all__ = [
    "BROKEN",
    "PROBE_JARS",
    "Artifact",
    "BaseSetup",
    "Cause",
    "Certainty",
    "Contents",
    "Deployment",
    "Family",
    "FileCollector",
    "Host",
    "Input",
    "Installation",
    "Kind",
    "Label",
    "Launch",
    "Layout",
    "Loss",
    "Node",
    "Place",
    "Product",
    "ScanRules",
    "Scene",
    "Search",
    "Survey",
    "UnitSurvey",
    "Verb",
    "Verdict",
    "add_to_class_path",
    "download",
    "parse_manifest",
    "read_entry",
    "supported_jars",
    "system_properties",
    "tree",
    "within",
]
