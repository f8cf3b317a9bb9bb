"""Whole games on a simulated network."""

import ast
import random
from collections import deque

import pytest

from engine import KOREAN, EngineError, GameObject, KeyDown, MatchError, ReplayError, SettingsState, State
from engine.core.words import Words
from engine.formats.save_file import encode_save
from engine.input.events import Rebound
from engine.net.input_bytes import take_bytes
from engine.net.messages import Kind
from engine.testing import Harness, Network
from tests.arena import Arena, play_at_random, same_so_far
from tests.conftest import ROOT

FAR = {"latency": 0.04, "jitter": 0.02, "loss": 0.05}


@pytest.fixture(autouse=True)
def quick_and_repeatable(monkeypatch):
    monkeypatch.setattr("engine.net.join_code._KEY_ROUNDS", 1)
    # Which test files are loaded would change the number of packets, and so which of them are lost.
    monkeypatch.setattr("engine.loop.game_description._source_files", lambda folders: [])


@pytest.fixture
def network():
    with Network(**FAR) as network:
        yield network


def match(network, state=Arena, players=2, **options):
    return Harness.match(state, network, players, **{"draw": False, "size": (320, 180)} | options)


def online(peer):
    return peer.game.__engine__.online


def shown(peer):
    return " ".join(map(str, online(peer).lobby.lines()))


class Title(State):
    """H hosts and J joins. Until then it uses up random numbers and makes objects, as a real menu may."""

    code, first_state, result = "red-fox", Arena, None

    def update(self, dt):
        self.world.spawn(GameObject(), random.random(), self.game.rng.random())
        if self.input.pressed("h"):
            self.game.host(self.first_state, code="red-fox")
        if self.input.pressed("j"):
            self.game.join(self.first_state, "host", self.code)

    def resume(self, result):
        self.result, self.best = result, self.game.saves.load("best")


def from_menus(network, hosts=None, guests=None, first_state=Arena, code="red-fox"):
    host, guest = (Harness(Title(), network=network, draw=False, **(options or {})) for options in (hosts, guests))
    host.state.first_state = guest.state.first_state = first_state
    guest.state.code = code
    host.run(ticks=7)
    host.tap("h")
    host.run(frames=20)
    guest.tap("j")
    host.run(seconds=2)
    return host, guest


# Keeping in step.


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_peer_plays_the_same_game(network, players):
    peers = match(network, players=players)
    play_at_random(peers, 8, pointer=True)
    assert same_so_far([peer.state for peer in peers]) > 460
    assert [peer.game.local_player for peer in peers] == list(range(1, players + 1))
    assert all(peers[0].state.runners[n].x != 50 * n for n in range(1, players + 1))


def ticks_until_seen(sender, watcher):
    player, pressed_at = sender.game.local_player, sender.game.ticks
    sender.press("x")
    watcher.run_until(lambda: watcher.state.input.player(player).held("x"))
    sender.release("x")
    delay = watcher.game.ticks - pressed_at - 1
    watcher.run(ticks=30)
    return delay


def test_a_far_match_is_smooth_and_light(network):
    host, guest = peers = match(network)
    sent_before = network.bytes_sent
    play_at_random(peers, 40, pointer=True)
    assert network.bytes_sent - sent_before < 40 * 10_000
    assert all(online(peer).waited_frames < 0.01 * 40 * 60 for peer in peers)
    assert ticks_until_seen(guest, host) == ticks_until_seen(host, guest) == 5


def test_the_delay_follows_the_latency():
    with Network(latency=0.0005) as network:
        host, guest = match(network)
        delays = []
        for network.latency in (0.0005, 0.15, 0.0005):
            host.run(seconds=12)
            delays.append(ticks_until_seen(guest, host))
        assert delays[0] <= 2 and 10 <= delays[1] <= 11 and delays[2] <= 2


@pytest.mark.parametrize(("hosts", "guests"), [(30, 144), (144, 30), (59.94, 60), (240, 75)])
def test_frame_rates_may_differ(network, hosts, guests):
    host, guest = from_menus(network, {"fps": hosts}, {"fps": guests, "timestep": "variable"})
    before = [(peer.game.ticks, peer.game.frames, online(peer).waited_frames) for peer in (host, guest)]
    host.run(seconds=20)
    for peer, (ticks, frames, waited) in zip((host, guest), before, strict=True):
        assert peer.game.ticks - ticks == pytest.approx(1200, rel=0.03)
        assert online(peer).waited_frames - waited < 0.03 * (peer.game.frames - frames)
    same_so_far([host.state, guest.state])


