"""What a scan finds in webapps' configuration and pages, held against what Tomcat really serves."""

import shutil
from dataclasses import dataclass, field
from functools import cache

import pytest

import catalina
from support import cli_json
from wholoaded.archives import zips
from wholoaded.engine.scratch import stage


def servlet(name, body='out = "ok";', members="", ee="jakarta", annotated="jakarta"):
    return f"""package shop; import {ee}.servlet.http.*;
        @{annotated}.servlet.annotation.WebServlet("/") public class {name} extends HttpServlet {{
            Object out; {members}
            protected void doGet(HttpServletRequest request, HttpServletResponse response) {{
                try {{ {body} response.getWriter().print(out); }}
                catch (Exception e) {{ throw new IllegalStateException(e); }} }} }}"""


def initializer(name, ee, body, annotation=""):
    return f"""package lib; {annotation}
        public class {name} implements {ee}.servlet.ServletContainerInitializer {{
            public void onStartup(java.util.Set<Class<?>> found, {ee}.servlet.ServletContext c) {{
                {body} }} }}"""


CONNECT = 'java.sql.DriverManager.getConnection("jdbc:{}:shop"); out = "ok";'
DRIVER = """package org.{0}; import java.sql.*; import java.util.Properties;
    public class Driver implements java.sql.Driver {{
        static {{ try {{ DriverManager.registerDriver(new Driver()); }}
                  catch (SQLException e) {{ throw new IllegalStateException(e); }} }}
        public Connection connect(String url, Properties p) {{
            return !acceptsURL(url) ? null : (Connection) java.lang.reflect.Proxy.newProxyInstance(
                Driver.class.getClassLoader(), new Class<?>[] {{Connection.class}},
                (proxy, method, arguments) -> method.getName().equals("unwrap") ? this
                    : method.getReturnType() == boolean.class ? (Object) false : null); }}
        public boolean acceptsURL(String url) {{ return url.startsWith("jdbc:{0}:"); }}
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties p) {{ return null; }}
        public int getMajorVersion() {{ return 1; }}
        public int getMinorVersion() {{ return 1; }}
        public boolean jdbcCompliant() {{ return false; }}
        public java.util.logging.Logger getParentLogger() {{ return null; }} }}"""
PREPARE = '@{}.annotation.PostConstruct public void prepare() {{ out = "ok"; }}'
SOURCES = [
    "package gone; public class Gone { public static void go() {} }",
    "package lib; public class Tool { public static class Part {} public Tool Next; }",
    "package lib; public interface Plugin {}",
    "package jakarta.servlet; public interface ReadListener {}",
    "package lib; public class Needy { public Needy() { gone.Gone.go(); } }",
    "package shop; public class Start implements lib.Plugin {}",
    "package shop; public class Bean { @javax.annotation.PostConstruct public void prepare() {} }",
    """package lib; public class Beans {
        public static String[] known() {
            return new String[] {
                "jakarta.annotation.PostConstruct", "javax.annotation.PostConstruct"};
        } }""",
    "package lib; public class Tag extends jakarta.servlet.jsp.tagext.TagSupport {}",
    "package lib; public class OldTag extends javax.servlet.jsp.tagext.TagSupport {}",
    "package lib; public class OldCheck extends javax.servlet.jsp.tagext.TagLibraryValidator {}",
    """package lib; @jakarta.servlet.annotation.WebListener
        public class Listener implements jakarta.servlet.ServletContextListener {
            public void contextInitialized(jakarta.servlet.ServletContextEvent event) {
                gone.Gone.go(); } }""",
    initializer("Init", "jakarta", "gone.Gone.go();"),
    "package lib; public interface Starter { void start(); }",
    """package lib; public abstract class NeedyStarter implements Starter {
        public void start() { gone.Gone.go(); } }""",
    "package shop; public class OwnStarter extends lib.NeedyStarter {}",
    initializer(
        "Starts",
        "jakarta",
        """if (found != null) for (Class<?> each : found) {
            try { ((Starter) each.getConstructor().newInstance()).start(); }
            catch (ReflectiveOperationException e) { continue; } }""",
        "@jakarta.servlet.annotation.HandlesTypes(Starter.class)",
    ),
    initializer("OldInit", "javax", "", "@javax.servlet.annotation.HandlesTypes(Plugin.class)"),
    servlet("Page"),
    servlet("OldPage", ee="javax", annotated="javax"),
    servlet("HalfPorted", annotated="javax"),
    servlet("Prepared", "", PREPARE.format("jakarta")),
    servlet("Unprepared", "", PREPARE.format("javax")),
    servlet("SelfPrepared", "prepare();", PREPARE.format("javax")),
    servlet("Uninjected", "out = port;", '@javax.annotation.Resource(name = "port") String port;'),
    servlet("Makes", 'Class.forName(getServletContext().getInitParameter("type")).newInstance();'),
    servlet("Connects", CONNECT.format("own")),
    servlet("Registers", 'Class.forName("org.own.Driver");' + CONNECT.format("own")),
    servlet("ConnectsInLib", CONNECT.format("common")),
    servlet(
        "Casts",
        """Object pool = new javax.naming.InitialContext().lookup("java:comp/env/db");
        java.sql.Connection open = ((javax.sql.DataSource) pool).getConnection();
        Object own = ((javax.sql.PooledConnection) open).getConnection().unwrap(null);
        org.common.Driver cast = (org.common.Driver) own;
        out = "ok";""",
    ),
    DRIVER.format("own"),
    DRIVER.format("common"),
]


