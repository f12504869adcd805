-- Links a LÖVE game to Shadowbox, and records any Lua game that runs alone. docs/linking.md says how.
-- Require it before the game's own modules, so that they get its keys and its clock.
local address = love and os.getenv("SHADOWBOX_LINK")
local is_unseen = (os.getenv("SHADOWBOX_UNSEEN") or "") ~= ""
local log = {tick = 0, is_linked = address ~= nil}
local file = not address and assert(io.open("recording.jsonl", "w"))

local game = {show = function() end, keys = {}, tick_rate = 60}
local parameters, declared = {}, {}
local rows, last, listed, shown, names, named = {}, {}, {}, {}, {}, 0
local outcome, was_over
local held = {} -- By LÖVE's names for the keys.

local function encode(value)
  if type(value) == "number" then
    if value ~= value or math.abs(value) == math.huge then return '"nan"' end
    local short = ("%.15g"):format(value)
    return ((tonumber(short) == value and short or ("%.17g"):format(value)):gsub(",", "."))
  elseif type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return value == nil and "null" or tostring(value)
  end
  local parts = {}
  for _, item in ipairs(value) do parts[#parts + 1] = encode(item) end
  if #parts > 0 then return "[" .. table.concat(parts, ",") .. "]" end
  for key, item in pairs(value) do parts[#parts + 1] = encode(tostring(key)) .. ":" .. encode(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

-- Reads the value at a place in one of Shadowbox's messages, and returns it and the place after it.
local function decode(text, at)
  local first = text:sub(at, at)
  if first == '"' then
    local stop = at + 1
    while text:sub(stop, stop) ~= '"' do stop = stop + (text:sub(stop, stop) == "\\" and 2 or 1) end
    return (text:sub(at + 1, stop - 1):gsub("\\(.)", "%1")), stop + 1
  elseif first ~= "{" and first ~= "[" then
    local word, after = text:match("^([^,}%]]+)()", at)
    return ({["true"] = true})[word] or tonumber(word) or (word ~= "false" and nil), after
  end
  local result = {}
  if text:match("^[}%]]", at + 1) then return result, at + 2 end
  repeat
    local key = #result + 1
    if first == "{" then key, at = decode(text, at + 1) end
    result[key], at = decode(text, at + 1)
  until text:sub(at, at) ~= ","
  return result, at + 1
end

-- `name` is a name, or the game's own table. `more` is the name of a phase, or a table of further columns.
function log.body(name, x, y, w, h, kind, more)
  if type(name) == "table" and not names[name] then
    named = named + 1
    names[name] = (kind or "body") .. named
  end
  name = names[name] or tostring(name)
  listed[name] = true
  local old = last[name]
  if old and not more and not old.more and old.x == x and old.y == y and old.w == w and old.h == h and old.kind == kind then
    return
  end
  last[name] = {x = x, y = y, w = w, h = h, kind = kind, more = more}
  local rest = more and encode(type(more) == "table" and more or {phase = more}) or "{}"
  rows[#rows + 1] = ('{"name":%s,"x":%s,"y":%s,"w":%s,"h":%s,"kind":%s%s%s'):format(
    encode(name), encode(x), encode(y), encode(w), encode(h), encode(kind), rest == "{}" and "" or ",", rest:sub(2))
end

function log.win() outcome = "won" end
function log.lose() outcome = outcome or "lost" end

-- Makes a slider of owner[key].
function log.parameter(name, owner, key, least, most)
  parameters[name] = function(value) owner[key] = value end
  declared[name] = {default = owner[key], min = least, max = most}
end

-- What `show` listed on the last tick, and no longer does, is gone.
local function take_rows()
  listed = {}
  game.show()
  local gone = {}
  for name in pairs(shown) do
    if not listed[name] then gone[#gone + 1] = name end
  end
  table.sort(gone)
  for _, name in ipairs(gone) do rows[#rows + 1], last[name] = encode({name = name, gone = true}), nil end
  local taken, ending = rows, outcome
  rows, outcome, shown, listed = {}, nil, listed, {}
  return taken, ending
end

-- Call it at the end of each frame, unless the game has called log.link.
function log.next_tick()
  if not file then return end
  if was_over then last = {} end
  local taken, ending = take_rows()
  local keys = ""
  for letter, key in pairs(game.keys) do keys = keys .. (love.keyboard.isDown(key) and letter or "") end
  taken[#taken + 1] = encode({keys = keys, won = ending == "won" or nil, lost = ending == "lost" or nil})
  -- A game that goes on after a win or a loss has put its bodies somewhere on purpose.
  local start = ('{"tick":%d,%s'):format(log.tick, was_over and not ending and '"placed":true,' or "")
  for _, row in ipairs(taken) do file:write(start, row:sub(2), "\n") end
  file:flush()
  log.tick, was_over = log.tick + 1, ending
end

local function seed()
  math.randomseed(log.tick)
  love.math.setRandomSeed(log.tick)
end

local function copy(old)
  local new = {}
  for key, value in pairs(old) do new[key] = value end
  return new
end

local function set(values)
  for name, value in pairs(values or {}) do parameters[name](value) end
end

local function frame()
  local taken, ending = take_rows()
  return ('{"bodies":[%s]%s}\n'):format(table.concat(taken, ","), ending and (',"%s":true'):format(ending) or ""), ending
end

local function start(level, values)
  log.tick, held, rows, last, shown, names, named = 0, {}, {}, {}, {}, {}, 0
  seed()
  set(values)
  game.restart(level or game.levels and game.levels[1])
  set(values)
  outcome = nil
  return (frame())
end

local function draw()
  if not (love.graphics and love.graphics.isActive() and love.draw) then return end
  love.graphics.origin()
  love.graphics.clear(love.graphics.getBackgroundColor())
  love.draw()
  love.graphics.present()
end

local function play(letters)
  log.tick = log.tick + 1
  seed() -- So that a state which is loaded gets the same numbers again, and drawing uses none up.
  for letter in ("UDLRJK"):gmatch(".") do
    local key, is_down = game.keys[letter], letters:find(letter) ~= nil
    if key and is_down ~= (held[key] or false) then
      held[key] = is_down
      local handler = is_down and love.keypressed or not is_down and love.keyreleased
      if handler then handler(key, key, false) end
    end
  end
  if love.update then love.update(1 / game.tick_rate) end
  return frame()
end

local function obey(message, socket, slots)
  if message.start then socket:send(start(message.start.level, message.start.parameters)) end
  set(message.set)
  for _, letters in ipairs(message.play or {}) do
    local line, ending = play(letters)
    socket:send(line)
    if ending then break end
  end
  if message.save then slots[message.save] = {game.save(), log.tick, copy(held), copy(last), shown} end
  if message.forget then slots[message.forget] = nil end
  if message.load then
    local slot = slots[message.load]
    game.load(slot[1])
    log.tick, held, last, shown, rows = slot[2], copy(slot[3]), copy(slot[4]), slot[5], {}
  end
end

-- It takes the place of LÖVE's own loop.
local function serve(pump)
  local port, token = address:match("(%d+):(.*)")
  local luasocket = require("socket")
  local socket = assert(luasocket.connect("127.0.0.1", tonumber(port)))
  socket:setoption("tcp-nodelay", true)
  local keys, slots = "", {}
  for letter in pairs(game.keys) do keys = keys .. letter end
  socket:send(encode({link = 1, token = token, keys = keys, tick_rate = game.tick_rate, field = game.field,
    levels = game.levels, parameters = declared, saves = game.save ~= nil}) .. "\n")
  if is_unseen and love.window and love.window.isOpen() then love.window.minimize() end
  if is_unseen and love.audio then love.audio.setVolume(0) end
  while true do
    while not is_unseen and not socket:dirty() and #luasocket.select({socket}, nil, 0.05) == 0 do
      pump()
      for name in love.event.poll() do
        if name == "quit" then os.exit(0) end
      end
    end
    local line = socket:receive()
    if not line then os.exit(0) end
    local message = decode(line, 1)
    obey(message, socket, slots)
    if not is_unseen and (message.start or message.play or message.load) then draw() end
  end
end

-- Call it once, in main.lua. It takes {restart = , show = , keys = }, and perhaps tick_rate, field, levels, save and load.
function log.link(description)
  for key, value in pairs(description) do game[key] = value end
  if address then
    local pump = love.event.pump
    love.event.pump = function() serve(pump) end
  elseif love and love.graphics then
    local present = love.graphics.present
    love.graphics.present = function()
      present()
      log.next_tick()
    end
  end
end

if address then
  local function seconds() return 1000 + log.tick / game.tick_rate end
  local function is_down(first, ...)
    for _, key in ipairs(type(first) == "table" and first or {first, ...}) do
      if held[key] then return true end
    end
    return false
  end
  love.keyboard, love.timer = love.keyboard or {}, love.timer or {}
  love.keyboard.isDown, love.keyboard.isScancodeDown = is_down, is_down
  love.timer.getTime, os.clock = seconds, seconds
  love.timer.getDelta = function() return 1 / game.tick_rate end
  love.timer.getAverageDelta = love.timer.getDelta
  love.timer.sleep = function() end
  local time = os.time
  os.time = function(date) return date and time(date) or math.floor(seconds()) end
  love.errorhandler = function(message)
    io.stderr:write(debug.traceback(tostring(message), 2), "\n")
    os.exit(1)
  end
  seed()
end

return log