def test_slow_motion_and_hit_stops_keep_in_step(network):
    class Dramatic(Arena):
        def update(self, dt):
            super().update(dt)
            self.time_scale = 0.25 if self.game.ticks % 200 > 170 else 1
            if self.game.ticks % 90 == 0:
                self.hit_stop(0.1)

    peers = match(network, Dramatic)
    play_at_random(peers, 20)
    assert same_so_far([peer.state for peer in peers]) > 780
    assert all(online(peer).waited_frames < 60 for peer in peers)


def test_each_peer_uses_its_own_bindings(network):
    settings = {"engine-settings": {"bindings": {"left": ["z"]}}}
    host, guest = from_menus(network, guests={"saves": settings})
    for peer in (host, guest):
        peer.press("z")
    host.run(ticks=30)
    assert host.state.runners[1].x == 50 and host.state.runners[2].x < 100


def test_the_settings_screen_does_not_split_the_game(network):
    class WithSettings(Arena):
        def enter(self):
            super().enter()
            self.game.push_state(SettingsState({"left": "Left"}))

    host, guest = match(network, WithSettings)
    guest.tap("left")
    host.run(seconds=1)
    assert (host.game.audio.master_volume, guest.game.audio.master_volume) == (1, pytest.approx(0.9))


def test_nobody_can_change_the_keys_of_another_machine(network):
    host, guest = match(network, lambda: SettingsState({"up": "Up"}, player=2))

    def tap(peer, *keys):
        for key in keys:
            peer.tap(key)
            peer.run(ticks=15)

    tap(host, "down", "down", "down", "down", "enter")
    assert not any(widget.busy for widget in host.state.menu.widgets)
    tap(guest, "enter", "k")
    tap(host, "down", "enter")  # This row is "Default keys".
    assert host.state.input.player(2).bindings["up"][0] == "k"
    tap(guest, "enter")
    assert host.state.input.player(2).bindings["up"][0] == "up"


def test_a_notice_says_for_a_moment_which_player_you_are(network):
    host, guest = match(network, State)
    assert host.screenshot()[..., :3].any() and (host.screenshot() != guest.screenshot()).any()
    host.run(seconds=4)
    assert not host.screenshot()[..., :3].any()


def test_an_event_that_a_tick_posts_comes_once(network):
    class Posting(State):
        presses = 0

        def handle_events(self, events):
            self.presses += events.count(KeyDown("p"))
            if self.game.ticks == 10:
                self.game.post(KeyDown("p"))

    host, guest = match(network, Posting)
    host.run(seconds=1)
    assert host.state.presses == guest.state.presses == 1


def test_only_draw_may_know_the_local_player(network, play):
    class Peeking(State):
        def draw(self, canvas):
            self.seen = self.game.local_player

        def update(self, dt):
            if self.input.pressed("x"):
                self.seen = self.game.local_player

    host, guest = match(network, Peeking, draw=True)
    alone = play(Peeking())
    host.run(ticks=5)
    alone.run(frames=1)
    assert (host.state.seen, guest.state.seen, alone.state.seen) == (1, 2, None)
    with pytest.raises(EngineError, match="only draw may read it"):
        alone.tap("x")


def test_a_sound_for_one_player_plays_in_every_game_but_is_heard_on_one_machine(network):
    class Beeping(State):
        def enter(self):
            self.voice = self.audio.play(ROOT / "assets/sounds/win.wav", loop=True, player=2)

    peers = match(network, Beeping)
    assert [peer.state.voice.playing for peer in peers] == [True, True]
    assert [len(peer.game.__engine__.sound.voices._heard) for peer in peers] == [0, 1]


# Interruptions.


@pytest.mark.parametrize("who", [0, 1])
def test_lost_focus_and_a_dragged_window_do_not_end_the_match(network, who):
    peers = match(network)
    peers[who].focus(False)
    peers[0].run(ticks=60)
    peers[who].stall(25)
    other = peers[1 - who]
    assert other.game.ticks < 80 and online(other).peer.lockstep.missing() == [who + 1]
    peers[0].run(seconds=3)
    waited = [online(peer).waited_frames for peer in peers]
    peers[0].run(seconds=3)
    assert same_so_far([peer.state for peer in peers]) > 400 and other.state.left == []
    assert all(online(peer).waited_frames - before < 5 for peer, before in zip(peers, waited, strict=True))


