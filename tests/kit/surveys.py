"""Small programs, and their stored Surveys, on which the judge is tested without a JVM.

Run `./dev pytest tests/gate --store-surveys` after a change to a program or to the probe.
"""

from dataclasses import dataclass, field, replace

import msgspec

from applications import pom
from support import ROOT
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.survey import Defined, Survey, UnitSurvey
from wholoaded.model.topology import Topology

STORED = ROOT / "tests/gate/surveys"
CHART = "org.acme.charts.Chart"
DRAW = f"{CHART}.draw();"


def main(body, members=""):
    return f"""public class Main {{ {members}
        public static void main(String[] arguments) throws Exception {{ {body} }} }}"""


_STEPS = "".join(
    f"public static void step{n}(boolean on) {{ if (on) step{n + 1}(on); }}" for n in range(7)
)
SOURCES = {
    "own.Main": main("", f"void export() {{ {DRAW} }}"),
    "sure.Main": main("report.Report.draw();"),
    "branch.Main": main("report.Report.print(arguments.length == 0);"),
    "deep.Main": main("report.Report.publish(arguments.length == 0);"),
    "named.Main": main(
        """String name = arguments.length == 0 ? "report.Job" : arguments[0];
        ((Runnable) Class.forName(name).getConstructor().newInstance()).run();"""
    ),
    "far.Main": main("report.Far.step0(arguments.length == 0);"),
    "report.Far": f"""public class Far {{ {_STEPS}
        static void step7(boolean on) {{ Report.draw(); }} }}""",
    "idle.Main": main(""),
    "flag.Main": main("report.Tests.byFlag();"),
    "setting.Main": main("report.Tests.bySetting();"),
    "release.Main": main("new report.Tests().byRelease();"),
    "caught.Main": main("report.Tests.catching();"),
    "exits.Main": main("report.Tests.exiting();"),
    "served.Main": main("report.Server.serve(new report.Idle(), new report.Page());"),
    "sheltered.Main": main("report.Server.attempt();"),
    "generated.Main": main("report.Server.make(arguments.length).run();"),
    "skipped.Main": main("report.Server.ifOld();"),
    "report.Task": "public interface Task { void run(); }",
    "report.Idle": "public class Idle implements Task { public void run() {} }",
    "report.Page": f"public class Page implements Task {{ public void run() {{ {DRAW} }} }}",
    "report.Server": """public class Server {
        public static void serve(Task... tasks) {
            for (Task each : tasks) {
                try { each.run(); } catch (Throwable e) { e.printStackTrace(); } } }
        public static void attempt() { try { new Page().run(); } catch (Throwable e) {} }
        public static Task make(int number) throws Exception {
            String name = number == 0 ? "Page" : "Other";
            return (Task) Class.forName("report." + name).getConstructor().newInstance(); }
        public static void ifOld() {
            if (System.getProperty("java.version").startsWith("1.")) new Page().run(); } }""",
    "report.Report": f"""public class Report {{
        public static void draw() {{ {DRAW} }}
        public static void print(boolean on) {{ if (on) draw(); }}
        public static void publish(boolean on) {{ if (on) page(on); }}
        static void page(boolean on) {{ if (on) {DRAW} }} }}""",
    "report.Job": f"public class Job implements Runnable {{ public void run() {{ {DRAW} }} }}",
    "report.Tests": f"""public class Tests {{
        private static final boolean HAS_CHARTS = has("{CHART}");
        static boolean has(String name) {{
            try {{ Class.forName(name); return true; }}
            catch (ClassNotFoundException e) {{ return false; }} }}
        private boolean isOld() {{ return System.getProperty("java.version").startsWith("1."); }}
        public static void byFlag() {{ if (HAS_CHARTS) {DRAW} }}
        public static void bySetting() {{ if (Boolean.getBoolean("report.charts")) {DRAW} }}
        public void byRelease() {{ if (isOld()) {DRAW} }}
        public static void catching() {{ try {{ {DRAW} }} catch (LinkageError e) {{}} }}
        public static void exiting() {{
            try {{ {DRAW} }}
            catch (LinkageError e) {{ e.printStackTrace(); System.exit(1); }} }} }}""",
    CHART: "public class Chart { public static void draw() {} }",
}
EARLIER = {CHART: "public class Chart {}"}
_CHARTS = "<groupId>org.acme</groupId><artifactId>charts</artifactId><version>2</version>"
POMS = {
    "required": pom(_CHARTS),
    "optional": pom(f"{_CHARTS}<optional>true</optional>"),
    "unknown": {},
}


@dataclass(frozen=True)
class Program:
    """`charts` is the release of the library that it has: whole, earlier or none."""

    main: str
    contract: str = "required"
    charts: str = "none"
    #: Whether it fails when it is run without arguments.
    fails: bool = field(default=False, compare=False)

    def __str__(self):
        return f"{self.main}-{self.contract}-{self.charts}"

    def class_path(self, build):
        is_testing = self.main in ("flag", "setting", "release", "caught", "exits")
        report = ["report.Tests"] if is_testing else ["report.Report", "report.Job"]
        report += ["report.Far"] if self.main == "far" else []
        if self.main in ("served", "sheltered", "generated", "skipped"):
            report = ["report.Server", "report.Task", "report.Page"]
            report += ["report.Idle"] if self.main == "served" else []
        charts = {
            "whole": {"charts-2.jar": [CHART]},
            "earlier": {"charts-1.jar": [build.earlier(CHART)]},
            "none": {},
        }
        jars = {"report-1.jar": [*report, POMS[self.contract]], **charts[self.charts]}
        return build(f"{self.main}.Main", jars)

    def stored(self):
        text = (STORED / f"{self}.json").read_bytes()
        runtime = RuntimeInfo("jvm", "jvm", "17", "17", None, family="jvm")
        return Survey(runtime, (msgspec.json.decode(text, type=UnitSurvey),), Topology({}))


def as_stored(unit):
    """Without what varies with the JDK, or with the compiler's bytes."""
    classes = {
        name: Defined(each.loader, each.source, "") if isinstance(each, Defined) else each
        for name, each in sorted(unit.classes.items())
        if not name.startswith("java.")
    }
    return msgspec.json.encode(replace(unit, node=0, classes=classes)) + b"\n"


PROGRAMS = [
    *(
        Program(main, contract, fails=main != "idle")
        for main in ("sure", "branch", "deep", "named", "idle")
        for contract in POMS
    ),
    *(Program(main, "optional", "earlier", fails=main != "idle") for main in ("deep", "idle")),
    *(Program(main) for main in ("own", "flag", "setting", "release", "caught")),
    *(Program(main) for main in ("sheltered", "skipped")),
    *(Program(main, fails=True) for main in ("exits", "far", "served", "generated")),
    *(Program(main, "optional", "whole") for main in ("deep", "idle")),
]
