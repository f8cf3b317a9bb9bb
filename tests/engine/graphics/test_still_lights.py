from engine import GameObject, State
from engine.graphics.render import shadow_maps


class Room(State):
    def enter(self):
        self.wall = self.world.spawn(GameObject(), 31, 10)
        self.wall.size, self.wall.solid = (3, 41), True

    def draw(self, canvas):
        canvas.clear("white")
        with canvas.lights("black"):
            canvas.light(11, 31, 93, (255, 255, 255, 255 - self.game.ticks), shadows=self.world)


def test_a_still_light_casts_its_rays_again_only_when_a_solid_changes(play, monkeypatch):
    casts, cast_rays = [], shadow_maps.cast_rays
    monkeypatch.setattr(shadow_maps, "cast_rays", lambda *arguments: casts.append(1) or cast_rays(*arguments))
    harness = play(Room(), size=(64, 64))
    harness.run(frames=5)
    assert (len(casts), harness.screenshot()[31, 45, 0]) == (1, 0)

    harness.state.wall.teleport(55, 10)
    harness.run(frames=5)
    assert len(casts) == 2
    assert harness.screenshot()[31, 45, 0] > 100
