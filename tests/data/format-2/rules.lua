parameters = {stride = {default = 1, min = 1, max = 20}}

function tick(game)
  if game.keys.action then game.player.x = game.player.x + game.rules.stride end
end
