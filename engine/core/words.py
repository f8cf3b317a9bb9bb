"""The texts that a player sees from the engine, and how a game replaces them.

To add a text, add one line to `KOREAN`, and show it with `game.words["The English text"]`. If it has fields, call
`format` on the result.
"""

from collections.abc import Iterator, Mapping
from reprlib import repr as brief
from string import Formatter
from types import MappingProxyType
from typing import Any

from engine.core.errors import EngineError, suggestion

# A Korean keyboard has these names printed on it in English.
_PRINTED_KEYS = (
    *("Enter", "Backspace", "Tab", "Caps Lock", "Print Screen", "Scroll Lock", "Pause", "Insert", "Delete"),
    *("Home", "End", "Page Up", "Page Down", "Num Lock"),
)
_SIDES = {"Left": "왼쪽", "Right": "오른쪽"}
_DIRECTIONS = _SIDES | {"Up": "위쪽", "Down": "아래쪽"}
_MODIFIERS = {"Ctrl": "Ctrl", "Shift": "Shift", "Alt": "Alt", "Super": "Win"}
_KEYPAD = {"Divide": "/", "Multiply": "*", "Minus": "-", "Plus": "+", "Period": ".", "Enter": "Enter"}

KOREAN = MappingProxyType(
    {
        "Click to start": "클릭하면 시작합니다",
        # The settings screen and the widgets.
        "Settings": "설정",
        "Settings for player {number}": "플레이어 {number} 설정",
        "Volume": "전체 음량",
        "Music": "음악",
        "Effects": "효과음",
        "Fullscreen": "전체 화면",
        "Default keys": "키 설정 초기화",
        "Back": "뒤로",
        "Press a key": "키를 누르세요",
        # The labels of keys.
        "Space": "스페이스",
        "Escape": "Esc",
        "Menu": "메뉴",
        "Hangul": "한/영",
        "Hanja": "한자",
        **_DIRECTIONS,
        **{key: key for key in _PRINTED_KEYS},
        **{f"{side} {key}": f"{_SIDES[side]} {_MODIFIERS[key]}" for side in _SIDES for key in _MODIFIERS},
        **{f"Keypad {key}": f"숫자패드 {_KEYPAD.get(key, key)}" for key in (*_KEYPAD, *"0123456789")},
        # The labels of the mouse and the pads. A button's name can also be one of the directions above, or "Back".
        "Mouse {button}": "마우스 {button}",
        "Wheel {button}": "휠 {button}",
        "Pad {button}": "패드 {button}",
        "Pad{number} {button}": "패드{number} {button}",
        "Middle": "가운데",
        "Forward": "앞으로",
        "Start": "시작",
        "Guide": "가이드",
        **{f"{side} Shoulder": f"{_SIDES[side]} 범퍼" for side in _SIDES},
        **{f"{side} Trigger": f"{_SIDES[side]} 트리거" for side in _SIDES},
        **{f"{side} Stick": f"{_SIDES[side]} 스틱" for side in _SIDES},
        **{f"{side} Stick {way}": f"{_SIDES[side]} 스틱 {_DIRECTIONS[way]}" for side in _SIDES for way in _DIRECTIONS},
        # Online play.
        "Waiting for players: {here} of {wanted}": "플레이어를 기다리는 중: {wanted}명 중 {here}명",
        "Address: {address}": "주소: {address}",
        "Code: {code}": "참가 코드: {code}",
        "Joining {address}": "{address}에 접속하는 중",
        "Esc: cancel": "Esc: 취소",
        "Press any key": "아무 키나 누르세요",
        "Waiting for player {number}": "플레이어 {number} 기다리는 중",
        "You are player {number}": "당신은 플레이어 {number}입니다",
        "Player {number} has left": "플레이어 {number} 나감",
        "No answer yet. Check the address, and that the host's firewall allows the game.": (
            "아직 응답이 없습니다. 주소가 맞는지, 방장의 방화벽이 게임을 허용하는지 확인하세요."
        ),
        "The code is wrong.": "참가 코드가 틀렸습니다.",
        "Too many wrong codes were tried. Wait a minute.": "코드를 너무 많이 틀렸습니다. 1분 뒤에 다시 하세요.",
        "The match is full, or has begun.": "자리가 없거나 이미 시작한 게임입니다.",
        "The host has left.": "방장이 나갔습니다.",
        "The host has another version of steadyloop.": "방장의 steadyloop 버전이 다릅니다.",
        "The host's game is different.": "방장의 게임과 다릅니다.",
        "A different game tried to join.": "다른 게임이 참가하려고 했습니다.",
        "{name}: {here} here, {there} there": "{name}: 이쪽은 {here}, 상대는 {there}",
        "The saves are too large to send to the other players.": "저장 데이터가 너무 커서 보낼 수 없습니다.",
        "Port {port} is in use or not allowed. Choose another.": "{port}번 포트를 쓸 수 없습니다. 포트를 바꾸세요.",
        "{address} is not an address such as 192.168.0.7:47600.": "{address}: 주소는 192.168.0.7:47600처럼 씁니다.",
        "{address} is not an address of this machine.": "{address}: 이 컴퓨터의 주소가 아닙니다.",
        "No machine is called {address}.": "{address}: 이런 이름의 컴퓨터가 없습니다.",
        # The note after a crash. A bundle on Windows shows it in a message box.
        "A replay of this crash is in {path}": "이 오류의 리플레이가 저장된 곳: {path}",
        "It holds the error, every key, click and text typed into the game (also what was erased), and {saves}.": (
            "이 파일에는 오류 내용과 게임에 입력한 모든 키, 클릭, 글자(지운 것 포함)가 들어 있습니다. {saves}."
        ),
        "the saves that it loaded ({slots})": "불러온 저장 데이터({slots})도 들어 있습니다",
        "no saves": "저장 데이터는 들어 있지 않습니다",
        "The file is private to your account; think of that before you share it.": (
            "본인 계정만 읽을 수 있는 파일이니, 공유하기 전에 한 번 더 생각해 주세요."
        ),
        "To see it again:": "다시 보려면:",
        "To see it again, in PowerShell:": "PowerShell에서 다시 보려면:",
        "Or in Command Prompt:": "명령 프롬프트에서는:",
        "No replay of this crash could be saved: {problem}": "이 오류의 리플레이를 저장하지 못했습니다: {problem}",
    }
)
"""The engine's own texts in Korean, for `Engine(words=KOREAN)`. Its keys are all the texts that can be replaced."""


