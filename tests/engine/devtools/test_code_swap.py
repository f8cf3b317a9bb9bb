"""Saved code is swapped into modules that are in use."""

import importlib
import sys
import traceback
from textwrap import dedent

import pytest

from engine.devtools.code_swap import CodeSwapper


class Project:
    def __init__(self, folder):
        self.folder = folder

    def load(self, encode=str.encode, **sources):
        """Returns the last module."""
        for name, source in sources.items():
            (self.folder / f"{name}.py").write_bytes(encode(dedent(source)))
        importlib.invalidate_caches()
        modules = [importlib.import_module(name) for name in sources]
        self.swapper = CodeSwapper({self.folder})
        return modules[-1]

    def edit(self, old, new, name="mine"):
        """Returns what could not be swapped."""
        path = self.folder / f"{name}.py"
        assert old.encode() in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
        return self.swapper.swap({path}).limits


@pytest.fixture
def project(tmp_path, monkeypatch):
    (folder := tmp_path.resolve() / "내 게임").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Project(folder)
    for path in folder.glob("*.py"):
        sys.modules.pop(path.stem, None)


CALLABLES = """
import functools

def twice(function):
    def wrapper(*args):
        return 2 * function(*args)
    return wrapper

def plain():
    return 100

@twice
def decorated():
    return 100 / 2

@functools.cache
def cached():
    return 100

def default(a=100, *, b=100):
    return (a + b) / 2

def outer(n):
    return lambda: n * 100

class Base:
    def inherited(self):
        return 1

class Thing(Base):
    def method(self):
        return 100

    def inherited(self):
        return super().inherited() * 100

    @property
    def value(self):
        return 100

    @value.setter
    def value(self, value):
        pass

    @staticmethod
    def static(a=100):
        return a

    @classmethod
    def of_class(cls):
        return cls.__private(None)

    def __private(self):
        return 100
"""


