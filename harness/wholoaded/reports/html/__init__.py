"""One self-contained page. It reads without its script, which filters, folds and copies."""

import jinja2

from wholoaded.model.changes import by_case
from wholoaded.model.results import Report
from wholoaded.reports import findings, fixes, moves, problems, words
from wholoaded.reports.html import cards, flags, heading, matrix, picture


def render(result: Report) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        words=words, findings=findings, fixes=fixes, moves=moves, problems=problems
    )
    templates.globals.update(
        by_case=by_case, cards=cards, flags=flags, heading=heading, matrix=matrix, picture=picture
    )
    return words.printable(templates.get_template("page.html").render(result=result)) + "\n"