@cache
def compiled():
    return catalina.compiled(*SOURCES)


def classes(names, below=""):
    wanted = [name.replace(".", "/") for name in names]
    return {
        below + path: content
        for path, content in compiled().items()
        if path.removesuffix(".class").partition("$")[0] in wanted
    }


def jar(*names, files=()):
    return lambda: zips.pack(classes(names) | {k: v.encode() for k, v in dict(files).items()})


def driver(vendor):
    name = f"org.{vendor}.Driver"
    return jar(name, files={"META-INF/services/java.sql.Driver": name})


def old_api(name):
    return lambda: (catalina.home(catalina.JAVAX_RELEASE) / "lib" / name).read_bytes()


@dataclass
class Webapp:
    """`answer` is what a GET really gives, and `finding` has a severity, a kind and a name."""

    answer: object
    finding: str | None
    own: list[str]
    files: dict[str, object] = field(default_factory=dict)

    def content(self):
        files = {k: v() if callable(v) else v.encode() for k, v in self.files.items()}
        return classes(self.own, "WEB-INF/classes/") | files


def web_xml(elements="", attributes=""):
    return {"WEB-INF/web.xml": f"<web-app {attributes}>{elements}</web-app>"}


def fragment(name, attributes="", elements=""):
    text = f"<web-fragment {attributes}><name>{name}</name>{elements}</web-fragment>"
    return {"META-INF/web-fragment.xml": text}


def declared(name):
    return f"""<servlet><servlet-name>s</servlet-name><servlet-class>{name}</servlet-class>
        </servlet><servlet-mapping><servlet-name>s</servlet-name><url-pattern>/</url-pattern>
        </servlet-mapping>"""


def parameter(name, value):
    pair = f"<param-name>{name}</param-name><param-value>{value}</param-value>"
    return web_xml(f"<context-param>{pair}</context-param>")


def taglib(*names, elements=""):
    tags = "".join(
        f"<tag><name>{each}</name><tag-class>lib.{each}</tag-class></tag>"
        for each in ("Tag", "OldTag")
    )
    text = f"""<taglib><tlib-version>1.0</tlib-version><jsp-version>2.0</jsp-version>
        <uri>urn:tags</uri>{elements}{tags}</taglib>"""
    return {"WEB-INF/lib/tags.jar": jar(*names, files={"META-INF/tags.tld": text})}


def page(answer, finding, text, files=(), name="index.jsp"):
    return Webapp(answer, finding, ["lib.Tool"], {name: text, **dict(files)})


def with_library(answer, finding, library, files=()):
    own = {"WEB-INF/lib/extra.jar": library, "index.html": "ok"}
    return Webapp(answer, finding, ["lib.Tool"], own | dict(files))