def test_a_short_break_in_the_network_only_delays_the_match(network):
    peers = match(network)
    network.loss = 1
    play_at_random(peers, 5)
    network.loss = 0.05
    play_at_random(peers, 3)
    assert same_so_far([peer.state for peer in peers]) > 160 and peers[0].state.left == []


@pytest.mark.parametrize("way", ["closes", "freezes"])
def test_a_guest_leaves_in_the_same_tick_for_everybody(network, way):
    *others, leaver = peers = match(network, players=4)
    play_at_random(peers, 1)
    leaver.press("a")
    leaver.run(ticks=20)
    leaver.close() if way == "closes" else leaver.stall(131)
    others[0].run(ticks=60)
    assert [player for player, _ in others[0].state.left] == [4]
    for peer in others:
        assert peer.state.left == others[0].state.left and peer.state.input.players == [1, 2, 3]
        assert not peer.state.input.player(4).held("a")
    same_so_far([peer.state for peer in others])


def test_when_the_host_closes_each_guest_goes_on_alone_from_the_same_tick(network):
    host, second, third = peers = match(network, players=3)
    play_at_random(peers, 2)
    host.close()
    second.run(ticks=60)
    tick = second.state.left[0][1]
    assert (second.state.left, third.state.left) == ([(1, tick), (3, tick)], [(1, tick), (2, tick)])
    assert second.state.history[:tick] == third.state.history[:tick]
    assert ticks_until_seen(second, second) == 0


def test_when_the_cable_is_pulled_both_are_told(network):
    host, guest = match(network)
    network.loss = 1
    host.run(seconds=9)
    assert host.state.left == guest.state.left == []
    host.run(seconds=2)
    assert (host.state.input.players, guest.state.input.players) == ([1], [2])


@pytest.mark.parametrize("player", [1, 3])
def test_a_divergence_stops_every_peer_with_its_tick_and_a_replay(network, player):
    peers, errors = match(network, players=3), []
    peers[player - 1].run_until(lambda: peers[player - 1].game.ticks == 100)
    peers[player - 1].state.runners[1].x += 1
    for _ in peers:
        with pytest.raises(MatchError, match="different in tick 101 ") as error:
            next(peer for peer in peers if peer.game.running).run(seconds=2)
        errors.append(error.value)
    assert not any(peer.game.running for peer in peers)
    with Harness(Arena(), replay=peers[1].recording) as replay:
        replay.run_to_end()
        assert replay.game.ticks == peers[1].game.ticks > 101
    with Harness(Arena(), replay=peers[player - 1].recording) as replay, pytest.raises(ReplayError):
        replay.run_to_end()


@pytest.mark.parametrize(
    ("kind", "body", "times"),
    [
        (Kind.INPUT_OF_PLAYER + 2, take_bytes(deque([KeyDown("a")])), 1),
        (Kind.LEFT, b"\2", 1),
        (Kind.DIVERGED, bytes(4), 1),
        (Kind.MY_INPUT, b"\xff\xff", 1),
        (Kind.MY_INPUT, b"", 1000),
        (Kind.MY_INPUT, take_bytes(deque([Rebound({"new": ["a"]})])), 2),
        (Kind.CHECKSUMS, bytes(70_000), 1),
    ],
    ids=[
        "another's input",
        "another's leaving",
        "a false divergence",
        "bad input",
        "far ahead",
        "new keys",
        "too long",
    ],
)
def test_a_guest_that_breaks_the_rules_is_dropped_and_harms_nobody(network, kind, body, times):
    host, second, cheat = match(network, players=3)
    for _ in range(times):
        online(cheat).peer._connection.send(kind, body)
    cheat.game.quit()
    host.run(seconds=1)
    assert len(online(host).peer._guests) == 1
    host.run(seconds=11)
    assert host.state.input.players == second.state.input.players == [1, 2]
    assert host.state.runners[2].x == 100 and same_so_far([host.state, second.state]) > 700


