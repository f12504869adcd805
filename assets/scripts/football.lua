-- The demo's own rules, which play tick for tick as the model `classic` does.
--
-- The bug: the ball is tested only where a step ends, so a step as long as the player and the ball together can
-- leap over it. The fix takes a long step as several short ones.
parameters = {
  fixed = {default = false, help = "Take a long step in pieces"},
}

-- Puts a body back inside the field, and says which edges it had crossed.
local function clamp(game, body)
  local x, y = body.x, body.y
  local left, right = x < 0, x + body.w > game.width
  local top, bottom = y < 0, y + body.h > game.height
  if left then body.x = 0 end
  if right then body.x = game.width - body.w end
  if top then body.y = 0 end
  if bottom then body.y = game.height - body.h end
  return left, right, top, bottom
end

local function take_step(game, step)
  local me, ball, keys = game.player, game.named.ball, game.keys

  -- Only the first key counts.
  local facing = keys.up and "up" or keys.down and "down" or keys.left and "left" or keys.right and "right"
  if facing == "up" then me.y = me.y - step end
  if facing == "down" then me.y = me.y + step end
  if facing == "left" then me.x = me.x - step end
  if facing == "right" then me.x = me.x + step end
  facing = facing or game.memory.facing
  game.memory.facing = facing
  clamp(game, me)

  -- They collide when their shadows overlap on X and on Y at once.
  local on_x = me.x < ball.x + ball.w and ball.x < me.x + me.w
  if not (on_x and me.y < ball.y + ball.h and ball.y < me.y + me.h) then return end

  if facing == "up" then ball.y = me.y - ball.h end
  if facing == "down" then ball.y = me.y + me.h end
  if facing == "left" then ball.x = me.x - ball.w end
  if facing == "right" then ball.x = me.x + me.w end

  -- A ball at an edge stays, and the player steps back.
  local left, right, top, bottom = clamp(game, ball)
  if left and keys.left then me.x = me.x + step end
  if right and keys.right then me.x = me.x - step end
  if (left or right) and keys.up then me.y = me.y + step end
  if (left or right) and keys.down then me.y = me.y - step end
  if top then me.y = me.y + step end
  if bottom then me.y = me.y - step end
end

function start(game)
  game.memory.facing = "right"
end

function tick(game)
  local step = game.rules.step
  local pieces = game.rules.fixed and math.ceil(step / 20) or 1
  for _ = 1, pieces do take_step(game, step / pieces) end
end
