"""Small sheets, written the way that TexturePacker and Aseprite export them."""

import json

import numpy as np

from engine.sdl.surfaces import save_png

TAGS = {"idle": (0, 2), "run": (3, 7), "step": (4, 5), "hit 2": (8, 8), "fall": (10, 13)}
LAYERS = ("Layer 1", "Layer 2")


def write_page(folder, page, numbers, walk=None):
    """One of a multipack's two pages. Each frame is one pixel, whose red is the number in the frame's name."""
    save_png(np.array([[(number, 0, 0, 255) for number in numbers]], np.uint8), folder / f"pack-{page}.png")
    frames = {f"walk_{number}.png": {"frame": {"x": x, "y": 0, "w": 1, "h": 1}} for x, number in enumerate(numbers)}
    meta = {"image": f"pack-{page}.png", "related_multi_packs": [f"pack-{1 - page}.json"]}
    animations = {"walk": [f"walk_{number}.png" for number in walk]} if walk else {}
    path = folder / f"pack-{page}.json"
    path.write_text(json.dumps({"frames": frames, "animations": animations, "meta": meta}))
    return path


def write_export(
    folder, *, tags=TAGS, only=None, selected=None, split_tags=False, split_layers=False, empty=(), name=None, **meta
):
    """An Aseprite export of 14 frames. Each is one pixel, whose red is its frame number and whose green is its layer.

    `empty` has the (layer, frame) pairs that "Ignore Empty" drops. `name` is an "Item Filename" in Python's syntax.
    """
    pixels, entries = [], []
    for tag in [only] if only else tags if split_tags else [None]:
        numbers = range(tags[tag][0], tags[tag][1] + 1) if tag else selected or range(14)
        for layer in range(2 if split_layers else 1):
            usual = "hero" + " ({layer})" * split_layers + " #{tag}" * bool(tag) + " {frame}" * (len(numbers) > 1)
            for frame, number in enumerate(numbers):
                if (layer, number) in empty:
                    continue
                inner = tag or next((t for t in reversed(tags) if tags[t][0] <= number <= tags[t][1]), "")
                parts = {"tag": inner, "tagframe": number - tags[inner][0] if inner else frame, "layer": LAYERS[layer]}
                key = (name or usual + ".aseprite").format(frame=frame, frame1=frame + 1, **parts)
                area = {"x": len(pixels), "y": 0, "w": 1, "h": 1}
                entries.append(f"{json.dumps(key)}: {json.dumps({'frame': area, 'duration': 100})}")
                pixels.append((number, layer, 0, 255))
    save_png(np.array([pixels], np.uint8), folder / "hero.png")
    meta = {
        "app": "https://www.aseprite.org/",
        "frameTags": [{"name": tag, "from": first, "to": last} for tag, (first, last) in tags.items()],
        "layers": [{"name": layer} for layer in LAYERS],
    } | meta
    # The text is put together here because Aseprite can write the same key twice, which a dict cannot hold.
    (folder / "hero.json").write_text('{"frames": {' + ", ".join(entries) + '}, "meta": ' + json.dumps(meta) + "}")
    return folder / "hero.json"
