-- Move on both axes at once, and stay put if the new
-- place is taken.
--
-- The bug: only the end of a diagonal step is tested,
-- so the player cuts through where two walls meet at a
-- corner. The fix tests the step on X, and then the
-- step on Y.
parameters = {
  speed = {default = 16, min = 1, max = 32, unit = "px/tick", help = "How far a step goes"},
  fixed = {default = false, help = "Step on X and then on Y"},
}

local function try_step(game, me, dx, dy)
  local x, y = me.x + dx, me.y + dy
  if x < 0 or y < 0 or x + me.w > game.width or y + me.h > game.height then return end
  for _, other in ipairs(game.near(x, y, me.w, me.h)) do
    if other.kind == "wall" then return end
  end
  me.x, me.y = x, y
end

function tick(game)
  local me, keys, speed = game.player, game.keys, game.rules.speed
  local dx = keys.left and -speed or keys.right and speed or 0
  local dy = keys.up and -speed or keys.down and speed or 0
  if game.rules.fixed then
    try_step(game, me, dx, 0)
    try_step(game, me, 0, dy)
  else
    try_step(game, me, dx, dy)
  end
end