GONE = "error missing-class gone.Gone"
TAGS = '<%@ taglib prefix="t" uri="urn:tags" %>'
TAG_FILES = '<%@ taglib prefix="f" tagdir="/WEB-INF/tags" %><f:box/>ok'
XML_PAGE = """<jsp:root xmlns:jsp="http://java.sun.com/JSP/Page" xmlns:x="urn:plain" version="2.0">
    <!-- <jsp:scriptlet>old.Comment.go();</jsp:scriptlet> -->
    <jsp:scriptlet><![CDATA[ if (1 < 2) new {}(); ]]></jsp:scriptlet>ok</jsp:root>"""
HARMLESS_PAGE = r"""<%@ page import="javax.servlet.http.*, java.util.*, lib.Tool.Part, lib.*" %>
    <%-- <% gone.Gone.go(); %> <%@ taglib prefix="x" uri="urn:none" %> --%>
    <%! static class Local {} %>
    <% // gone.Gone.go();
       Cookie[] all = request.getCookies(); Map.Entry<String, Local> entry = null;
       Tool tool = new lib.Tool(), Other = tool.Next; Local local = new Local();
       String Text = "\" gone.Gone.go()" + '"' + "gone.Gone"; Text.trim(); /* %>
    <%= gone.Gone.class %><% */ %>
    <jsp:useBean id="list" class="java.util.ArrayList" type="java.util.List<String>"/>ok"""
INIT = {"META-INF/services/jakarta.servlet.ServletContainerInitializer": "lib.Init"}
OLD_INIT = {
    "WEB-INF/lib/api.jar": old_api("servlet-api.jar"),
    "WEB-INF/lib/frame.jar": jar(
        "lib.OldInit",
        "lib.Plugin",
        files={"META-INF/services/javax.servlet.ServletContainerInitializer": "lib.OldInit"},
    ),
}
STARTS = {
    "index.html": "ok",
    "WEB-INF/lib/frame.jar": jar(
        "lib.Starts",
        "lib.Starter",
        "lib.NeedyStarter",
        files={"META-INF/services/jakarta.servlet.ServletContainerInitializer": "lib.Starts"},
    ),
}
SKIP = '<Context><JarScanner><JarScanFilter pluggabilitySkip="extra.jar"/></JarScanner></Context>'
POOL = {
    "META-INF/context.xml": """<Context><Resource name="db" type="javax.sql.DataSource"
        driverClassName="org.common.Driver" url="jdbc:common:shop"
        factory="org.apache.tomcat.jdbc.pool.DataSourceFactory"/></Context>"""
}
CONVERTER = {"META-INF/context.xml": '<Context><Loader jakartaConverter="TOMCAT"/></Context>'}
NEEDY = {"WEB-INF/lib/needy.jar": jar("lib.Needy", "lib.Tool")}

