"""The bytes on the network: nothing that arrives may do harm, and what is sent arrives whole."""

from collections import deque
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import KeyDown, MouseMove, PadAxis, PadDown, TextTyped
from engine.input.events import Rebound
from engine.net import handshake, packets
from engine.net.address import Address, AddressError, address_to_host, address_to_join
from engine.net.agreement import MAX_SAVES_BYTES, GameDescription, Start
from engine.net.connection import FROM_GUEST, FROM_HOST, SILENT_SECONDS, Connection
from engine.net.handshake import GuestHandshake, HostHandshake, Keys
from engine.net.input_bytes import MAX_EVENTS_IN_A_TICK, events_in, take_bytes
from engine.net.join_code import WORDS, plain_code, random_code
from engine.net.messages import BadMessage, Kind
from engine.net.packets import Data, Reason

KEYS = (b"a" * 16, b"b" * 16)
GUEST = Address("10.0.0.2", 5000)


class Pair:
    """Two connections, and the datagrams that each has sent."""

    def __init__(self, limits=FROM_HOST):
        self.sent, self.answers = [], []
        self.sender = Connection(self.sent.append, KEYS, FROM_GUEST, 0)
        self.receiver = Connection(self.answers.append, KEYS[::-1], limits, 0)

    def packet_with(self, body, now=1):
        self.sender.send(Kind.MY_INPUT, body)
        self.sender.transmit(0, now)
        return self.sent[-1]


@settings(max_examples=300)
@given(st.binary(max_size=80) | st.binary(min_size=1190, max_size=1210), st.sampled_from(b"?!+-x"))
def test_no_bytes_from_a_stranger_are_taken_or_raise(noise, kind):
    pair = Pair()
    for datagram in (noise, b"steadyloop" + bytes([kind]) + noise):
        packet = packets.parse(datagram)
        assert packet is None or packets.parse(packets.pack(packet)) == packet
        assert list(pair.receiver.receive(datagram, 1)) == []
    assert not pair.receiver.has_heard


@settings(max_examples=300)
@given(st.data())
def test_a_changed_or_shortened_packet_is_dropped(data):
    pair = Pair()
    good = pair.packet_with(b"hello")
    changed = bytearray(good)
    changed[data.draw(st.integers(0, len(good) - 1))] ^= data.draw(st.integers(1, 255))
    for bad in (bytes(changed), good[: data.draw(st.integers(0, len(good) - 1))], good + b"\0"):
        assert list(pair.receiver.receive(bad, 1)) == []
    assert list(pair.receiver.receive(good, 1)) == [(Kind.MY_INPUT, b"hello")]


def test_a_packet_cannot_be_sent_back_to_its_sender():
    pair = Pair()
    assert list(pair.sender.receive(pair.packet_with(b"hello"), 1)) == []


def test_a_repeated_packet_gives_nothing_and_keeps_nobody_alive():
    pair = Pair()
    packet = pair.packet_with(b"hello")
    assert len(list(pair.receiver.receive(packet, 1))) == 1
    assert list(pair.receiver.receive(packet, SILENT_SECONDS)) == []
    pair.receiver.transmit(0, SILENT_SECONDS + 1.1)
    assert pair.receiver.is_ended


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 2**32 - 1), st.integers(0, 40) | st.integers(0, 2**32 - 1), st.binary())))
def test_signed_nonsense_at_worst_drops_the_peer(pieces):
    receiver = Pair(FROM_GUEST).receiver
    for number, offset, piece in pieces:
        datagram = packets.pack_signed(Data(number, 0, number % 65536, 0, offset % 65536, True, offset, piece), KEYS[0])
        with suppress(BadMessage):
            assert all(len(body) <= FROM_GUEST.message_bytes for _, body in receiver.receive(datagram, 1))


JSON = st.recursive(st.none() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=4))


