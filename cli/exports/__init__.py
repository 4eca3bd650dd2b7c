"""A campaign as a document. Each format is a module with a `render`, loaded only when it is used."""

from importlib import import_module

from deadlog.events.log import Log

# A format's module, and how its files are named.
FORMATS = {
    "markdown": ("markdown", ".md"),
    "html": ("page", ".html"),
    "lonelog": ("lonelog", ".lonelog.md"),
    "csv": ("spreadsheet", ".csv"),
}


def export(log: Log, format: str, *, gm: bool, session: int | None = None) -> bytes:
    text: str = import_module(f"{__name__}.{FORMATS[format][0]}").render(log, gm=gm, session=session)
    return text.encode()