class Words(Mapping[str, str]):
    """Maps each English text of the engine to the text to show. It cannot be changed, so it is checked only once."""

    def __init__(self, replacements: Mapping[str, str] | None = None) -> None:
        if not isinstance(replacements, Mapping | None):
            raise EngineError(f'words must be KOREAN, or a dict such as {{"Back": "뒤로"}}, not {brief(replacements)}.')
        self._texts = {english: english for english in KOREAN}
        for english, text in (replacements or {}).items():
            self._texts[english] = _checked_text(english, text)

    def __getitem__(self, english: str) -> str:
        return self._texts[english]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __or__(self, more: Mapping[str, str]) -> dict[str, str]:
        return {**self, **more}

    def __repr__(self) -> str:
        return repr(self._texts)


def control_label(words: Mapping[str, str], device: str, name: str) -> str:
    """Return the label of a key or button. `device` is as in "pad2", and `name` is as in "Left Stick"."""
    button = words.get(name, name)  # Letters, digits and F keys are the same in every language.
    if device == "key":
        return button
    if device.startswith("pad") and device != "pad":
        return words["Pad{number} {button}"].format(number=device.removeprefix("pad"), button=button)
    return words[device.title() + " {button}"].format(button=button)


def _checked_text(english: Any, text: Any) -> str:
    if english not in KOREAN:
        hint = suggestion(english, KOREAN) or " The keys of KOREAN are the texts that can be replaced."
        raise EngineError(f"words has {brief(english)}, which is not one of the engine's texts.{hint}")
    if not isinstance(text, str):
        raise EngineError(f"The text for {english!r} must be a string, not {brief(text)}.")
    if (wanted := _fields(english)) != _fields(text):
        fix = f"exactly the fields {' and '.join(sorted(wanted))}" if wanted else "no fields in braces"
        raise EngineError(f"The text for {english!r} must have {fix}, but it is {text!r}.")
    return text


def _fields(text: str) -> set[str]:
    """Return the fields as they are written, such as "{number}". A brace that has no partner counts as one."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return {"{"}
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in parts
        if name is not None
    }


ENGLISH = Words()
"""Every text as it is when a game replaces none."""