@settings(max_examples=500)
@given(st.binary(max_size=30) | JSON.map(lambda data: repr(data).replace("None", "null").replace("'", '"').encode()))
def test_a_body_is_understood_or_refused(body):
    rebound = take_bytes(deque([Rebound({})]))[:1] + len(body).to_bytes(2, "little") + body
    for read, given_body in ((events_in, body), (events_in, rebound), (GameDescription.from_bytes, body)):
        with suppress(BadMessage):
            assert read(given_body) is not None
    with pytest.raises(BadMessage):
        Start.from_bytes(body + b"\nnot zlib")


def test_saves_that_unpack_to_too_much_are_refused():
    with pytest.raises(BadMessage):
        Start.from_bytes(Start(2, 2, 0, {"big": bytes(MAX_SAVES_BYTES + 1)}).to_bytes())
    with pytest.raises(BadMessage):
        Start.from_bytes(Start(2, 2, 0, {"../outside": b"{}"}).to_bytes())


@pytest.mark.parametrize("seed", range(5))
def test_messages_arrive_whole_and_in_order_over_a_terrible_link(seed):
    chance, pair, arrived, on_the_way = Random(seed), Pair(), [], []
    bodies = [chance.randbytes(chance.choice([0, 3, 254, 255, 30_000])) for _ in range(40)]
    for frame in range(1, 3000):
        now = frame / 60
        if frame <= len(bodies):
            pair.sender.send(Kind.MY_INPUT, bodies[frame - 1])
        for connection, sent, other in (
            (pair.sender, pair.sent, pair.receiver),
            (pair.receiver, pair.answers, pair.sender),
        ):
            connection.transmit(0, now)
            assert all(len(datagram) <= packets.MAX_PACKET_BYTES for datagram in sent)
            on_the_way += [(now + chance.random() / 5, other, d) for d in sent * 2 if chance.random() < 0.4]
            sent.clear()
        due, on_the_way = [item for item in on_the_way if item[0] <= now], [i for i in on_the_way if i[0] > now]
        arrived += [body for _, to, datagram in due for _, body in to.receive(datagram, now)]
        if len(arrived) == len(bodies):
            break
    assert arrived == bodies


def test_a_guest_that_sends_too_fast_is_slowed_down():
    pair, taken = Pair(FROM_GUEST), 0
    for _ in range(1000):
        pair.sender.send(Kind.MY_INPUT, bytes(1000))
    for frame in range(1, 121):
        pair.sender.transmit(0, frame / 60)
        while pair.sent:
            taken += sum(len(body) for _, body in pair.receiver.receive(pair.sent.pop(0), frame / 60))
        pair.receiver.transmit(0, frame / 60)
        while pair.answers:
            list(pair.sender.receive(pair.answers.pop(0), frame / 60))
    assert 2 * FROM_GUEST.bytes_per_second < taken <= 3 * FROM_GUEST.bytes_per_second


def test_events_come_back_as_they_were_sent():
    events = [KeyDown("hangul"), MouseMove(-3, 700), PadDown(8, "start"), PadAxis(2, "left_y", -1), TextTyped("안녕")]
    events.append(Rebound({"jump": ["w"]}))
    assert events_in(take_bytes(deque(events))) == events
    assert take_bytes(deque()) == b""


def test_a_flood_of_events_is_spread_over_ticks_and_nothing_is_lost():
    waiting, ticks = deque([KeyDown("a")] * 150 + [TextTyped("가나다" * 100)]), []
    while waiting:
        ticks.append(events_in(take_bytes(waiting)))
    assert max(map(len, ticks)) == MAX_EVENTS_IN_A_TICK
    arrived = [event for events in ticks for event in events]
    assert arrived[:150] == [KeyDown("a")] * 150 and "".join(event.text for event in arrived[150:]) == "가나다" * 100
    with pytest.raises(BadMessage):
        events_in(take_bytes(deque([KeyDown("a")])) * (MAX_EVENTS_IN_A_TICK + 1))


