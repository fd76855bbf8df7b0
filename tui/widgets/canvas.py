"""A panel for text and drawings, which are laid out for its size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.strip import Strip

from wordkin.tui.themes import Ink, styles
from wordkin.tui.widgets.lines import Line, Span, strip_of, wrapped
from wordkin.tui.widgets.panel import Panel


class Drawing(NamedTuple):
    title: str
    # From a width and a height. Lines beyond the height are scrolled to.
    lines: Callable[[int, int], Sequence[Line]]
    footnote: str = ""


def prose(title: str, text: str, ink: Ink = Ink.TEXT) -> Drawing:
    return Drawing(title, lambda width, _: wrapped(text, width, ink))


def verbatim(title: str, text: str) -> Drawing:
    lines = [[Span(line)] for line in text.expandtabs(16).split("\n")]
    return Drawing(title, lambda *_: lines)


class Canvas(Panel):
    def __init__(self, id: str, drawing: Drawing | None = None, focusable: bool = True) -> None:
        super().__init__(id)
        self.can_focus = focusable
        self.show(drawing or prose("", ""))

    def show(self, drawing: Drawing) -> None:
        self._drawing, self.top = drawing, 0
        self._laid_out: tuple[tuple[int, int], Sequence[Line]] | None = None
        self.entitle(drawing.title, drawing.footnote)
        self.renew()

    def load(self, make: Callable[[], Drawing], after: Panel | None = None) -> None:
        self.fetch(make, self.show, after)

    def say(self, message: str) -> None:
        self.show(prose("", message, Ink.DIM))

    def draw(self, width: int, height: int) -> list[Strip]:
        if self._laid_out is None or self._laid_out[0] != (width, height):
            self._laid_out = (width, height), self._drawing.lines(max(width - 2, 1), height)
        lines, inks = self._laid_out[1], styles(self.app.theme)
        self.top = min(self.top, max(len(lines) - height, 0))
        return [
            strip_of([Span(" "), *line], inks, width - 1)
            + strip_of([self.thumb(y, height, len(lines))], inks, 1)
            for y, line in enumerate(lines[self.top : self.top + height])
        ]
