"""The manual's examples run, and it names every command and every call."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from real_programs import needs_link_parser

from wordkin.model import Workbench
from wordkin.tui.cli.main import wordkin

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))
BLOCK = re.compile(r"^```(sh|python|sql|output)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def with_examples():
    for page in PAGES:
        if code := "".join(body for _, body in BLOCK.findall(text_of(page))):
            parses = "wordkin check" in code or "link-parser" in code
            yield pytest.param(page, id=page.name, marks=[needs_link_parser] * parses)


@pytest.mark.parametrize("page", list(with_examples()))
def test_examples_run_and_print_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    printed = ""
    for language, body in BLOCK.findall(text_of(page)):
        if language == "output":
            assert printed.endswith(body)
        elif language == "sql":
            with closing(sqlite3.connect(next(tmp_path.glob("*.db")))) as connection:
                assert all(connection.execute(line).fetchall() for line in body.splitlines())
        else:
            program = ["sh", "-ec"] if language == "sh" else [sys.executable, "-c"]
            ran = subprocess.run([*program, body], capture_output=True, encoding="utf-8")
            assert ran.returncode == 0, ran.stderr
            printed = ran.stdout


def test_every_command_and_option_is_documented():
    manual = "".join(map(text_of, PAGES))
    for name, command in wordkin.commands.items():
        assert re.search(f"`{name}[ `]", text_of("docs/commands.md")), name
        options = [o for parameter in command.params for o in parameter.opts if o.startswith("--")]
        assert [option for option in options if option not in manual] == []


def test_every_call_is_documented():
    page = text_of("docs/python.md")
    public = [name for name in dir(Workbench) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.]{name}[(`]", page)] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
