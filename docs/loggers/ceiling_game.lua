-- A tiny game with a bug: the hero ducks under a ceiling, and stands up there.
local log = require "shadowbox_log"

local walls = {
  {name = "floor", x = 0, y = 96, w = 176, h = 16},
  {name = "ceiling", x = 64, y = 70, w = 64, h = 16},
}
local hero = {x = 16, y = 82, w = 8, h = 14}
local speed = 0

local function record(phase) log.body("hero", hero.x, hero.y, hero.w, hero.h, "player", phase) end

local function overlap(a, b) return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h end

for _, wall in ipairs(walls) do log.body(wall.name, wall.x, wall.y, wall.w, wall.h, "wall") end
record()

for tick = 1, 90 do
  log.next_tick()
  local height = (tick > 25 and tick < 70) and 6 or 14
  if height ~= hero.h then
    hero.y, hero.h = hero.y + hero.h - height, height -- It never asks whether there is room.
    record("change height")
  end
  speed = speed + ((tick < 60 and 1.25 or 0.25) - speed) / 4
  hero.x = hero.x + math.floor(speed * 64) / 64
  record("move x")
  for _, wall in ipairs(walls) do
    if overlap(hero, wall) then
      hero.x = wall.x - hero.w -- It was going right, so it must have run into the wall's left side.
      record("resolve x")
    end
  end
end
log.next_tick()
