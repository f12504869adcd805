-- The rules of this scene. Save this file, and Shadowbox plays the same keys again by the new rules.

-- Each of these becomes a slider, and is read as game.rules.NAME.
parameters = {
  speed = {default = 4, min = 1, max = 40, unit = "px/tick", help = "How far the player goes in a tick"},
}

-- This runs once. Keep what must last from tick to tick in game.memory, or on a body, as in game.player.vy = 0.
-- A global, or a local outside a function, cannot be rewound.
function start(game)
  game.memory.bumped = false
end

-- This runs on every tick.
--   game.player, game.named.NAME, game.bodies   have name, kind, x, y, w, h, gone, one_way and properties
--   game.keys                                   up, down, left, right, jump, action
--   game.overlap(a, b), game.push_out(a, b)     the projection test, and A's way out as dx, dy
--   game.near(x, y, w, h)                       the bodies whose boxes overlap that one
--   game.move(body, dx, dy)                     X and then Y, flush to solids; returns what stopped each
--   game.note(text), game.fault(text), game.win(), game.lose()
function tick(game)
  local me, keys, speed = game.player, game.keys, game.rules.speed
  local dx = keys.left and -speed or keys.right and speed or 0
  local dy = keys.up and -speed or keys.down and speed or 0

  -- Stay inside the field.
  dx = math.max(-me.x, math.min(dx, game.width - me.w - me.x))
  dy = math.max(-me.y, math.min(dy, game.height - me.h - me.y))

  local stopped_x, stopped_y = game.move(me, dx, dy)
  local solid = stopped_x or stopped_y
  if solid and not game.memory.bumped then game.note("bumped into " .. solid.name) end
  game.memory.bumped = solid ~= nil
end
