import re
import subprocess
import sys

import pytest

from support import ROOT


@pytest.mark.parametrize("story", ["tomcat_upgrade", "eclipse_to_felix", "datax_lib_wins"])
def test_a_story_prints_what_its_readme_shows(story, tmp_path):
    command = [sys.executable, "-m", f"examples.{story}", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    readme = (ROOT / "examples" / story / "README.md").read_text()
    samples = re.findall(r"(?s)```console\n(.*?)```", readme)
    assert samples
    for sample in samples:
        pattern = ".*".join(map(re.escape, sample.split("...\n")))
        assert re.search(pattern, done.stdout, re.DOTALL), f"{sample}\nis not in\n{done.stdout}"

    if story == "tomcat_upgrade":
        [report] = re.findall(r"(?s)```console\n(.*?)```", (ROOT / "README.md").read_text())
        jdk = re.compile(r"JDK [\d.]+")
        assert jdk.sub("", report) in jdk.sub("", done.stdout)
