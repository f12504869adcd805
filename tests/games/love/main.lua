-- The hero walks, and each press of Space steps it 20 px. It wins at x = 100.
local log = require "shadowbox_log"
os.setlocale("", "numeric")
local tuning, hero = {speed = 90}, {}

function love.keypressed(key)
  if key == "space" then hero.x = hero.x + 20 end
end

function love.update(dt)
  if love.keyboard.isDown("right") then hero.x = hero.x + tuning.speed * dt end
  hero.luck = love.math.random(1000) + math.random(1000) + love.timer.getTime()
end

log.parameter("speed", tuning, "speed", 0, 600)
log.link{
  keys = {R = "right", J = "space"},
  restart = function()
    hero = {x = 0, luck = 0}
    log.body('a "thin", wall', 50, 0, 2, 8, "wall")
  end,
  show = function()
    log.body("hero", hero.x, 0, 8, 8, "player")
    log.body("firefly", hero.luck, -50, 1, 1, "decoration")
    if hero.x >= 100 then log.win() end
  end,
  save = function() return hero.x end,
  load = function(x) hero.x = x end}
