from pathlib import Path

from benchmarks.inputs import published
from examples.story import compiled, wholoaded, write

source = Path(__file__).with_name("Checkout.java").read_text()
for war, ee, version in (("shop.war", "javax", "4.0.1"), ("migrated/shop.war", "jakarta", "6.0.0")):
    api = published(f"{ee}.servlet", f"{ee}.servlet-api", version)
    write({war: compiled(source.replace("javax", ee), [api], "WEB-INF/classes/")})

upgrade = "diff shop.war --old tomcat@9.0.98 --new tomcat@10.1.59"
wholoaded(upgrade, status=1)
wholoaded(f"{upgrade} --new-path migrated/shop.war", status=0)
