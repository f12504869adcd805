"""Links a pygame game to Shadowbox, and records any Python game that runs alone. docs/linking.md says how.

Import it before the game's own modules, so that they get its keys and its clock.
"""

import importlib
import json
import os
import random
import select
import socket
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

_LINK = os.environ.get("SHADOWBOX_LINK")
_UNSEEN = bool(_LINK and os.environ.get("SHADOWBOX_UNSEEN"))
# numpy's numbers and arrays have tolist.
_encode = json.JSONEncoder(separators=(",", ":"),
                           default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)).encode


class _Controls:
    """Stands in for the keyboard and the clock while the game is linked."""

    def __init__(self) -> None:
        self.tick = 0
        self.tick_rate = 60.0
        self.held: frozenset[int] = frozenset()
        self.events: list[Any] = []
        self.timers: dict[int, tuple[Any, float, float]] = {}  # Each has its event, its period and when it is due.
        self.is_hurried = _UNSEEN
        if _UNSEEN:
            os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        self.pygame: Any = importlib.import_module("pygame")
        self.real_events = self.pygame.event.get
        self._take_over()

    def __getitem__(self, key: int) -> bool:
        return key in self.held

    def milliseconds(self) -> float:
        return self.tick * 1000 / self.tick_rate

    def _take_over(self) -> None:
        pygame, controls = self.pygame, self

        class Clock:
            def tick(self, framerate: float = 0) -> float:
                return 1000 / controls.tick_rate

            def get_fps(self) -> float:
                return controls.tick_rate

            tick_busy_loop = get_time = get_rawtime = tick

        def unless_hurried(show: Callable[..., None]) -> Callable[..., None]:
            return lambda *areas: None if self.is_hurried else show(*areas)

        pygame.key.get_pressed = lambda: self
        pygame.event.get = self._get_events
        pygame.event.poll = lambda: self.events.pop(0) if self.events else pygame.event.Event(pygame.NOEVENT)
        pygame.time.Clock = pygame.Clock = Clock
        pygame.time.get_ticks = lambda: int(self.milliseconds())
        pygame.time.wait = pygame.time.delay = lambda milliseconds: milliseconds
        pygame.time.set_timer = self._set_timer
        pygame.display.flip = unless_hurried(pygame.display.flip)
        pygame.display.update = unless_hurried(pygame.display.update)
        for name in ("time", "monotonic", "perf_counter"):
            setattr(time, name, lambda: 1_000_000 + self.milliseconds() / 1000)
        vars(time)["sleep"] = lambda seconds: None
        random.seed(0)

    def _get_events(self, eventtype: Any = None, pump: bool = True) -> list[Any]:
        kinds = [eventtype] if isinstance(eventtype, int) else eventtype
        taken = [event for event in self.events if kinds is None or event.type in kinds]
        self.events = [event for event in self.events if event not in taken]
        return taken

    def _set_timer(self, event: Any, millis: float, loops: int = 0) -> None:
        event = self.pygame.event.Event(event) if isinstance(event, int) else event
        self.timers.pop(event.type, None)
        if millis > 0:
            self.timers[event.type] = (event, millis if loops != 1 else 0, self.milliseconds() + millis)

    def posted_events(self) -> list[Any]:
        """Those that the game sent itself. The real keyboard and mouse are dropped."""
        events = self.real_events() if self.pygame.display.get_init() else []
        if any(event.type == self.pygame.QUIT for event in events):
            sys.exit()
        return [event for event in events if event.type >= self.pygame.USEREVENT]

    def restart(self) -> None:
        self.tick, self.held, self.events = 0, frozenset(), []
        self.timers = {kind: (event, period, period) for kind, (event, period, _) in self.timers.items() if period}
        self.posted_events()
        random.seed(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)

    def begin_tick(self, held: frozenset[int], is_hurried: bool) -> None:
        pygame = self.pygame
        self.tick += 1
        self.events = self.posted_events()
        for kind, keys in ((pygame.KEYUP, self.held - held), (pygame.KEYDOWN, held - self.held)):
            self.events += [pygame.event.Event(kind, key=key, mod=0, unicode="", scancode=0) for key in sorted(keys)]
        self.held = held
        for kind, (event, period, due) in list(self.timers.items()):
            if due <= self.milliseconds():
                self.events.append(event)
                self.timers[kind] = (event, period, due + (period or float("inf")))
        self.is_hurried = _UNSEEN or is_hurried
        if screen := pygame.display.get_surface():
            screen.set_clip((0, 0, 0, 0) if self.is_hurried else None)


_controls = _Controls() if _LINK else None


