import sys

import griffe
import pytest

from tests.manual import make_game_folder
from tests.reference import api, examples
from tests.reference.page import PAGE, items_by_subject, reference_page

EXAMPLES = {
    f"{api.label(part)}-{number}": source
    for item in api.public().values()
    for part in api.documented_parts(item)
    for number, source in enumerate(api.examples(part), 1)
}
CARELESS = '''
class Door:
    """A door."""
    def __init__(self):
        self.width = 1
        self.left, self.right = 0, 1
    def swing(self, angle, speed):
        """Swing it.

        Args:
            angle: In degrees.
            force: It is gone.
        """
'''


@pytest.fixture(scope="module")
def game_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    make_game_folder(folder)
    return folder


@pytest.mark.parametrize("name", api.public())
def test_a_public_name_is_described(name):
    assert list(api.problems(api.public()[name])) == []


def test_every_kind_of_gap_is_found():
    with griffe.temporary_visited_module(CARELESS) as module:
        found = list(api.problems(module["Door"]))
    beginnings = ["Door.__init__ has no", "Door.width has no", "Door.swing does not describe its argument speed"]
    beginnings += ["Door.swing describes force", "Door.left has no", "Door.right has no"]
    assert [problem[: len(beginning)] for problem, beginning in zip(found, beginnings, strict=True)] == beginnings


def test_a_class_that_is_only_handed_out_is_public():
    assert "FrameStats" in api.public().keys() - api.exported().keys()


@pytest.mark.parametrize("name", ["Menu", "SettingsState", "Theme", "Widget"])
def test_menu_classes_leave_single_underscore_names_to_the_game(name):
    for kind in api.public().values():
        if kind.is_class and name in [base.name for base in [kind, *kind.mro()]]:
            names = api.assigned_names(kind) | kind.members.keys()
            assert [own for own in names if own.startswith("_") and not own.startswith("__")] == [], kind.name


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_uses_the_engine_correctly(name):
    assert examples.wrong_uses(EXAMPLES[name]) == []


@pytest.mark.parametrize("source", ["canvas.txet('a', 0, 0)", "self.audio.play('a.wav', loud=1)", "Slider()"])
def test_a_wrong_example_is_found(source):
    assert len(examples.wrong_uses(source)) == 1


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, game_folder, monkeypatch):
    if missing := examples.missing_parts(EXAMPLES[name], game_folder / "assets"):
        pytest.skip(f"{name} needs the reader's own {', '.join(missing)}")
    monkeypatch.chdir(game_folder)
    monkeypatch.setattr(sys, "argv", ["main.py"])
    examples.keep_engines_brief(monkeypatch)
    examples.run(EXAMPLES[name], game_folder / "assets")


def test_every_public_name_is_under_one_subject():
    assert sorted(item.name for items in items_by_subject().values() for item in items) == sorted(api.public())


def test_an_inherited_method_is_listed_under_the_class_that_a_game_uses():
    page = reference_page()
    assert "`Canvas.light(" in page and "LightCanvas" not in page


def test_the_reference_page_is_current():
    is_current = PAGE.read_text("utf-8") == reference_page()
    assert is_current, "Run: python -m tests.reference"
