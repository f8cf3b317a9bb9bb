"""The rules for edges, under any timing and any changes of the stack."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import TIMESTEPS, KeyDown, KeyUp, State
from engine.testing import Harness

KEYS = "zxc"
steps = st.lists(
    st.one_of(
        st.tuples(st.just("toggle"), st.sampled_from(KEYS)),
        st.tuples(st.just("toggle"), st.sampled_from(KEYS)),
        st.tuples(st.just("frames"), st.integers(1, 4)),
        st.tuples(st.just("stall"), st.floats(0, 0.5)),
        st.tuples(st.sampled_from(["push", "pop", "change", "blur"]), st.none()),
    ),
    max_size=60,
)


class Watcher(State):
    pause_on_focus_loss = False

    def __init__(self, presses, orders):
        self.presses, self.orders, self.open = presses, orders, set()

    def handle_events(self, events):
        for event in events:
            if isinstance(event, KeyDown):
                assert event.key not in self.open
                self.open.add(event.key)
                self.presses[event.key] += 1
            elif isinstance(event, KeyUp):
                self.open.remove(event.key)
        for key in KEYS:
            for name in (key, f"do_{key}"):
                assert self.input.pressed(name) == (KeyDown(key) in events)
                assert self.input.released(name) == (KeyUp(key) in events)
                assert self.input.held(name) or not (self.input.pressed(name) or key in self.open)

    def update(self, dt):
        order = self.orders.pop(0) if self.orders else None
        if order == "pop" and len(self.game.states) > 1:
            self.game.pop_state()
        elif order in ("push", "change"):
            getattr(self.game, f"{order}_state")(Watcher(self.presses, self.orders))


@settings(max_examples=200)
@given(steps, st.sampled_from(TIMESTEPS), st.sampled_from([15, 30, 59.94, 60, 144, 240]))
def test_each_press_reaches_one_tick_and_each_state_sees_pairs(script, timestep, fps):
    sent, seen, down, orders = Counter(), Counter(), set(), []
    actions = {f"do_{key}": [key] for key in KEYS}
    with Harness(Watcher(seen, orders), fps=fps, timestep=timestep, size=(8, 8), actions=actions) as harness:
        for step, value in script:
            if step == "toggle":
                harness.release(value) if value in down else harness.press(value)
                sent[value] += value not in down
                down ^= {value}
            elif step == "frames":
                harness.run(frames=value)
            elif step == "stall":
                harness.stall(value)
            elif step == "blur":
                harness.focus(False)
                down.clear()
            else:
                orders.append(step)
        harness.run(ticks=len(orders) + 2)
        assert seen == +sent
        assert {key for key in KEYS if harness.state.input.held(key)} == down

        for key in down:
            harness.release(key)
        while harness.game.running:
            harness.run(ticks=1)
            assert harness.state.open == set()
            harness.game.pop_state()
