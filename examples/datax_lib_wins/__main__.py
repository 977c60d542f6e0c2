from pathlib import Path

from benchmarks.inputs import published
from examples.story import compiled, wholoaded, write
from wholoaded.archives.building import FIXTURES

host = FIXTURES / "datax-host.jar"
old, new = (published("org.apache.commons", "commons-lang3", each) for each in ("3.3.2", "3.17.0"))
classes = compiled(Path(__file__).with_name("OrderReader.java").read_text(), [host, new])
for home, lib in (("datax", [host, old]), ("datax-fixed", [host, new])):
    plugin = f"{home}/plugin/reader/orderreader"
    write({f"{home}/lib/{jar.name}": jar.read_bytes() for jar in lib})
    write({f"{plugin}/plugin.json": b'{"name": "orderreader", "class": "shop.OrderReader"}'})
    write({f"{plugin}/orderreader.jar": classes, f"{plugin}/libs/{new.name}": new.read_bytes()})

wholoaded("scan datax", status=1)
wholoaded("which org.apache.commons.lang3.StringUtils --in datax", status=0)
wholoaded("scan datax-fixed", status=0)
