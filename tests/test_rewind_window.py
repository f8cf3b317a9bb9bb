"""Going back in a replay, with real keys and real restarts."""

from tests.test_window import desktop  # noqa: F401

COUNTER = """
from engine import CommandLine, Engine, State

class Count(State):
    x = 0

    def enter(self):
        print("started;", flush=True)

    def update(self, dt):
        self.x += self.input.pressed("right")
        if self.input.pressed("z"):
            print(f"x={self.x};", flush=True)

    def draw(self, canvas):
        if self.game.ticks in (100, 700):
            print(f"drawn {self.game.ticks};", flush=True)

Engine("counter", size=(320, 180), show_fps=True, options=CommandLine().parse_args()).run(Count())
"""


def test_going_too_far_back_restarts_and_so_does_taking_over_in_the_past(desktop, play, tmp_path):  # noqa: F811
    with play(size=(320, 180), record=tmp_path / "r.replay", draw=False) as harness:
        for _ in range(800):
            harness.tap("right")
    (tmp_path / "main.py").write_text(COUNTER)
    desktop.open(tmp_path / "main.py", "--replay", tmp_path / "r.replay", "--seek", 700)
    desktop.expect("drawn 700;")
    desktop.tap("Prior", "Prior")
    desktop.expect("started;")
    desktop.expect("drawn 100;")
    desktop.focus()
    desktop.tap("Left", "Left", "Left", "Return")
    desktop.expect("started;")
    desktop.focus()
    desktop.tap("z", "z", "z", seconds_each=0.8)
    desktop.expect("x=97;")
