"""Matches that begin, or end, at an awkward moment."""

import json
import random

import pytest

from engine import GameObject, MatchError, SettingsState, State
from engine.formats.save_file import decode_save, encode_save
from engine.testing import Harness, Network
from tests.arena import Arena, same_so_far
from tests.engine.net.test_matches import Title, from_menus, match, network, online, quick_and_repeatable, shown

__all__ = ["network", "quick_and_repeatable"]


def saved(folder, slot):
    return decode_save((folder / f"{slot}.json").read_bytes()).data


@pytest.mark.parametrize("seed", range(4))
def test_of_two_guests_who_want_the_last_seat_one_is_told_that_the_match_is_full(seed):
    with Network(latency=0.04, jitter=0.03, seed=seed) as network:
        host, *guests = (Harness(State(), network=network, draw=False) for _ in range(3))
        host.game.host(Arena, code="x")
        for guest in guests:
            guest.game.join(Arena, "host", "x")
        host.run(seconds=2)
        (refused,) = (guest for guest in guests if guest.game.local_player is None)
        assert shown(refused) == "The match is full, or has begun."


def test_a_guest_that_cancels_while_the_saves_arrive_leaves_in_the_first_tick(network):
    saves = {"big": random.Random(0).randbytes(300_000).hex()}
    host, guest = Harness(Title(), network=network, saves=saves), Harness(Title(), network=network)
    host.tap("h")
    guest.tap("j")
    while not online(host).match:
        host.run(frames=1)
    guest.tap("escape")
    host.run(seconds=3)
    assert host.state.left == [(2, 0)] and isinstance(guest.state, Title)


def test_a_guest_is_told_when_the_host_closes_while_the_saves_arrive(network):
    saves = {"big": random.Random(0).randbytes(2_000_000).hex()}
    host, guest = Harness(Title(), network=network, saves=saves), Harness(Title(), network=network, draw=False)
    host.tap("h")
    guest.tap("j")
    while not online(host).match:
        host.run(frames=1)
    host.close()
    guest.run(seconds=11)
    assert shown(guest) == "The host has left."


@pytest.mark.parametrize("players", [2, 4])
def test_the_last_tick_is_the_same_for_everybody(network, players):
    peers = match(network, players=players)
    states = [peer.state for peer in peers]
    peers[-1].tap("q")
    for peer in peers:
        peer.run_to_end()
    assert {len(state.history) for state in states} == {same_so_far(states)}
    assert not any(state.left for state in states)


def test_a_set_of_objects_has_one_order_whatever_came_before_the_match(network):
    class Crowd(State):
        def enter(self):
            self.order = [each.x for each in {self.world.spawn(GameObject(), x, 0) for x in range(30)}]

    host, guest = from_menus(network, first_state=Crowd)
    assert host.state.order == guest.state.order


def test_a_map_that_was_changed_before_the_match_is_whole_again_in_it(network, tmp_path):
    layer = {"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [0]}
    size = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal"}
    (path := tmp_path / "level.tmj").write_text(json.dumps({**size, "layers": [layer], "tilesets": []}))

    class Digging(State):
        def enter(self):
            self.holes = self.assets.tilemap(path).properties.setdefault("holes", [])
            self.holes.append("in the match")

    host, guest = (Harness(State(), network=network, draw=False) for _ in range(2))
    host.game.assets.tilemap(path).properties["holes"] = ["before"]
    host.game.host(Digging, code="x")
    guest.game.join(Digging, "host", "x")
    host.run(seconds=2)
    assert host.state.holes == guest.state.holes
    host.game.pop_state()
    assert host.game.assets.tilemap(path).properties["holes"] == ["before"]


class WithSettings(Arena):
    def enter(self):
        super().enter()
        self.game.push_state(SettingsState())


def test_a_volume_that_is_changed_in_a_match_is_saved_on_that_machine_only(network, tmp_path):
    hosts, guests = tmp_path / "host", tmp_path / "guest"
    guests.mkdir()
    (guests / "engine-settings.json").write_bytes(encode_save({"bindings": {"up": ["z"]}}, 1))
    host, guest = from_menus(network, {"save_dir": hosts}, {"save_dir": guests}, WithSettings)
    for key in ("left", "escape"):
        guest.tap(key)
        host.run(seconds=1)
    settings = saved(guests, "engine-settings")
    assert (settings["master_volume"], settings["bindings"]) == (pytest.approx(0.9), {"up": ["z"]})
    assert not hosts.exists() and same_so_far([host.state, guest.state]) > 30
    title = Title()
    title.first_state = WithSettings
    with Harness(title, replay=guest.recording) as replay:
        replay.run_to_end()
        assert replay.state.history == guest.state.history


def test_animations_get_exactly_the_same_times_however_long_each_menu_ran(network):
    class Timed(Arena):
        def update(self, dt):
            self.history.append(self.game.__engine__.game_time.stopwatch.seconds)

    assert same_so_far([peer.state for peer in from_menus(network, first_state=Timed)]) > 30


def test_a_host_that_closes_first_passes_on_the_input_that_was_late(network):
    host, second, third = match(network, players=3)
    host.run(seconds=1)
    record, carry = network.__engine__, network.__engine__.carry
    record.carry = lambda datagram, sender, *rest: sender.host == "10.0.0.3" or carry(datagram, sender, *rest)
    host.run(seconds=0.5)
    record.carry = carry
    host.close()
    second.run(ticks=60)
    assert second.state.left[0] == third.state.left[0]


def test_a_menu_can_host_again_in_the_tick_in_which_the_match_ends(network):
    host, _ = from_menus(network)
    host.game.__engine__.stack.states[0].resume = lambda result: host.game.host(Arena)
    host.tap("q")
    host.run(seconds=1)
    assert "1 of 2" in shown(host)


def test_a_divergence_in_a_guests_last_ticks_is_noticed(network):
    host, guest = from_menus(network)
    guest.run_until(lambda: guest.game.ticks == 200)
    guest.state.runners[1].x += 1
    guest.run(ticks=2)
    guest.game.pop_state()
    with pytest.raises(MatchError, match="tick 201 "):
        host.run(seconds=1)


def test_a_pad_that_is_unplugged_during_a_match_is_gone_after_it(network):
    host, guest = (Harness(State(), network=network, draw=False) for _ in range(2))
    guest.plug()
    guest.run(ticks=1)
    assert guest.state.input.players == [1]
    host.game.host(Arena, code="x")
    guest.game.join(Arena, "host", "x")
    host.run(seconds=2)
    guest.unplug()
    guest.tap("q")
    host.run(seconds=1)
    assert type(guest.state) is State and guest.state.input.players == []
