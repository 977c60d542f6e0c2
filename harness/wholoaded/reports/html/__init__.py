"""One self-contained page. It reads without its script, which only filters."""

import jinja2

from wholoaded.model.results import Report
from wholoaded.reports import findings, words
from wholoaded.reports.html import matrix, picture


def render(result: Report) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(words=words, findings=findings, matrix=matrix, picture=picture)
    return words.printable(templates.get_template("page.html").render(result=result)) + "\n"