def test_only_a_sticks_last_position_in_a_tick_is_sent():
    waiting = deque([PadAxis(1, "left_x", 0.2), PadAxis(1, "left_y", 1), KeyDown("a"), PadAxis(1, "left_x", -1)])
    assert events_in(take_bytes(waiting)) == [PadAxis(1, "left_x", -1), PadAxis(1, "left_y", 1), KeyDown("a")]


def guess(host, code, sender=GUEST, now=0):
    guest = GuestHandshake(code)
    keys = guest.take(host.answer_hello(guest.next_packet, sender))
    return host.answer_join(guest.next_packet, sender, True, now), keys, guest.next_packet


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setattr("engine.net.join_code._KEY_ROUNDS", 1)
    return HostHandshake("red-fox", 0)


def test_each_guest_gets_keys_of_its_own(host):
    first, second = guess(host, "Red  Fox"), guess(host, "redfox")
    assert first[0] == first[1] and second[0] == second[1]
    assert len({*first[0], *second[0]}) == 4


def test_a_copied_join_is_ignored(host):
    guest = GuestHandshake("red-fox")
    guest.take(host.answer_hello(guest.next_packet, GUEST))
    assert host.answer_join(guest.next_packet, Address("10.0.0.9", 5000), True, 0) is None
    assert isinstance(host.answer_join(guest.next_packet, GUEST, True, 0), Keys)
    assert host.answer_join(guest.next_packet, GUEST, True, 0) is None


def test_wrong_guesses_are_limited_for_each_machine(host):
    _, _, repeated = guess(host, "wrong")
    assert {host.answer_join(repeated, GUEST, True, 0).reason for _ in range(20)} == {Reason.WRONG_CODE}
    reasons = [guess(host, f"wrong {n}", Address(GUEST.host, n))[0].reason for n in range(5)]
    assert reasons == [Reason.WRONG_CODE] * 4 + [Reason.TOO_MANY_GUESSES]
    # Even the right code is refused now. Otherwise the limit would not slow the guessing.
    assert guess(host, "red-fox")[0].reason == Reason.TOO_MANY_GUESSES
    assert isinstance(guess(host, "red-fox", Address("10.0.0.3", 1))[0], Keys)
    assert isinstance(guess(host, "red-fox", now=handshake.SECONDS_FOR_A_GUESS)[0], Keys)


def test_wrong_guesses_are_limited_for_all_machines_together(host):
    reasons = (guess(host, "wrong", Address(f"10.0.1.{n}", 1))[0].reason for n in count())
    assert next(n for n, reason in enumerate(reasons) if reason == Reason.TOO_MANY_GUESSES) == 50


def test_a_host_never_answers_a_stranger_with_more_than_it_got(host):
    hello = GuestHandshake("x").next_packet
    assert len(packets.pack(host.answer_hello(hello, GUEST))) <= len(packets.pack(hello))
    assert host.answer_hello(hello._replace(protocol=2), GUEST).reason == Reason.OTHER_PROTOCOL


def test_a_random_code_is_one_of_four_billion():
    assert len(set(WORDS)) ** len(random_code().split("-")) == 2**32
    assert len({random_code() for _ in range(5)}) > 1
    assert plain_code(" Ｒed_fox 7 ") == "redfox7"


def test_addresses_as_people_type_them():
    assert address_to_host(5000) == address_to_host(" 5000") == ("0.0.0.0", 5000)
    assert address_to_host("127.0.0.1:5000") == address_to_join("１２７.0.0.1：5000 ") == ("127.0.0.1", 5000)
    assert address_to_join("lab-pc-07") == ("lab-pc-07", 47600)


@pytest.mark.parametrize("written", ["", "5000", "a b", "pc:0", "pc:70000", "pc:x", "[::1]:5000", "http://pc", "pc:"])
def test_what_is_not_an_address(written):
    with pytest.raises(AddressError, match="is not an address such as"):
        address_to_join(written)
