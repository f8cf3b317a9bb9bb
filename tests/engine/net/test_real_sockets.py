"""--host and --join between real processes. Every socket here is on loopback."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from engine.net import sockets
from engine.net.address import Address, AddressError
from tests.conftest import ROOT

GAME = """
import random, sys, time
from engine import CommandLine, Engine, State

EARLY = random.random(), list({"red", "green", "blue", "gold", "pink"})

class Play(State):
    def __init__(self):
        self.total = random.random()

    def update(self, dt):
        self.total += random.random()
        if self.game.ticks == 20 and "--diverge" in sys.argv:
            self.total += 1
        if self.game.ticks == 60:
            print(EARLY, self.total, self.input.players)
            self.game.quit()

    def fingerprint(self):
        return self.total

parser = CommandLine(recorded=["--level"])
parser.add_argument("--level", default="1")
parser.add_argument("--diverge", action="store_true")
Engine("Test", size=(64, 64), tick_rate=120, options=parser.parse_args()).run(Play())
"""


@pytest.fixture
def start(tmp_path):
    """Starts the game in a folder of its own. The guest's copy was saved by Notepad."""

    def run(name, *arguments, source=GAME):
        (tmp_path / name).mkdir(exist_ok=True)
        encoding, newline = ("utf-8-sig", "\r\n") if name == "guest" else ("utf-8", "\n")
        (tmp_path / name / "main.py").write_text(source, encoding, newline=newline)
        command = [sys.executable, "main.py", "--headless", "--seconds", "100", *arguments]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        child = stack.enter_context(subprocess.Popen(command, cwd=tmp_path / name, env=environment, **pipes))
        stack.callback(child.kill)
        return child

    with ExitStack() as stack:
        yield run


def hosted(start, *arguments):
    """Return the host, and the options with which to join it."""
    host = start("host", "--host", "127.0.0.1:0", *arguments)
    _, address, code = (host.stderr.readline().split()[-1] for _ in range(3))
    return host, ["--join", address, "--code", code]


def test_two_processes_play_the_same_game_and_it_replays(start):
    host, joining = hosted(start)
    guest = start("guest", *joining, "--record", "match.replay")
    (hosts, _), (guests, _) = host.communicate(), guest.communicate()
    assert (host.returncode, guest.returncode) == (0, 0)
    assert hosts == guests and hosts.endswith("[1, 2]\n")
    replayed, errors = start("guest", "--replay", "match.replay").communicate()
    assert replayed.startswith(hosts) and "followed the replay" in replayed, errors


def test_a_divergence_leaves_each_a_replay(start):
    host, joining = hosted(start)
    guest = start("guest", *joining, "--diverge")
    for name, child, extra in (("host", host, []), ("guest", guest, ["--diverge"])):
        errors = child.communicate()[1]
        assert child.returncode == 1 and "different in tick 21 " in errors
        assert "--join" not in errors and "--host" not in errors
        replay = re.search(r"A replay of this crash is in (.*)", errors)[1]
        assert "followed the replay" in start(name, "--replay", replay, *extra).communicate()[0]


def test_a_refused_guest_says_why_and_ends(start):
    _, joining = hosted(start)
    wrong_code = start("first", *joining[:-1], "wrong")
    other_game = start("guest", *joining, "--level", "2", source=GAME + "# changed\n")
    assert wrong_code.communicate()[1].endswith("The code is wrong.\n") and wrong_code.returncode == 1
    assert re.search(r"--level: 2 here, 1 there.*main\.py: \w{8} here", other_game.communicate()[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--join 127.0.0.1", "needs --code"),
        ("--join 5000 --code x", "not an address"),
        ("--host 127.0.0.1:99999", "not an address"),
        ("--host 127.0.0.1:0 --join 127.0.0.1", "only one of"),
        ("--players 3", "need --host"),
    ],
)
def test_wrong_options(arguments, message, capsys):
    from engine import CommandLine

    with pytest.raises(SystemExit):
        CommandLine().parse_args(arguments.split())
    assert message in capsys.readouterr().err


def test_a_game_that_does_not_ask_has_no_network(python):
    source = "import sys, engine\nengine.Engine('x', headless=True).close()\nprint('engine.net' in sys.modules)"
    assert python(source=source).stdout == "False\n"


def test_a_port_that_is_taken():
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        with pytest.raises(AddressError, match="in use"):
            sockets.UdpNetwork().listen(Address(*other.getsockname()))


def test_a_host_on_every_network_shows_its_main_address(monkeypatch):
    class Fake:
        def __init__(self, address):
            self.address = address

    monkeypatch.setattr(sockets, "_UdpSocket", Fake)
    monkeypatch.setattr(sockets, "_ADDRESS_FOR_EXAMPLES", ("127.0.0.1", 9))
    assert sockets.UdpNetwork().listen(Address("0.0.0.0", 5000)).address == ("127.0.0.1", 5000)