WEBAPPS = {
    "page-harmless": page("ok", None, HARMLESS_PAGE),
    "page-import": page(
        500,
        "error missing-class javax.servlet.http.Cookie",
        '\ufeff<%@ page\r\n import="java.util.*,javax.servlet.http.Cookie" %>ok',
    ),
    "page-whole-package": page(500, GONE, '<%@ page import="lib.*,gone.*" %><% Gone.go(); %>'),
    "page-scriptlet": page(500, GONE, "<% gone.Gone.go(); %>"),
    "page-bean": page(500, GONE, '<jsp:useBean id="b" class="gone.Gone"/>'),
    "page-include": page(
        500, GONE, '<%@ include file="a/../b.jspf" %>', {"b.jspf": "<%= new gone.Gone() %>"}
    ),
    "page-xml": page(500, GONE, XML_PAGE.format("gone.Gone"), name="index.jspx"),
    "page-xml-twin": page("ok", None, XML_PAGE.format("lib.Tool"), name="index.jspx"),
    "tag-file": page(500, GONE, TAG_FILES, {"WEB-INF/tags/box.tag": "<% gone.Gone.go(); %>"}),
    "tag-file-twin": page(
        "ok",
        None,
        TAG_FILES,
        {"WEB-INF/tags/box.tag": "", "WEB-INF/tags/unused.tag": "<% gone.Gone.go(); %>"},
    ),
    "taglib-absent": page(500, "error missing-taglib urn:tags", f"{TAGS}ok"),
    "taglib-twin": page("ok", None, f"{TAGS}<t:Tag/>ok", taglib("lib.Tag", "lib.OldTag")),
    "taglib-tag": page(
        500,
        "error missing-class javax.servlet.jsp.tagext.TagSupport",
        f"{TAGS}<t:OldTag/>",
        taglib("lib.OldTag"),
    ),
    "taglib-validator": page(
        500,
        "error missing-class javax.servlet.jsp.tagext.TagLibraryValidator",
        TAGS,
        taglib(
            "lib.OldCheck",
            elements="<validator><validator-class>lib.OldCheck</validator-class></validator>",
        ),
    ),
    "taglib-listener": page(
        404,
        GONE,
        "ok",
        taglib(elements="<listener><listener-class>gone.Gone</listener-class></listener>"),
    ),
    "initializer": with_library(404, GONE, jar("lib.Init", files=INIT)),
    "initializer-not-ordered": with_library(
        "ok",
        None,
        jar("lib.Init", files=INIT | fragment("extra")),
        web_xml("<absolute-ordering><name>another</name></absolute-ordering>"),
    ),
    "initializer-ordered": with_library(
        404,
        GONE,
        jar("lib.Init", files=INIT | fragment("extra")),
        web_xml("<absolute-ordering><name>extra</name></absolute-ordering>"),
    ),
    "listener": with_library(404, GONE, jar("lib.Listener")),
    "listener-complete": with_library(
        "ok", None, jar("lib.Listener"), web_xml(attributes='metadata-complete="true"')
    ),
    "listener-complete-fragment": with_library(
        "ok", None, jar("lib.Listener", files=fragment("extra", 'metadata-complete="true"'))
    ),
    "listener-skipped": with_library(
        "ok", None, jar("lib.Listener"), {"META-INF/context.xml": SKIP}
    ),
    "fragments-of-one-name": with_library(
        404,
        "error undeployable /fragments-of-one-name",
        jar(files=fragment("extra")),
        {"WEB-INF/lib/again.jar": jar(files=fragment("extra"))},
    ),
    "malformed": Webapp(404, "error undeployable /malformed", ["shop.Page"], web_xml("<servlet>")),
    "variable": Webapp(
        "ok",
        None,
        ["shop.Page"],
        web_xml("<session-config><session-timeout>${minutes}</session-timeout></session-config>"),
    ),
    "parameter": Webapp(500, GONE, ["shop.Makes"], NEEDY | parameter("type", "lib.Needy")),
    "parameter-twin": Webapp("null", None, ["shop.Makes"], NEEDY | parameter("type", "lib.Tool")),
    "annotation": Webapp(404, "error ignored-annotation shop.HalfPorted", ["shop.HalfPorted"]),
    "annotation-declared": Webapp(
        "ok", None, ["shop.HalfPorted"], web_xml(declared("shop.HalfPorted"))
    ),
    "callback": Webapp("null", "error ignored-annotation shop.Unprepared", ["shop.Unprepared"]),
    "field": Webapp("null", "error ignored-annotation shop.Uninjected", ["shop.Uninjected"]),
    "callback-twin": Webapp("ok", None, ["shop.Prepared"]),
    "callback-called": Webapp("ok", None, ["shop.SelfPrepared"]),
    "callback-of-a-framework": Webapp(
        "ok",
        None,
        ["shop.Page", "shop.Bean"],
        {
            "WEB-INF/lib/a.jar": jar("lib.Beans"),
            "WEB-INF/lib/b.jar": old_api("annotations-api.jar"),
        },
    ),
    "callback-that-a-framework-cannot-see": Webapp(
        "ok",
        "warning ignored-annotation shop.Bean",
        ["shop.Page", "shop.Bean"],
        {"WEB-INF/lib/a.jar": jar("lib.Beans")},
    ),
    "old-initializer": Webapp(
        404, "error ignored-annotation lib.OldInit", ["shop.Start"], OLD_INIT
    ),
    "old-initializer-unneeded": Webapp("ok", None, ["shop.Page"], OLD_INIT),
    "converted": Webapp(
        "ok", None, ["shop.OldPage"], web_xml(declared("shop.OldPage")) | CONVERTER
    ),
    "converted-not": Webapp(
        500,
        "error missing-class javax.servlet.http.HttpServlet",
        ["shop.OldPage"],
        web_xml(declared("shop.OldPage")),
    ),
    "legacy": Webapp("ok", None, ["shop.OldPage"]),
    "driver": Webapp(
        500, "error driver org.own.Driver", ["shop.Connects"], {"WEB-INF/lib/d.jar": driver("own")}
    ),
    "driver-registered": Webapp(
        "ok", None, ["shop.Registers"], {"WEB-INF/lib/d.jar": driver("own")}
    ),
    "driver-in-lib": Webapp("ok", None, ["shop.ConnectsInLib"]),
    "pool": Webapp(
        500,
        "warning driver org.common.Driver",
        ["shop.Casts"],
        POOL | {"WEB-INF/lib/d.jar": driver("common")},
    ),
    "handled-type": Webapp(404, GONE, ["shop.OwnStarter"], STARTS),
    "handled-type-twin": Webapp("ok", None, ["lib.Tool"], STARTS),
    "carries-the-api": Webapp(
        "ok", None, ["shop.Page"], {"WEB-INF/lib/api.jar": jar("jakarta.servlet.ReadListener")}
    ),
    "jstl-absent": page(
        500,
        "error missing-taglib jakarta.tags.core",
        '<%@ taglib prefix="c" uri="jakarta.tags.core" %>',
    ),
    "pool-twin": Webapp("ok", None, ["shop.Casts"], POOL),
}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    files = catalina.configuration() | {"lib/driver.jar": driver("common")()}
    files["conf/catalina.properties"] += b"\nminutes=5\n"
    for number, (name, webapp) in enumerate(WEBAPPS.items()):
        if name == "legacy":
            files["webapps-javaee/legacy.war"] = zips.pack(webapp.content())
        elif number % 2:
            files[f"webapps/{name}.war"] = zips.pack(webapp.content())
        else:
            files |= {f"webapps/{name}/{path}": data for path, data in webapp.content().items()}
    folder = tmp_path_factory.mktemp("checks") / "商店 base"
    stage(files, folder)
    return folder


