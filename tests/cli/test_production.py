from pathlib import Path

import pytest
from pypdf import PdfReader

from playwright_ai.cli.main import main
from playwright_ai.library import Library, links
from playwright_ai.script import Script
from tests.production.support import FERRY, full_pages, rows, starred

TEXT = full_pages("hull", "deck", "mast") + FERRY


@pytest.fixture(autouse=True)
def imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tide.fountain").write_text(TEXT)
    library("import tide.fountain")


def library(command):
    assert main(["library", *command.split()]) == 0


def update(text):
    Path("new.fountain").write_text(text)
    library("update 1 new.fountain")


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def export(options=""):
    library(f"export 1 out.pdf {options}")
    return pages("out.pdf")


def test_a_script_goes_through_two_revisions():
    library("lock 1")
    white = export()
    library("revise 1")
    update(text := TEXT.replace("deck row 2.", rows("new", 9)))
    blue = export("--revised")
    assert [page.split()[:2] + page.split()[3:4] for page in blue] == [["Blue", "Rev.", "2."], ["Blue", "Rev.", "2A."]]
    assert export() == [white[0], *blue, *white[2:]]
    library("revise 1")
    update(text.replace(full_pages("mast"), ""))
    [pink] = export("--revised --tinted")
    assert pink.startswith("Pink Rev.") and "OMITTED" in pink
    library("export 1 out.fountain")
    assert main(["convert", "out.fountain", "again.pdf"]) == 0
    assert pages("again.pdf") == export() == [white[0], *blue, pink, white[3]]
    library("omit 1 3 --restore")
    assert "mast row 9." in export("--scenes 3")[0]
    library("unlock 1")
    assert not [page for page in export() if "2A." in page]


def test_an_old_copy_of_the_file_and_an_old_version_are_taken_as_changes():
    library("lock 1")
    library("export 1 old.fountain")
    library("revise 1")
    update(Path("old.fountain").read_text().replace("Wait here", "Stay"))
    assert starred(Library().load(1).draft.parsed()) == ["Stay."]
    library("revise 1")
    library("restore 1 1")
    [page] = export("--revised")
    assert page.startswith("Pink") and "Wait here." in page


def test_a_linked_file_holds_the_state_and_takes_edits_made_elsewhere():
    path = Path("tide.fountain")
    links.link(Library(), 1, path)
    export()
    assert path.read_text() == TEXT
    library("lock 1")
    library("revise 1")
    path.write_text(path.read_text().replace("Wait here.", "Wait there."))
    assert len(export("--revised")) == 1
    assert starred(Script.read(path)) == starred(Library().load(1).draft.parsed()) == ["Wait there."]

    other = Path("other.fountain")
    other.write_text(edited := path.read_text().replace("No.", "Yes."))
    library("import other.fountain")
    links.link(Library(), 2, other)
    library("export 2 out.pdf")
    assert other.read_text() == edited


def test_each_name_gets_a_watermarked_copy_of_the_sides():
    library("export 1 sides.pdf --character oda --highlight --names Ann,ann,A/B")
    for name, stem in (("Ann", "Ann"), ("ann", "ann 2"), ("A/B", "A-B")):
        [page] = pages(f"sides - {stem}.pdf")
        assert page.startswith(f"{name} 4.") and "Wait here." in page


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("export 1 out.fdx --scenes 2", "only in a PDF"),
        ("export 1 out.fountain --names Ann", "only a PDF"),
        ("export 1 out.pdf --revised", "no revision has been started"),
        ("export 1 out.pdf --highlight", "needs a name"),
        ("omit 1 2", "lock the scene numbers first"),
        ("omit 1 9", "no scene 9"),
        ("update 1 missing.fountain", "can't read"),
        ("revise 7", "7"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(command, cause, capsys):
    assert main(["library", *command.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not list(Path().glob("out*")) and Library().load(1).draft.text == TEXT
