from pathlib import Path

import click

from wholoaded.analysis import catalogue
from wholoaded.archives import zips
from wholoaded.cli.outputs import show
from wholoaded.cli.shared import PATH
from wholoaded.conformance import cases, runner
from wholoaded.engine.engine import Engine
from wholoaded.model.errors import InputError
from wholoaded.model.options import Options
from wholoaded.reports import export, words


@click.command("export")
@click.argument("case_id", metavar="CASE")
@click.option("--on", "runtime_name", metavar="RUNTIME", help="Default: a pinned one for the case.")
@click.option("--output", type=PATH, help="A new folder or .zip. Default: the case's name.")
@click.option("--offline", is_flag=True, help="Download nothing.")
def command(case_id: str, runtime_name: str | None, output: Path | None, offline: bool) -> None:
    """Write a case's jars, configuration and answers, to attach to a bug report."""
    case = cases.find(case_id)
    target = output or Path(case.file.stem)
    if target.is_file() or (target.exists() and any(target.iterdir())):
        raise InputError(f"{target} exists already.", "Name a new folder or .zip with --output.")
    runtime_name = runtime_name or next(iter(runner.matrix([case], ())))
    with Engine(runtime_name, Options(offline=offline)) as engine:
        files = export.files(case, catalogue.answer(case, engine), engine)
    written = {target / name: content for name, content in files.items() if name[-1] != "/"}
    folders = [target / name for name in files if name[-1] == "/"]
    if target.suffix == ".zip":
        written, folders = {target: zips.pack(files)}, []
    for folder in (*folders, *(each.parent for each in written)):
        folder.mkdir(parents=True, exist_ok=True)
    for file, content in written.items():
        file.write_bytes(content)
    show(words.printable(f"Wrote {target}. Its README.txt says how to reproduce the case.\n"))
