-- Move, and then push out of each wall by the shortest
-- way.
--
-- The bug: gravity sinks the player into the floor by
-- more than it has entered the next tile, so the
-- shortest way out of that tile is backward. The fix
-- moves on one axis at a time, and pushes out along
-- that axis.
parameters = {
  speed = {default = 3, min = 1, max = 12, unit = "px/tick", help = "How fast the player walks"},
  fall = {default = 6, min = 1, max = 12, unit = "px/tick", help = "How fast the player falls"},
  fixed = {default = false, help = "Move on X and then on Y"},
}

function tick(game)
  local me, keys = game.player, game.keys
  local dx = keys.left and -game.rules.speed or keys.right and game.rules.speed or 0
  local wanted = math.max(0, math.min(me.x + dx, game.width - me.w))

  if game.rules.fixed then
    game.move(me, wanted - me.x, game.rules.fall)
  else
    me.x, me.y = wanted, me.y + game.rules.fall
    for _, wall in ipairs(game.near(me.x, me.y, me.w, me.h)) do
      if wall.kind == "wall" then
        local out_x, out_y = game.push_out(me, wall)
        me.x, me.y = me.x + out_x, me.y + out_y
      end
    end
  end

  -- The floor is flat, so nothing should ever hold the
  -- player back.
  if me.x ~= wanted then game.fault("the player snags on a seam") end
end