def test_noise_and_repeated_packets_change_nothing(network):
    peers, chance, seen = match(network), random.Random(0), deque(maxlen=200)
    carry = network.__engine__.carry

    def carry_with_noise(datagram, sender, port, now):
        seen.append(datagram)
        for sent in (datagram, chance.choice(seen), chance.randbytes(chance.randrange(90))):
            carry(sent, sender, port, now)

    network.__engine__.carry = carry_with_noise
    play_at_random(peers, 5)
    assert same_so_far([peer.state for peer in peers]) > 285 and peers[0].state.left == []


# From a menu.


def test_a_match_from_the_menus_returns_to_them_and_can_be_played_again(network):
    host, guest = peers = from_menus(network)
    seeds = []
    for _ in range(2):
        play_at_random(peers, 2)
        assert same_so_far([host.state, guest.state]) > 100 and len(guest.game.states) == 1
        assert host.game.seed == guest.game.seed
        seeds.append(host.game.seed)
        guest.tap("q")
        host.run(seconds=0.5)
        assert [(peer.state.result, peer.game.local_player) for peer in peers] == [("over", None)] * 2
        host.tap("h")
        guest.tap("j")
        host.run(seconds=3)
    assert seeds[0] != seeds[1]


class Saving(Arena):
    def enter(self):
        super().enter()
        self.seen = self.game.saves.slots(), self.game.saves.load("best")
        self.game.saves.save("best", self.seen[1] + 1)
        self.game.saves.delete("mine")

    def fingerprint(self):
        return self.seen


def test_everybody_sees_the_hosts_saves_and_a_guests_are_untouched(network, tmp_path):
    for name, slots in (("host", {"best": 10, "big": "x" * 100_000}), ("guest", {"best": 500, "mine": 1})):
        (tmp_path / name).mkdir()
        for slot, data in slots.items():
            (tmp_path / name / f"{slot}.json").write_bytes(encode_save(data, 1))
    before = {path: path.read_bytes() for path in (tmp_path / "guest").iterdir()}
    host, guest = from_menus(network, {"save_dir": tmp_path / "host"}, {"save_dir": tmp_path / "guest"}, Saving)
    assert host.state.seen == guest.state.seen == (["best", "big"], 10)
    host.tap("q")
    host.run(seconds=1)
    assert (host.state.best, guest.state.best) == (11, 500)
    assert {path: path.read_bytes() for path in (tmp_path / "guest").iterdir()} == before


def test_a_damaged_save_of_the_host_comes_from_its_backup(network, tmp_path):
    (tmp_path / "best.json").write_bytes(b"{")
    (tmp_path / "best.backup").write_bytes(encode_save(7, 1))
    with pytest.warns(UserWarning, match="damaged"):
        _, guest = from_menus(network, {"save_dir": tmp_path}, first_state=Saving)
    assert guest.state.seen == (["best"], 7)


def test_a_whole_evening_replays_with_no_network(network):
    host, guest = peers = from_menus(network, {"saves": {"best": 10}}, {"saves": {"best": 500}}, Saving)
    play_at_random(peers, 3, pointer=True, stick=True)
    fight = guest.state
    guest.tap("q")
    host.run(seconds=1)
    for peer, key in zip(peers, "hj", strict=True):  # This wait is cancelled.
        peer.tap(key)
        peer.press("escape")
        peer.run(ticks=40)
    for peer in peers:
        title = Title()
        title.first_state = Saving
        with Harness(title, replay=peer.recording) as replay:
            replay.run_until(lambda: isinstance(replay.state, Saving))
            replayed = replay.state
            assert replay.game.local_player == 1 + peers.index(peer)
            replay.run_to_end()
            assert replayed.history == fight.history
            assert (title.best, replay.game.ticks) == (peer.state.best, peer.game.ticks)


def test_taking_over_a_replay_of_a_match_leaves_the_player_alone(network):
    _, guest = match(network)
    guest.run(ticks=60)
    with Harness(Arena(), replay=guest.recording) as replay:
        replay.run(ticks=20)
        replay.game.__engine__.playback.take_over()
        replay.press("left")
        replay.run(ticks=30)
        assert replay.state.left == [(1, 20)] and replay.state.runners[2].x == pytest.approx(50)


