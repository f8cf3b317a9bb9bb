"""The overlay's hit boxes in a game that chooses among its cameras."""

from engine import GameObject, State


class OneOfTwo(State):
    def enter(self):
        self.world.spawn(GameObject(), 5000, 5000).size = (40, 40)
        self.add_camera((0, 0, *self.game.size)).teleport(4800, 4850)

    def draw(self, canvas):
        with canvas.through(self.camera):
            self.world.draw(canvas)


def test_hit_boxes_are_not_shown_through_a_camera_that_the_game_does_not_draw(play):
    harness = play(OneOfTwo(), debug=True)
    harness.tap("f3")
    harness.run(frames=2)
    assert not harness.screenshot()[380:440, 510:570, :3].any()