@pytest.fixture(scope="module")
def report(base):
    return cli_json("scan", base, status=1)


@pytest.fixture(scope="module")
def get(base):
    with catalina.serving(shutil.copytree(base, base.with_name("served"))) as get:
        yield get


@pytest.mark.parametrize("name", WEBAPPS)
def test_a_scan_finds_what_keeps_tomcat_from_serving(name, report, get):
    webapp = WEBAPPS[name]
    path = "index.jspx" if "index.jspx" in webapp.files else ""
    assert get(f"/{name}/{path}") == webapp.answer
    assert f"/{name}" in report["scanned"]
    alarms = {
        f"{each['severity']} {each['kind']} {each['name']}"
        for each in report["findings"]
        if each["from"] == f"/{name}" and _is_alarm(each)
    }
    assert webapp.finding in alarms if webapp.finding else not alarms, alarms


@pytest.mark.parametrize(
    ("name", "affected", "advice"),
    [
        ("page-import", "index.jsp", "Convert your own classes and pages to jakarta.*"),
        ("converted-not", "shop.OldPage", "webapps-javaee/"),
        ("annotation", "shop.HalfPorted", "Convert your own classes"),
        ("taglib-tag", None, "Replace tags.jar with a release for jakarta.*."),
        ("old-initializer", None, "Replace frame.jar with a release for jakarta.*."),
        ("old-initializer", None, "Leave api out of the WAR"),
        ("carries-the-api", None, "Leave api out of the archive: in Maven with the scope"),
        ("jstl-absent", "index.jsp", "Add org.glassfish.web:jakarta.servlet.jsp.jstl:"),
        ("driver", None, 'Call Class.forName("org.own.Driver") first'),
    ],
)
def test_a_webapps_problem_says_what_to_change(name, affected, advice, report):
    [problem] = [each for each in report["problems"] if f"/{name}" in each["units"]]
    assert advice in problem["advice"]
    assert [each.rpartition("/")[2] for each in problem["affected"]] == [affected] * bool(affected)


def _is_alarm(finding):
    is_of_a_webapp = finding["kind"] in ("driver", "ignored-annotation")
    return finding["severity"] == "error" or (finding["severity"] == "warning" and is_of_a_webapp)