def test_a_wrong_code_is_shown_and_the_menu_goes_on(network):
    host, guest = from_menus(network, code="red-dog")
    assert shown(guest) == "The code is wrong." and "1 of 2" in shown(host)
    guest.state.code = "RED FOX"
    guest.tap("space")
    guest.tap("j")
    host.run(seconds=2)
    assert isinstance(guest.state, Arena)


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        ({"id": "other"}, "id: other here, Harness there"),
        ({"size": (64, 48)}, "size: 64 x 48 here, 640 x 480 there"),
        ({"tick_rate": 30}, "ticks/s: 30 here, 60 there"),
        ({"seed": 5}, "seed: 5 here, 0 there"),
        ({"actions": {"jump": ["w"]}}, "actions: "),
    ],
)
def test_both_are_told_what_differs(network, options, difference):
    host, guest = from_menus(network, guests=options)
    assert difference in shown(guest) and difference.partition(":")[0] in shown(host)
    assert host.game.local_player is guest.game.local_player is None


def test_a_guest_with_no_seed_takes_the_hosts(network):
    host, guest = from_menus(network, {"seed": None}, {"seed": None})
    assert host.game.seed == guest.game.seed and same_so_far([host.state, guest.state]) > 30


def test_a_late_guest_is_told_that_the_match_has_begun(network):
    from_menus(network)
    late = Harness(Title(), network=network)
    late.tap("j")
    late.run(seconds=2)
    assert shown(late) == "The match is full, or has begun."


def test_a_guest_that_cancels_frees_its_seat_and_a_host_that_cancels_tells_the_guests(network):
    host, first, second = (Harness(State(), network=network, draw=False) for _ in range(3))
    host.game.host(Arena, code="x", players=3)
    first.game.join(Arena, "host", "x")
    host.run(seconds=2)
    assert "2 of 3" in shown(host) and "2 of 3" in shown(first)
    first.tap("escape")
    host.run(seconds=1)
    assert "1 of 3" in shown(host)
    second.game.join(Arena, "host", "x")
    host.run(seconds=2)
    host.tap("escape")
    host.run(seconds=1)
    assert shown(second) == "The host has left."


def test_a_guest_may_start_before_the_host(network):
    host, guest = (Harness(State(), network=network, draw=False) for _ in range(2))
    guest.game.join(Arena, "host", "x")
    guest.run(seconds=20)
    assert "No answer yet" in shown(guest)
    host.game.host(Arena, code="x")
    host.run(seconds=2)
    assert guest.game.local_player == 2


def test_a_key_that_is_released_on_the_waiting_screen_is_not_held_afterwards(play):
    harness = play(Title())
    harness.press("h")
    harness.run(frames=5)
    harness.release("h")
    harness.tap("escape")
    assert not harness.state.input.held("h")


def test_the_waiting_screen_has_a_new_code_each_time_and_fits_a_small_canvas(play):
    harness, codes = play(size=(320, 180), words=KOREAN), set()
    for _ in range(2):
        harness.game.host(Arena)
        harness.run(frames=2)
        codes.add(shown(harness))
        picture = harness.screenshot()
        assert (picture[:, [0, -1]] == picture[0, 0]).all() and (picture != picture[0, 0]).any()
        harness.tap("escape")
    assert len(codes) == 2


def test_a_test_that_waits_for_nobody_says_so(play):
    harness = play(draw=False)
    harness.game.join(Arena, "not an address", "x")
    with pytest.raises(EngineError, match=r"waited a minute.*'not an address' is not an address"):
        harness.run(ticks=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.host(Arena()), "Leave out the brackets"),
        (lambda game: game.host(Arena, players=5), "players"),
        (lambda game: game.host(Arena, code="--"), "letters or digits"),
        (lambda game: game.join(Arena, ("pc", 1), "x"), "address must be"),
        (lambda game: game.join(Arena, "pc", None), "code must be"),
        (lambda game: [game.host(Arena), game.host(Arena)], "waiting for one"),
    ],
)
def test_wrong_calls(play, call, message):
    with pytest.raises(EngineError, match=message):
        call(play().game)


def test_every_notice_can_be_translated():
    from engine.net.guest import _REFUSALS

    files = [*(ROOT / "engine/net").glob("*.py"), ROOT / "engine/loop/lobby.py"]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in ("Notice", "AddressError")]
    texts = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)} | set(_REFUSALS.values())
    assert len(texts) > 15 and texts <= Words(KOREAN).keys()
