"""Records a game's bodies for Shadowbox. Call body for each on every frame, and then next_tick."""

import json
from collections.abc import Iterable


class Log:
    def __init__(self, path: str = "recording.jsonl") -> None:
        self.file = open(path, "w", encoding="utf-8")  # noqa: SIM115 (open for as long as the game runs)
        self.tick = 0

    def body(self, name: object, box: Iterable[float], **more: object) -> None:
        """`box` is (x, y, w, h) or a pygame.Rect. `more` may have kind, phase, note, placed and any numbers."""
        x, y, w, h = box
        row = {"tick": self.tick, "name": str(name), "x": x, "y": y, "w": w, "h": h, **more}
        print(json.dumps(row), file=self.file)

    def next_tick(self) -> None:
        self.tick += 1
        self.file.flush()
