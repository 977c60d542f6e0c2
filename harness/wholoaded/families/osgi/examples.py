"""Random OSGi deployments. Few names and few features in each make the bundles collide."""

from dataclasses import dataclass

from wholoaded.spi.explorer import Dice, Document

_FEATURES = (
    "imports",
    "required bundles",
    "fragments",
    "dynamic imports",
    "versions",
    "uses",
    "optional",
    "class path",
    "filters",
    "attributes",
    "boot delegation",
    "late",
    "resources",
)
_WIRING = ("imports", "required bundles", "dynamic imports")
_JDK_CLASS = "javax.sql.DataSource"


def draw(dice: Dice) -> Document:
    features = {dice.pick(_WIRING), *dice.several(_FEATURES, 3, 6)}
    names = ["p.X", "p.Y", "q.X"]
    if "uses" in features:
        names.append("r.X")
    if "boot delegation" in features:
        names += [_JDK_CLASS, "javax.sql.X"]
    return _Framework(dice, features, names, list("abcd"[: dice.pick((3, 2, 4))])).case()


@dataclass(frozen=True)
class _Framework:
    dice: Dice
    features: set[str]
    names: list[str]
    hosts: list[str]

    @property
    def packages(self) -> list[str]:
        return list(dict.fromkeys(name.rpartition(".")[0] for name in self.names))

    def has(self, feature: str, one_in: int = 2) -> bool:
        return feature in self.features and self.dice.chance(one_in)

    def case(self) -> Document:
        fragments = list("fg"[: self.dice.pick((1, 2))]) if "fragments" in self.features else []
        exports = {name: self.dice.some(self.packages) for name in self.hosts + fragments}
        offered = [each for each in self.packages if any(each in own for own in exports.values())]
        bundles = {name: self.bundle(name, own, offered) for name, own in exports.items()}
        case: Document = {"resolve": False} if self.has("late") else {}
        if self.has("boot delegation"):
            listed = self.dice.pick(("javax.sql", "javax.*", "*", "p"))
            case["properties"] = {"org.osgi.framework.bootdelegation": listed}
        late = [name for name in list(bundles)[1:] if self.has("late", 3)]
        for name in late:
            bundles[name]["install"] = False
        return case | {"bundles": bundles, "steps": self.steps(late)}

    def bundle(self, name: str, exports: list[str], offered: list[str]) -> Document:
        host = name if name in self.hosts else self.dice.pick(self.hosts)
        others = [each for each in self.hosts if each != host]
        if self.has("boot delegation", 4):
            others.append("system.bundle")
        if self.has("versions", 6):
            exports = exports + exports[:1]
        clauses = {
            "Fragment-Host": [] if host == name else [host],
            "Export-Package": [self.export(each) for each in exports],
            "Import-Package": [
                self.perhaps_optional(self.imported(each))
                for each in offered
                if self.has("imports")
            ],
            "Require-Bundle": [
                self.perhaps_optional(self.required(each))
                for each in self.dice.shuffled(others)
                if self.has("required bundles", 3)
            ],
            "DynamicImport-Package": [
                self.imported(each)
                for each in self.dice.shuffled([*offered, "*"])
                if self.has("dynamic imports", 3)
            ],
        }
        bundle: Document = {"classes": self.classes()}
        if self.has("class path"):
            places = ("in.jar", "in/")
            bundle["files"] = {each: {"classes": self.classes()} for each in self.dice.some(places)}
            entries = self.dice.several((".", "in.jar", "in"), 1, 3)
            clauses["Bundle-ClassPath"] = entries
        headers = {header: ",".join(each) for header, each in clauses.items() if each}
        return {"headers": headers, **bundle}

    def classes(self) -> list[str]:
        return [name for name in self.names if not self.dice.chance(3)]

    def export(self, package: str) -> str:
        parts = [package]
        if self.has("versions") or self.has("uses"):
            parts.append(f"version={self.dice.pick('123')}")
        others = [each for each in self.packages if each != package]
        if used := [each for each in others if self.has("uses")]:
            parts.append(f'uses:="{",".join(used)}"')
        if self.has("filters", 3):
            parts.append(self.dice.pick(("exclude:=X", "include:=Y", "exclude:=X*", "exclude:=*X")))
        if self.has("attributes"):
            parts.append(self.dice.pick(("kind=x", "kind=x;mandatory:=kind")))
        return ";".join(parts)

    def imported(self, package: str) -> str:
        parts = [package]
        if self.has("versions", 3) or self.has("uses", 4):
            parts.append("version=" + self.dice.pick(('"[0,2)"', "2", '"[1,3)"')))
        if self.has("attributes", 3):
            provider = f"bundle-symbolic-name={self.dice.pick(self.hosts)}"
            parts.append(self.dice.pick(("kind=x", provider)))
        return ";".join(parts)

    def required(self, bundle: str) -> str:
        return f"{bundle};visibility:=reexport" if self.dice.chance(2) else bundle

    def perhaps_optional(self, clause: str) -> str:
        return f"{clause};resolution:=optional" if self.has("optional") else clause

    def steps(self, late: list[str]) -> list[Document]:
        """Each bundle is asked for most names, in any order, and again after each install."""
        vias = ["load", "for-name"]
        if "resources" in self.features:
            vias += ["resource", "resources"]
        steps = []
        for done in range(len(late) + 1):
            units = [each for each in self.hosts if each not in late[done:]]
            steps += self.dice.questions(self.names, units, vias, 3 if late[done:] else 12)
            if late[done:]:
                steps.append({"install": late[done]})
                if self.dice.chance(2):
                    steps.append({"resolve": "*"})
        return steps