@pytest.mark.parametrize(
    "encode", [str.encode, lambda text: ("# 한글" + text).replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_callables_that_are_already_held_run_the_new_code(project, encode):
    mine = project.load(encode, mine=CALLABLES)
    thing = mine.Thing()
    held = [mine.plain, mine.decorated, mine.cached, mine.default, mine.outer(1), lambda: thing.value]
    held += [thing.method, thing.inherited, thing.static, thing.of_class]
    for old, new in ((100, 200), (200, 300)):
        assert [call() for call in held] == [old] * len(held)
        assert project.edit(str(old), str(new)) == []
        assert [call() for call in held] == [new] * len(held)


def test_a_held_method_can_gain_and_lose_super_and_yield(project):
    held = project.load(mine=CALLABLES).Thing().inherited
    for old, new, result in (
        ("super().inherited() * 100", "-5", -5),
        ("-5", "super().inherited() + 6", 7),
        ("+ 6", "+ 7", 8),
    ):
        assert project.edit(old, new) == []
        assert held() == result
    project.edit("return super()", "yield super()")
    assert list(held()) == [8]


def test_new_methods_classes_and_imports_appear_and_removed_ones_go(project):
    mine = project.load(mine=CALLABLES)
    thing = mine.Thing()
    (project.folder / "extra.py").write_text("BONUS = 4")
    project.edit("import functools", "import functools\nfrom extra import BONUS\nclass New:\n    size = BONUS")
    project.edit(
        "def method(self):\n        return 100", "def __added(self):\n        return super().inherited() + New.size"
    )
    assert (thing._Thing__added(), hasattr(thing, "method")) == (5, False)
    project.edit("+ New.size", "- New.size")
    project.edit("    @value.setter\n    def value(self, value):\n        pass\n", "")
    assert (thing._Thing__added(), thing.value, mine.Thing.value.fset) == (-3, 100, None)
    project.edit("@twice\n", "")
    assert mine.decorated() == 50


def test_a_new_lambda_does_not_take_the_place_of_another(project):
    mine = project.load(mine="def menu():\n    return [lambda: 'play', lambda: 'quit']")
    play, leave = mine.menu()
    project.edit("[", "[lambda: 'help', ")
    project.edit("quit", "bye")
    assert (play(), leave()) == ("play", "bye")


def test_constants_reach_all_that_is_derived_from_them(project):
    mine = project.load(
        settings="SPEED = 1\nJUMP = SPEED * 2\ndef triple():\n    return SPEED * 3\n",
        starred="from settings import *\nFAST = JUMP * 5",
        mine="""
        import settings
        from settings import JUMP as LEAP, SPEED, triple
        from starred import FAST
        TABLE = {"speeds": [settings.SPEED, triple()]}
        class Hero:
            size = (SPEED, LEAP)
            area = size[0] * size[1]
            def run(self, speed=SPEED):
                return speed
        WIDTH = Hero.size[0]
        """,
    )
    hero = mine.Hero()
    assert project.edit("SPEED = 1", "SPEED = 10", "settings") == []
    assert (hero.size, hero.area, hero.run(), mine.WIDTH, mine.FAST) == ((10, 20), 200, 10, 10, 100)
    assert mine.TABLE == {"speeds": [10, 30]}


def test_progress_is_kept_unless_its_own_line_changes(project):
    mine = project.load(mine="MOST = 3\nscore = 0\nenemies = []\nlives = MOST\nrows = [0] * MOST\nspare = MOST\n")
    mine.score, mine.lives, mine.rows[0] = 50, 1, 7
    mine.enemies.append("bat")
    project.edit("MOST = 3", "\n\nMOST = 4")
    assert (mine.score, mine.enemies, mine.lives, mine.rows, mine.spare) == (50, ["bat"], 1, [7, 0, 0], 4)
    project.edit("score = 0", "score = 9")
    assert (mine.score, mine.lives) == (9, 1)


def test_two_modules_go_on_sharing_a_list(project):
    mine = project.load(settings="bag = []", mine="import settings\nfrom settings import bag")
    mine.bag.append("key")
    project.edit("[]", "['map']", "settings")
    assert (mine.bag, mine.bag is mine.settings.bag) == (["map"], True)


def test_tracebacks_have_the_new_line_numbers(project):
    mine = project.load(mine="class A:\n    def fail(self):\n        return 1 / 0\n")
    project.edit("class A", "# one\n# two\nclass A")
    with pytest.raises(ZeroDivisionError) as caught:
        mine.A().fail()
    frame = traceback.extract_tb(caught.tb)[-1]
    assert (frame.lineno, frame.line) == (5, "return 1 / 0")


@pytest.mark.parametrize(("broken", "error"), [("B = (", SyntaxError), ("B = MISSING", NameError)])
def test_a_save_with_an_error_changes_nothing(project, broken, error):
    mine = project.load(mine="def f():\n    return 1\nA = 1\nB = 1\n")
    with pytest.raises(error):
        project.edit("1\nA = 1\nB = 1", f"2\nA = 2\n{broken}")
    assert (mine.f(), mine.A, mine.B) == (1, 1, 1)
    project.edit(broken, "B = 2")
    assert (mine.f(), mine.A, mine.B) == (2, 2, 2)


def test_a_file_that_is_missing_or_empty_while_it_is_saved_changes_nothing(project):
    mine, path = project.load(mine="A = 1"), project.folder / "mine.py"
    for step in (path.unlink, path.touch):
        step()
        assert (project.swapper.swap({path}).files, mine.A) == ([], 1)


STUCK = """
import dataclasses
SPEED = 1
runs = []
runs.append("first")
class Base: pass
class Hero:
    def __init__(self):
        self.speed = SPEED
def script():
    yield "old"
    yield "old"
@dataclasses.dataclass
class Stats:
    hp: int = 3
"""


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"first"', '"second"', "Line 5 of mine.py runs only at the start."),
        ("SPEED = 1", "SPEED = 2", "Hero.__init__ has already run"),
        ("self.speed", "self.hp = self.speed", "Hero.__init__ has already run"),
        ("Hero:", "Hero(Base):", "The bases or decorators of Hero"),
        ("Hero:", "Player:", "objects of the old class Hero"),
        ('"old"', '"new"', "The script script is still running"),
        ("int = 3", "int = 4", "The fields of Stats"),
    ],
)
def test_what_cannot_be_swapped_is_said(project, old, new, told):
    mine = project.load(mine=STUCK)
    _hero, script = mine.Hero(), mine.script()
    next(script)
    (limit,) = project.edit(old, new)
    assert (told in limit, mine.runs) == (True, ["first"])


def test_game_objects_follow_the_constants_of_their_class(project, play):
    mine = project.load(mine="from engine import GameObject\nclass Rock(GameObject):\n    solid = True\n")
    world = play().state.world
    rock = world.spawn(mine.Rock())
    project.edit("solid = True", "size = (8, 8)\n    groups = ('rock',)")
    assert (rock.size, mine.Rock().size, list(world.group("rock"))) == ((8, 8), (8, 8), [rock])
    project.edit("size = (8, 8)", "layer = 2")
    assert (rock.size, mine.Rock().size, rock.layer) == ((0, 0), (0, 0), 2)
