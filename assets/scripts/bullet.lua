-- The action key fires a bullet, which is tested only
-- where each tick leaves it.
--
-- The bug: a tick takes it further than the wall and
-- its own length together, so from some places it is
-- never seen inside the wall. The fix sweeps it along
-- its way.
parameters = {
  speed = {default = 24, min = 1, max = 80, unit = "px/tick", help = "How fast the bullet flies"},
  fixed = {default = false, help = "Sweep the bullet"},
}

-- A bullet that is gone is always in one place, so
-- that the states are few.
local function put_away(bullet)
  bullet.x, bullet.y, bullet.gone = 0, 0, true
end

function start(game)
  put_away(game.named.bullet)
end

function tick(game)
  local me, bullet, wall = game.player, game.named.bullet, game.named.wall
  local dx = game.keys.left and -4 or game.keys.right and 4 or 0
  me.x = math.max(0, math.min(me.x + dx, wall.x - 60))

  if bullet.gone then
    if game.keys.action then bullet.x, bullet.y, bullet.gone = me.x + me.w, me.y + 12, false end
    return
  end

  local hit
  if game.rules.fixed then
    hit = game.move(bullet, game.rules.speed, 0)
  else
    bullet.x = bullet.x + game.rules.speed
    hit = game.overlap(bullet, wall)
  end
  if hit or bullet.x + bullet.w > game.width then put_away(bullet) end
end
