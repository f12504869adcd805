-- Builds the globals that a script sees. This file sees the whole of Lua's library, and a script only what is
-- named here. Anything in C that could run for long without allocating is paid for first, or written in Lua.
local native, patterns, lists = ...
local spend, metafield = native.spend, native.metafield
local format, rep, pack, unpack = string.format, string.rep, table.pack, table.unpack

local function some_of(library, names, into)
  for name in names:gmatch("%S+") do into[name] = library[name] end
  return into
end

local function is_object(value)
  local sort = type(value)
  return sort == "table" or sort == "function" or sort == "thread"
end

-- An address would differ from process to process.
local function text_of(value)
  if is_object(value) and not metafield(value, "__tostring") then return type(value) end
  return tostring(value)
end

local strings = some_of(string, "byte char len lower upper reverse sub pack packsize unpack", patterns)

function strings.rep(text, count, joint)
  spend((tonumber(count) or 0) / 8)
  return rep(text, count, joint)
end

local gsub, find = string.gsub, string.find
function strings.format(form, ...)
  if type(form) == "string" and find(gsub(form, "%%%%", ""), "%%[-%d]*p") then
    error("%p is refused, since an address differs from run to run", 2)
  end
  local values = pack(...)
  for i = 1, values.n do
    if is_object(values[i]) then values[i] = text_of(values[i]) end
  end
  return format(form, unpack(values, 1, values.n))
end

local maths = some_of(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger
  modf pi rad sin sqrt tan tointeger type ult]], {})

function maths.random(low, high)
  local bits = native.random_bits()
  if low == nil then return (bits >> 11) * 2.0 ^ -53 end
  if low == 0 and high == nil then return bits end
  if high == nil then low, high = 1, low end
  low, high = math.tointeger(low), math.tointeger(high)
  if not low or not high or low > high then error("math.random needs whole numbers, the lower first", 2) end
  local count = high - low + 1
  return count > 0 and low + (bits >> 1) % count or math.min(math.max(bits, low), high)
end

function maths.randomseed(seed) native.random_bits(math.tointeger(math.floor(seed or 0)) or 0) end

-- Lua counts no instructions while it closes a failed coroutine or calls an error's handler. So there is no
-- coroutine.close, and wrap and xpcall do neither.
local coroutines = some_of(coroutine, "isyieldable running status yield", {})

function coroutines.create(work)
  spend(100)
  return coroutine.create(work)
end

function coroutines.resume(...)
  spend(10)
  return coroutine.resume(...)
end

local function raised(succeeded, ...)
  if not succeeded then error((...), 0) end
  return ...
end

function coroutines.wrap(work)
  local thread = coroutines.create(work)
  return function(...) return raised(coroutines.resume(thread, ...)) end
end

local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, (select(2, pcall(handler, (...))))
end

local base = some_of(_G, "_VERSION assert error getmetatable ipairs pcall rawequal select tonumber type", {
  next = native.next, pairs = native.pairs, tostring = text_of, unpack = lists.unpack})

function base.xpcall(work, handler, ...) return handled(handler, pcall(work, ...)) end
function base.rawget(t, key) return rawget(native.contents(t), key) end
function base.rawlen(t) return rawlen(native.contents(t)) end

function base.rawset(t, key, value)
  if not native.is_proxy(t) then return rawset(t, key, value) end
  t[key] = value
  return t
end

function base.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
    error("__gc is refused, since a finalizer runs outside any tick", 2)
  end
  return setmetatable(t, meta)
end

function base.print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = text_of(words[i]) end
  native.say(table.concat(words, " "))
end

local modules = {}
local writable = {require = modules}
local libraries = {string = strings, table = lists, math = maths, coroutine = coroutines,
  utf8 = some_of(utf8, "char charpattern codepoint codes len offset", {})}
for name, library in native.pairs(libraries) do
  base[name] = native.overlay(library)
  writable[name] = base[name]
end

function base.require(name)
  if libraries[name] then return base[name] end
  if modules[name] == nil then
    local module = native.module(name)(name)
    modules[name] = module == nil or module
  end
  return modules[name]
end

base._G = native.overlay(base)
writable[""] = base._G
local of_strings = getmetatable("")
of_strings.__index, of_strings.__metatable = base.string, false
return base._G, writable
