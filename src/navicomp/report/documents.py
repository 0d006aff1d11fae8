"""Reports as files to hand out."""

from navicomp.core.fields import choice
from navicomp.core.files import is_reserved
from navicomp.core.names import words_of
from navicomp.core.results import Document
from navicomp.report.blocks import Report

FORMAT = choice("markdown", "html", also={"md": "markdown", "htm": "html"})


def filename(title: str, suffix: str) -> str:
    stem = "-".join(words_of(title))[:60] or "navicomp"
    return f"{stem}-navicomp.{suffix}" if is_reserved(stem) else f"{stem}.{suffix}"


def document(report: Report, title: str, form: str) -> Document:
    from navicomp.report import html, markdown

    if form == "html":
        return Document(filename(title, "html"), html.page(report))
    return Document(filename(title, "md"), markdown.render(report))
