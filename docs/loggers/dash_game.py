"""A tiny pygame game with a real bug. docs/linking.md goes from linking it to the fix.

The arrows run, Space jumps and X dashes. The key is on the ledge, and it opens the gate.
"""

from dataclasses import dataclass

from shadowbox_log import Log  # isort: skip

import pygame

WALLS = {"floor": (0, 200, 480, 40), "left": (-20, 0, 20, 240), "right": (480, 0, 20, 240), "roof": (0, -20, 480, 20),
         "step": (110, 164, 60, 36), "ledge": (0, 124, 70, 24)}
GATE, KEY, FLAG = pygame.Rect(360, 0, 4, 200), pygame.Rect(24, 104, 10, 10), pygame.Rect(440, 170, 12, 30)
tuning = {"run": 3, "jump": 10, "dash": 18}


@dataclass
class Hero:
    box: pygame.Rect
    fall: int = 0
    facing: int = 1
    dash_ticks: int = 0
    is_standing: bool = False
    has_key: bool = False


hero = Hero(pygame.Rect(220, 180, 10, 20))


def solids() -> list[pygame.Rect]:
    return [pygame.Rect(wall) for wall in WALLS.values()] + ([] if hero.has_key else [GATE])


def move(dx: int, dy: int) -> bool:
    """Returns whether a solid stopped the hero."""
    hero.box.move_ip(dx, dy)
    hits = [solid for solid in solids() if hero.box.colliderect(solid)]
    for solid in hits:
        if dx:
            hero.box.x = solid.left - hero.box.w if dx > 0 else solid.right
        else:
            hero.box.y = solid.top - hero.box.h if dy > 0 else solid.bottom
    return bool(hits)


def update(dashes: bool) -> None:
    held = pygame.key.get_pressed()
    way = held[pygame.K_RIGHT] - held[pygame.K_LEFT]
    hero.facing = way or hero.facing
    hero.dash_ticks = 4 if dashes and hero.is_standing else max(hero.dash_ticks - 1, 0)
    move(round(hero.facing * tuning["dash"] if hero.dash_ticks else way * tuning["run"]), 0)
    hero.fall = round(-tuning["jump"]) if held[pygame.K_SPACE] and hero.is_standing else min(hero.fall + 1, 10)
    is_stopped = hero.fall != 0 and move(0, hero.fall)
    hero.is_standing = is_stopped and hero.fall > 0
    hero.fall = 0 if is_stopped else hero.fall
    hero.has_key = hero.has_key or bool(hero.box.colliderect(KEY))


def draw() -> None:
    screen.fill((24, 28, 40))
    for solid in solids():
        screen.fill((110, 120, 140), solid)
    screen.fill((90, 220, 140), FLAG)
    if not hero.has_key:
        screen.fill((250, 210, 60), KEY)
    screen.fill((240, 240, 250), hero.box)
    pygame.display.flip()


def restart() -> None:
    global hero
    hero = Hero(pygame.Rect(220, 180, 10, 20))
    for name, wall in WALLS.items():
        log.body(name, wall, kind="wall")
    log.body("flag", FLAG, kind="goal")


def show() -> None:
    log.body("hero", hero.box, kind="player", dash=hero.dash_ticks)
    if not hero.has_key:
        log.body("gate", GATE, kind="wall")
        log.body("key", KEY, kind="pickup")
    if hero.box.colliderect(FLAG):
        log.win()


pygame.init()
screen = pygame.display.set_mode((480, 240))
pygame.display.set_caption("Dash")
clock = pygame.time.Clock()
log = Log()
restart()
log.parameter("dash", tuning, "dash", 0, 20)
log.parameter("jump", tuning, "jump", 0, 16)
log.link(restart, show, {"L": pygame.K_LEFT, "R": pygame.K_RIGHT, "J": pygame.K_SPACE, "K": pygame.K_x})

while True:
    events = pygame.event.get()
    if any(event.type == pygame.QUIT for event in events):
        break
    update(dashes=any(event.type == pygame.KEYDOWN and event.key == pygame.K_x for event in events))
    draw()
    log.next_tick()
    clock.tick(60)
