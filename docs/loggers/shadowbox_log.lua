-- Records a game's bodies for Shadowbox. Call log.body for each on every frame, and then log.next_tick.
local log = {tick = 0}
local file = assert(io.open("recording.csv", "w"))
file:write("tick,name,x,y,w,h,kind,phase\n")

-- The shortest digits that read back as the same number.
local function exact(number)
  local short = ("%.15g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

function log.body(name, x, y, w, h, kind, phase)
  file:write(('%d,"%s",%s,%s,%s,%s,%s,%s\n'):format(
    log.tick, (tostring(name):gsub('"', '""')), exact(x), exact(y), exact(w), exact(h), kind or "", phase or ""))
end

function log.next_tick()
  log.tick = log.tick + 1
  file:flush()
end

return log
