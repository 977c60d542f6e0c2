"""A user's agent writes its data in a shutdown hook, which runs only if its JVM is not killed."""

import pytest

from wholoaded import Jar, Setup, deployments
from wholoaded.archives import building
from wholoaded.engine.engine import Engine
from wholoaded.model.options import Options

AGENT = """package tool;
public class Agent {
  public static void premain(String file) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> new java.io.File(file).mkdir()));
  }
}"""


@pytest.fixture(scope="module")
def agent(engines, tmp_path_factory):
    jar = Jar(java=[AGENT], headers={"Premain-Class": "tool.Agent"})
    file = tmp_path_factory.mktemp("agent") / "agent.jar"
    file.write_bytes(building.tree({file.name: engines("jvm").supplier().supply(jar)})[file.name])
    return file


@pytest.mark.parametrize(
    ("runtime", "launcher"), [("felix", "jpype"), ("felix", "java"), ("tomcat", "java")]
)
def test_an_agent_gets_to_write_its_data(agent, tmp_path, runtime, launcher):
    data = tmp_path / "data"
    options = Options(launcher=launcher, jvm_options=(f"-javaagent:{agent}={data}",))
    with Engine(runtime, options) as engine:
        with engine.deploy(deployments.from_setup(Setup(), engine.family)) as session:
            assert session.info.launch.launcher == launcher
        assert not data.exists()
    assert data.exists()
