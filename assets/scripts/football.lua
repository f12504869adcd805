-- The demo's own rules, which play tick for tick as
-- the model `classic` does.
--
-- The bug: the ball is tested only where a step ends,
-- so a step as long as the player and the ball
-- together can leap over it. The fix takes a long step
-- as several short ones.
parameters = {
  fixed = {default = false, help = "Take a long step in pieces"},
}

-- The nearest place inside the field for a box at x,
-- y.
local function inside(game, x, y, w, h)
  local most_x, most_y = game.width - w, game.height - h
  return x < 0 and 0 or x > most_x and most_x or x, y < 0 and 0 or y > most_y and most_y or y
end

local function take_step(game, step)
  local me, ball, keys = game.player, game.named.ball, game.keys
  local x, y, w, h = me.x, me.y, me.w, me.h

  -- Only the first key counts.
  local dx, dy = 0, 0
  if keys.up then dy = -step
  elseif keys.down then dy = step
  elseif keys.left then dx = -step
  elseif keys.right then dx = step
  else return end
  x, y = inside(game, x + dx, y + dy, w, h)
  me.x, me.y = x, y

  -- They collide when their shadows overlap on X and
  -- on Y at once.
  if x + w <= ball.x or ball.x + ball.w <= x then return end
  if y + h <= ball.y or ball.y + ball.h <= y then return end

  local to_x, to_y = ball.x, ball.y
  if dy < 0 then to_y = y - ball.h end
  if dy > 0 then to_y = y + h end
  if dx < 0 then to_x = x - ball.w end
  if dx > 0 then to_x = x + w end
  local ball_x, ball_y = inside(game, to_x, to_y, ball.w, ball.h)
  ball.x, ball.y = ball_x, ball_y

  -- A ball at an edge stays, and the player steps
  -- back.
  if ball_x > to_x and keys.left then me.x = me.x + step end
  if ball_x < to_x and keys.right then me.x = me.x - step end
  if ball_x ~= to_x and keys.up then me.y = me.y + step end
  if ball_x ~= to_x and keys.down then me.y = me.y - step end
  if ball_y > to_y then me.y = me.y + step end
  if ball_y < to_y then me.y = me.y - step end
end

function tick(game)
  local step = game.rules.step
  local pieces = game.rules.fixed and math.ceil(step / 20) or 1
  for _ = 1, pieces do take_step(game, step / pieces) end
end