class Log:
    def __init__(self, path: str = "recording.jsonl") -> None:
        self.is_linked = _controls is not None
        self.tick = 0
        self._file = None if self.is_linked else open(path, "w", encoding="utf-8")  # noqa: SIM115 (kept open)
        self._rows: list[str] = []
        self._last: dict[str, str] = {}  # Each body's latest row.
        self._listed: set[str] = set()
        self._shown: set[str] = set()
        self._names: dict[int, tuple[object, str]] = {}
        self._outcome = ""
        self._was_over = False
        self._show: Callable[[], object] = lambda: None
        self._keys: Mapping[str, int] = {}
        self._parameters: dict[str, tuple[dict[str, Any], Callable[[Any], None]]] = {}

    def body(self, name: object, box: Any, **more: object) -> None:
        """`name` is a name, or the game's own object. `box` is (x, y, w, h) or a pygame.Rect.

        `more` may have kind, phase, note, placed and any numbers.
        """
        if not isinstance(name, (str, int)) and hasattr(name, "__dict__"):
            name = self._names.setdefault(id(name), (name, f"{type(name).__name__}{len(self._names) + 1}"))[1]
        name = str(name)
        x, y, w, h = box
        row = _encode({"name": name, "x": x, "y": y, "w": w, "h": h, **more})
        self._listed.add(name)
        if self._last.get(name) != row or "note" in more or "phase" in more:
            self._last[name] = row
            self._rows.append(row)

    def win(self) -> None:
        self._outcome = "won"

    def lose(self) -> None:
        self._outcome = self._outcome or "lost"

    def parameter(self, name: str, owner: Any, attribute: str, least: float | None = None,
                  most: float | None = None) -> None:
        """Makes a slider of an attribute of a module, a class or an object, or of an entry of a dict."""
        is_dict = isinstance(owner, dict)
        usual = owner[attribute] if is_dict else getattr(owner, attribute)

        def put(value: Any) -> None:
            value = float(value) if isinstance(usual, float) else value
            owner.__setitem__(attribute, value) if is_dict else setattr(owner, attribute, value)

        self._parameters[name] = ({"default": usual, "min": least, "max": most}, put)

    def link(self, restart: Callable[..., object], show: Callable[[], object], keys: Mapping[str, int], *,
             tick_rate: float = 60, field: Sequence[float] | None = None, levels: Sequence[str] = (),
             save: Callable[[], Any] | None = None, load: Callable[[Any], object] | None = None) -> None:
        """Call it once, just before the game's loop. `keys` gives pygame's key for each of U, D, L, R, J and K."""
        self._show, self._keys = show, keys
        if not (_controls and _LINK):
            return
        _controls.tick_rate = tick_rate
        self._restart, self._levels, self._save, self._load = restart, list(levels), save, load
        self._slots: dict[int, Any] = {}
        self._to_play: list[str] = []
        self._inbox, self._outbox = b"", ""
        port, token = _LINK.split(":")
        self._socket = socket.create_connection(("127.0.0.1", int(port)))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._send(_encode({"link": 1, "token": token, "keys": "".join(keys), "tick_rate": tick_rate,
                            "field": field, "levels": self._levels, "saves": bool(save and load),
                            "parameters": {name: entry for name, (entry, _) in self._parameters.items()}}))
        self._wait_for_a_tick(_controls)

    def next_tick(self) -> None:
        """Call it at the end of each frame."""
        if not _controls:
            return self._record()
        if hasattr(self, "_socket"):
            self._send_frame()
            self._wait_for_a_tick(_controls)

    def _take_rows(self) -> tuple[list[str], str]:
        """What `show` listed on the last tick, and no longer does, is gone."""
        self._listed = set()
        self._show()
        for name in sorted(self._shown - self._listed):
            self._rows.append(_encode({"name": name, "gone": True}))
            self._last.pop(name, None)
        taken = self._rows, self._outcome
        self._rows, self._outcome, self._shown, self._listed = [], "", self._listed, set()
        return taken

    def _record(self) -> None:
        if self._was_over:
            self._last.clear()
        rows, outcome = self._take_rows()
        pygame = sys.modules.get("pygame")
        held = pygame.key.get_pressed() if pygame and self._keys else {}
        keys = "".join(letter for letter, key in self._keys.items() if held[key])
        rows.append(_encode({"keys": keys, **({outcome: True} if outcome else {})}))
        # A game that goes on after a win or a loss has put its bodies somewhere on purpose.
        start = f'{{"tick":{self.tick},' + ('"placed":true,' if self._was_over and not outcome else "")
        print("\n".join(start + row[1:] for row in rows), file=self._file, flush=True)
        self._was_over = bool(outcome)
        self.tick += 1

    def _send_frame(self) -> None:
        rows, outcome = self._take_rows()
        if outcome:
            self._to_play.clear()
        self._send('{"bodies":[' + ",".join(rows) + (f'],"{outcome}":true}}' if outcome else "]}"))

    def _send(self, line: str) -> None:
        self._outbox += line + "\n"
        if len(self._to_play) % 16 == 0:
            self._socket.sendall(self._outbox.encode())
            self._outbox = ""

    def _receive(self, controls: _Controls) -> Any:
        while b"\n" not in self._inbox:
            while not select.select([self._socket], [], [], 0.05)[0]:
                if controls.pygame.display.get_init() and controls.real_events(controls.pygame.QUIT):
                    sys.exit()
            piece = self._socket.recv(1 << 16)
            if not piece:
                sys.exit()
            self._inbox += piece
        line, self._inbox = self._inbox.split(b"\n", 1)
        return json.loads(line)

    def _set(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self._parameters[name][1](value)

    def _start(self, controls: _Controls, level: str | None, parameters: Mapping[str, Any]) -> None:
        self._rows, self._last, self._shown, self._names = [], {}, set(), {}
        controls.restart()
        self._set(parameters)
        self._restart(level or self._levels[0]) if self._levels else self._restart()
        self._set(parameters)
        self._outcome = ""
        self._send_frame()

    def _wait_for_a_tick(self, controls: _Controls) -> None:
        while not self._to_play:
            message = self._receive(controls)
            if "start" in message:
                self._start(controls, message["start"]["level"], message["start"]["parameters"])
            self._set(message.get("set", {}))
            self._to_play = message.get("play", [])[::-1]
            self._slots.pop(message.get("forget"), None)
            if "save" in message and self._save:
                self._slots[message["save"]] = (self._save(), random.getstate(), controls.tick, controls.held,
                                                dict(controls.timers), dict(self._last), self._shown)
            if "load" in message and self._load:
                state, dice, controls.tick, controls.held, timers, last, self._shown = self._slots[message["load"]]
                self._load(state)
                random.setstate(dice)
                controls.timers, self._last, self._rows = dict(timers), dict(last), []
        held = frozenset(self._keys[letter] for letter in self._to_play.pop())
        controls.begin_tick(held, is_hurried=bool(self._to_play))
