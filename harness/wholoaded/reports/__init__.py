"""Writes a Report in each format. The module of a format has `render(result) -> str`."""

import importlib

from wholoaded.model.results import Report

FORMATS = ("terminal", "json", "junit", "markdown", "html", "sarif", "github")


def render(result: Report, format_name: str) -> str:
    text: str = importlib.import_module(f"{__name__}.{format_name}").render(result)
    return text
