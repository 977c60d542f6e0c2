"""Writes the truths, the misses and the figures."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from benchmarks.drawn.drawing import Subject
from benchmarks.drawn.questions import Answer, Question

_FRAMES = 4


def truths(subject: Subject) -> Iterator[str]:
    yield f"{subject.application.name}: {len(subject.healthy.build.jars)} jars"
    for drawn in subject.changes:
        yield f"  {drawn.outcome:9}{drawn.change.title}"
        if drawn.outcome == "breaks":
            yield f"  {'':9}{Question('diff', subject, drawn).failure.root.line[:150]}"


def totals(subjects: Sequence[Subject]) -> Iterator[str]:
    changes = [each for subject in subjects for each in subject.changes]
    artifacts = {jar.artifact for each in subjects for jar in each.healthy.build.jars}
    yield f"{len(subjects)} applications, with {len(artifacts)} different artifacts."
    titles = {"breaks": "Breaking changes", "works": "Working", "survived": "Survived exclusions"}
    for outcome, title in titles.items():
        kinds = Counter(each.change.kind for each in changes if each.outcome == outcome)
        yield f"{title}: {kinds.total()} ({', '.join(f'{n} {k}' for k, n in kinds.most_common())})"


def miss(answer: Answer) -> Iterator[str]:
    question = answer.question
    yield f"{answer.mistake}: {question}"
    if question.truth == "breaks":
        failure = question.failure
        yield f"  thrown  {'' if failure.is_linking else '(not linking) '}{failure.root.line[:300]}"
        yield from (f"            at {each}" for each in failure.root.frames[:_FRAMES])
    if answer.problems:
        yield f"  said    {answer.problems[0]['title']}"
    yield f"  log     {question.new.log}"
    yield f"  repeat  sh {shlex.quote(str(answer.script))}"


def table(answers: Mapping[str, Sequence[Answer]]) -> Iterator[str]:
    """With a column for each tool."""
    columns = list(map(_figures, answers.values()))
    yield f"{'':58}{''.join(f'{tool:22}' for tool in answers)}".rstrip()
    for title in columns[0]:
        yield f"{title:58}{''.join(f'{each[title]:22}' for each in columns)}".rstrip()


def _figures(answers: Sequence[Answer]) -> dict[str, str]:
    """An answer without a verdict stays in each total, and is right in none."""

    def among(command: str, truth: str) -> list[Answer]:
        return [x for x in answers if (x.question.command, x.question.truth) == (command, truth)]

    def failed(chosen: Sequence[Answer]) -> str:
        return _share(chosen, lambda each: each.fails)

    def not_passed(chosen: Sequence[Answer]) -> str:
        return _share(chosen, lambda each: each.status != 0)

    def by_cause(chosen: Sequence[Answer], is_linking: bool) -> str:
        return failed([x for x in chosen if x.question.failure.is_linking == is_linking])

    def is_of_one_jar(answer: Answer) -> bool:
        drawn = answer.question.drawn
        return drawn is not None and drawn.change.kind in ("raise", "lower")

    breaking, broken = among("diff", "breaks"), among("scan", "breaks")
    healthy, working = among("scan", "healthy"), among("diff", "works")
    blaming = [each for each in breaking if each.problems is not None]
    shown = [len(x.problems) for x in healthy if x.has_verdict and x.problems is not None]
    mean = f"{sum(shown) / len(shown):.1f} (most {max(shown)})" if shown else "-"
    return {
        "Breaking changes that diff fails": failed(breaking),
        "The same, with the true culprit first": _share(blaming, lambda x: x.has_culprit_first),
        "Working changes that diff fails": not_passed(working),
        "  of those that pin one jar": not_passed([x for x in working if is_of_one_jar(x)]),
        "  of those that move a group, a framework or a runtime": not_passed(
            [each for each in working if not is_of_one_jar(each)]
        ),
        "Broken applications that scan alone fails": failed(broken),
        "Healthy applications with an error": not_passed(healthy),
        "Problems shown for a healthy application": mean,
        "Survived exclusions that diff fails, counted apart": failed(among("diff", "survived")),
        "Runs without a verdict, counted as wrong above": _share(
            answers, lambda each: not each.has_verdict
        ),
        "Failures of linking that diff fails": by_cause(breaking, True),
        "Other failures that diff fails": by_cause(breaking, False),
        "Failures of linking that scan alone fails": by_cause(broken, True),
        "Other failures that scan alone fails": by_cause(broken, False),
    }


def _share(answers: Sequence[Answer], holds: Callable[[Answer], bool]) -> str:
    count = sum(map(holds, answers))
    return f"{count} of {len(answers)} ({count / len(answers):.0%})" if answers else "-"
