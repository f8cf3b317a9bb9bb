"""The words that a guest must know in order to join, and the key that is made from them."""

import hashlib
import secrets
import unicodedata

WORDS_IN_A_CODE = 4
# Somebody who has seen a handshake can try codes at home. These rounds make each try slow.
_KEY_ROUNDS = 50_000

WORDS = """
    ant apple arm baby bag ball banana bank beach bean bed bell belt bike bird black blue boat bone book box boy bread
    brown bus butter cake camp candy cap car card cat chair cheese city class clock cloud club coat coffee coin cold
    cook corn cow crab cream cup dance dark day desk dish doctor dog doll door dragon dream drum duck earth east egg
    face fan farm fast film fire fish flag floor fly food foot fork fox frog fruit game garden gate gift girl glass goal
    goat gold golf grape grass green guitar ham hand happy hat head hello hero hill home honey horse hot hotel house ice
    idea ink island jam jazz job juice jump jungle key king kite kiwi lake lamp leaf leg lemon lion long love lucky
    lunch magic mango map mask melon milk mint money monkey moon mouse movie music name neck nest net north nose note
    nurse ocean oil olive onion open orange owl page paint panda paper park party peach pen piano picnic pig pilot pink
    pizza planet pond pool potato queen quiz rabbit radio rain red rice ring river robot rock roof room rope rose ruler
    run salad salt sand school sheep ship shirt shoe shop silver sing ski sky sleep smile snake snow soap sock sofa song
    soup south space spoon spring star stone storm sugar summer swim table talk taxi team tennis tent tiger time tomato
    tower toy train tree truck tulip uncle violin walk wall water west white wind wolf yellow zebra zoo
""".split()  # noqa: SIM905


def random_code() -> str:
    return "-".join(secrets.choice(WORDS) for _ in range(WORDS_IN_A_CODE))


def plain_code(code: str) -> str:
    """Return only the letters and digits of a code, so that "Red Fox" and "red-fox" are the same code."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold()))


def key_of(code: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", plain_code(code).encode(), salt, _KEY_ROUNDS)
