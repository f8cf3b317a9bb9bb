"""Writes the adventure's sheets and pictures. Needs Pillow: python assets/scripts/adventure_art.py"""

import json
from collections.abc import Mapping
from typing import Any

import adventure_dokkaebi as dokkaebi
import adventure_people as people
import adventure_things as things
from adventure_paint import Clips
from adventure_title import title
from PIL import Image
from pixels import ASSETS, save, strip


def write_sheet(name: str, frames: Mapping[str, tuple[int, Image.Image]], tags: list[dict[str, Any]]) -> None:
    """With the JSON that Aseprite would export."""
    save(strip([image for _, image in frames.values()]), f"adventure/{name}.png")
    places = {
        key: {"frame": {"x": image.width * index, "y": 0, "w": image.width, "h": image.height}, "duration": duration}
        for index, (key, (duration, image)) in enumerate(frames.items())
    }
    sheet = {"frames": places, "meta": {"image": f"{name}.png", "frameTags": tags}}
    (ASSETS / "adventure" / f"{name}.json").write_text(json.dumps(sheet) + "\n")


def write_clips(name: str, clips: Clips) -> None:
    frames: dict[str, tuple[int, Image.Image]] = {}
    tags = []
    for tag, (duration, images) in clips.items():
        tags.append({"name": tag, "from": len(frames), "to": len(frames) + len(images) - 1, "direction": "forward"})
        for image in images:
            frames[f"{name} {len(frames)}.aseprite"] = duration, image
    write_sheet(name, frames, tags)


def main() -> None:
    animated: dict[str, Clips] = {
        "hero": people.hero_clips(),
        "villagers": people.villager_clips(),
        "goblin": dokkaebi.small_clips(),
        "boss": dokkaebi.big_clips(),
        "slash": things.slash_clips(),
        "puff": {"puff": (70, [things.puff(age) for age in range(5)])},
        "torch": {"burn": (110, [things.torch(frame) for frame in range(4)])},
        "chest": {"closed": (100, [things.chest(False)]), "open": (100, [things.chest(True)])},
        "gate": {"closed": (100, [things.gate(0)]), "open": (90, [things.gate(sunk) for sunk in (5, 11, 17, 25)])},
    }
    for name, clips in animated.items():
        write_clips(name, clips)
    portraits = {name: people.portrait(name) for name in people.VILLAGERS}
    for name, images in {"items": things.items(), "hearts": things.hearts(), "portraits": portraits}.items():
        write_sheet(name, {key: (100, image) for key, image in images.items()}, [])
    pictures = {"bell": things.bell(20), "cursor": things.cursor(), "icon": things.window_icon(), "title": title()}
    for name, image in pictures.items():
        save(image, f"adventure/{name}.png")


if __name__ == "__main__":
    main()
