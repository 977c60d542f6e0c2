"""DataX and Addax homes."""

import json

import pytest

from support import asked, cli_json, deployment_of, noted, write
from wholoaded.archives import zips
from wholoaded.archives.building import fixture
from wholoaded.model.setup import Jar


def plugin(name, **more):
    descriptor = json.dumps({"name": name, "class": "p.Plugin", **more})
    return Jar(files={"plugin.json": descriptor, "own.jar": Jar(classes=["p.X"])})


MESS = {
    "plugin/reader/.DS_Store": "",
    "plugin/reader/empty/": Jar(),
    "plugin/reader/good/": plugin("goodreader"),
    "plugin/reader/good.bak/": plugin("goodreader"),
    "plugin/reader/garbled/plugin.json": '{\n"name": ',
    "plugin/writer/classless/plugin.json": '{"name": "classless"}',
    "plugin/writer/twin/": plugin("goodreader"),
}


def test_what_would_abort_a_job_is_named_and_the_rest_answers(tmp_path, running):
    home = write(tmp_path / "home", MESS | {"lib/core.jar": Jar(fixture="datax-host")})
    deployment = deployment_of(home, "datax")
    reasons = {
        "reader/.DS_Store": "no plugin.json",
        "reader/empty": "no plugin.json",
        "reader/garbled": "line 2",
        "reader/good.bak": "same name, 'goodreader', as that of home/plugin/reader/good.",
        "writer/classless": "gives no class",
        "writer/twin": "same name",
    }
    assert set(deployment.aborts) == {f"home/plugin/{each}" for each in reasons}
    for name, reason in reasons.items():
        assert reason in str(deployment.aborts[f"home/plugin/{name}"])
        assert noted(deployment.notes, name, reason)
    assert deployment.plugins[0].entry == "p.Plugin"

    with running("datax").deploy(home) as app:
        assert app.runtime.host == "home"
        found = asked(app, "p.X")["reader/goodreader"]
        assert found == "plugin:reader/goodreader home/plugin/reader/good/own.jar"
        loader = "com.alibaba.datax.core.util.container.JarLoader"
        assert set(asked(app, loader).values()) == {"app home/lib/core.jar"}


def test_scan_names_a_wrong_class_and_a_stray_file(tmp_path):
    files = {"plugin/reader/r/": plugin("r"), "plugin/reader/notes.txt": ""}
    findings = cli_json("scan", write(tmp_path / "home", files), status=1)["findings"]
    assert {(each["kind"], each["name"]) for each in findings if each["severity"] == "error"} == {
        ("missing-class", "p.Plugin$Job"),
        ("missing-class", "p.Plugin$Task"),
        ("aborts-job", "home/plugin/reader/notes.txt"),
    }


def test_addax_goes_by_folder_and_minds_no_stray_file(tmp_path, running):
    home = write(tmp_path / "addax", MESS | {"lib/": Jar()})
    old, new = (
        "com/alibaba/datax/core/util/container/JarLoader",
        "com/wgzhao/addax/core/util/container/JarLoader",
    )
    core = dict(fixture("datax-host"))
    core[f"{new}.class"] = renamed(core.pop(f"{old}.class"), old, new)
    (home / "lib/addax-core.jar").write_bytes(zips.pack(core))
    aborts = deployment_of(home, "datax").aborts
    assert set(aborts) == {"addax/plugin/reader/garbled", "addax/plugin/writer/classless"}
    with running("datax").deploy(home) as app:
        assert app.runtime.host == "home"
        assert app.units == ("reader/good", "reader/good.bak", "writer/classless", "writer/twin")
        found = asked(app, "p.X")["reader/good.bak"]
        assert found == "plugin:reader/good.bak addax/plugin/reader/good.bak/own.jar"


def renamed(class_file, old, new):
    before, after = (len(name).to_bytes(2) + name.encode() for name in (old, new))
    return class_file.replace(before, after)


def test_a_path_in_plugin_json_replaces_the_folder(tmp_path, running):
    files = {
        "home/plugin/reader/moved/": plugin("moved", path=str(tmp_path / "jars")),
        "home/plugin/reader/lost/": plugin("lost", path=str(tmp_path / "gone")),
        "jars/far.jar": Jar(classes=["p.X"]),
    }
    with running("datax").deploy(write(tmp_path, files) / "home") as app:
        assert asked(app, "p.X", "reader/moved") == {
            "reader/moved": "plugin:reader/moved jars/far.jar"
        }
        assert app.ask("p.X", "reader/lost")[0].error
        assert noted(app.notes, "lost/plugin.json", "gone")


@pytest.mark.parametrize(
    "content",
    [
        b'\xef\xbb\xbf{\r\n"name": "r",\r\n"class": "p.R"\r\n}\r\n',
        b"{'name': 'r', class: 'p.R',}",
        '{"name": "r", "class": "p.R", "description": "读取\n两行"}'.encode("gbk"),
    ],
    ids=["bom-and-crlf", "loose-syntax", "gbk"],
)
def test_plugin_json_is_read_as_leniently_as_datax_reads_it(tmp_path, content):
    write(tmp_path, {"plugin/reader/r/": Jar()})
    (tmp_path / "plugin/reader/r/plugin.json").write_bytes(content)
    deployment = deployment_of(tmp_path, "datax")
    assert [(unit.id, unit.entry) for unit in deployment.plugins] == [("reader/r", "p.R")]
    assert deployment.notes == ()
