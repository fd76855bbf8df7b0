"""The two themes, and the few inks that everything is written in."""

from contextlib import suppress
from enum import Enum, auto
from functools import cache

from platformdirs import user_config_path
from rich.style import Style
from textual.theme import Theme


class Ink(Enum):
    TEXT = auto()
    STRONG = auto()
    DIM = auto()
    FAINT = auto()
    STRUCK = auto()
    ACCENT = auto()
    KEY = auto()
    TAB = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()
    CATEGORY = auto()


DARK = Theme(
    "dark",
    primary="#b9a0f2",
    secondary="#74b9e3",
    success="#80c9a2",
    warning="#e6b96c",
    error="#f0858e",
    foreground="#d6dae2",
    background="#15171c",
    surface="#15171c",
    panel="#23262f",
    variables={"dim": "#8a92a2", "faint": "#434a58", "cursor": "#353052"},
)
LIGHT = Theme(
    "light",
    primary="#6638b8",
    secondary="#14659a",
    success="#1c7549",
    warning="#935500",
    error="#bb2b38",
    foreground="#282b32",
    background="#fbfaf7",
    surface="#fbfaf7",
    panel="#ecebe7",
    dark=False,
    variables={"dim": "#666c79", "faint": "#bdbdbd", "cursor": "#e1d8f7"},
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@cache
def styles(theme_name: str, ground: str = "background") -> dict[Ink, Style]:
    """Each ink on one of the grounds `background`, `panel` and `cursor`."""
    theme = THEMES[theme_name]
    dim = theme.variables["dim"]
    inks = {
        Ink.TEXT: Style(color=theme.foreground),
        Ink.STRONG: Style(color=theme.foreground, bold=True),
        Ink.DIM: Style(color=dim),
        Ink.FAINT: Style(color=theme.variables["faint"]),
        Ink.STRUCK: Style(color=dim, strike=True),
        Ink.ACCENT: Style(color=theme.primary),
        Ink.KEY: Style(color=theme.primary, bold=True),
        Ink.TAB: Style(color=theme.primary, bold=True, reverse=True),
        Ink.GOOD: Style(color=theme.success),
        Ink.WARNING: Style(color=theme.warning),
        Ink.BAD: Style(color=theme.error, bold=True),
        Ink.CATEGORY: Style(color=theme.secondary),
    }
    paper = Style(bgcolor=theme.variables.get(ground) or getattr(theme, ground))
    return {ink: paper + style for ink, style in inks.items()}


def saved_theme() -> str:
    with suppress(OSError, UnicodeError):
        if (name := (user_config_path("wordkin") / "theme").read_text().strip()) in THEMES:
            return name
    return DARK.name


def save_theme(name: str) -> None:
    with suppress(OSError):
        (user_config_path("wordkin", ensure_exists=True) / "theme").write_text(name)
