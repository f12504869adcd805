-- The rules of this scene. Save this file, and the
-- same keys are played again by the new rules.

-- Each becomes a slider, read as game.rules.NAME.
parameters = {
  speed = {
    default = 4, min = 1, max = 40, unit = "px/tick",
    help = "How far the player goes in a tick",
  },
}

-- This runs once. Whatever a tick changes is rewound
-- with it. Numbers in game.memory, or on a body as in
-- game.player.vy = 0, are also shown in the inspector
-- and the plots.
function start(game)
  game.memory.bumped = false
end

-- This runs on every tick. In game there are:
--   player, named.NAME, bodies: each has name, kind,
--     x, y, w, h, gone, one_way and properties
--   keys: up, down, left, right, jump, action
--   overlap(a, b): the projection test
--   push_out(a, b): A's way out, as dx, dy
--   near(x, y, w, h): the bodies near that box
--   move(body, dx, dy): X and then Y, flush to
--     solids; it returns what stopped each
--   note(text), fault(text), win(), lose()
function tick(game)
  local me, keys = game.player, game.keys
  local speed, dx, dy = game.rules.speed, 0, 0
  if keys.right then dx = speed end
  if keys.left then dx = -speed end
  if keys.down then dy = speed end
  if keys.up then dy = -speed end

  -- Stay inside the field.
  dx = math.min(dx, game.width - me.w - me.x)
  dy = math.min(dy, game.height - me.h - me.y)
  dx, dy = math.max(-me.x, dx), math.max(-me.y, dy)

  local on_x, on_y = game.move(me, dx, dy)
  local solid = on_x or on_y
  if solid and not game.memory.bumped then
    game.note("bumped into " .. solid.name)
  end
  game.memory.bumped = solid ~= nil
end
