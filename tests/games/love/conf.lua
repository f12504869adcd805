function love.conf(t)
  t.window = false
  for _, name in ipairs{"audio", "sound", "graphics", "window", "joystick", "keyboard", "mouse", "touch"} do t.modules[name] = false end
end
