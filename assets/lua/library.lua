-- Builds the globals that a script sees. This file sees the whole of Lua's library, and a script only what is
-- named here. Anything in C that could run for long without allocating is paid for first, or written in Lua.
local native, patterns, lists, bit = ...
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

-- A real address would differ from process to process.
local function text_of(value, leaves_out_address)
  if not is_object(value) then return tostring(value) end
  local own = metafield(value, "__tostring")
  if own then
    local text = own(value)
    return type(text) == "string" and text or error("'__tostring' must return a string", 3)
  end
  if leaves_out_address then return type(value) end
  return format("%s: 0x%08x", type(value), native.address(value) or 0)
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

-- LuaJIT has these, so code from LÖVE uses them.
function maths.atan2(y, x) return math.atan(y, x) end
function maths.pow(x, y) return x ^ y end
function maths.log10(x) return math.log(x, 10) end
function maths.cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
function maths.sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
function maths.tanh(x) return 1 - 2 / (math.exp(2 * x) + 1) end
function maths.ldexp(x, exponent) return x * 2.0 ^ exponent end
lists.getn = native.length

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

function coroutines.resume(thread, ...)
  spend(10)
  native.resuming(thread)
  return coroutine.resume(thread, ...)
end

local function raised(succeeded, ...)
  if not succeeded then error((...), 0) end
  return ...
end

local resume = coroutines.resume
function coroutines.wrap(work)
  local wrapped_coroutine = coroutines.create(work)
  return function(...) return raised(resume(wrapped_coroutine, ...)) end
end

local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, (select(2, pcall(handler, (...))))
end

local base = some_of(_G, "_VERSION assert error ipairs pcall rawequal select tonumber type", {
  next = native.next, pairs = native.pairs, rawlen = native.raw_length, unpack = lists.unpack})

function base.tostring(value) return text_of(value) end

function base.xpcall(work, handler, ...) return handled(handler, pcall(work, ...)) end
function base.rawget(t, key) return rawget(native.contents(t), key) end

function base.rawset(t, key, value)
  local guard = native.guard(t)
  if not native.is_proxy(t) then return rawset(t, key, value) end
  if guard then guard.rawset(t, key, value) else t[key] = value end
  return t
end

function base.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
    error("__gc is refused, since a finalizer runs outside any tick", 2)
  end
  local guard = native.guard(t)
  if not guard then return setmetatable(t, meta) end
  -- This refuses whatever Lua would.
  setmetatable(native.contents(t), meta)
  guard.setmetatable(t, meta)
  return t
end

function base.getmetatable(value)
  if type(value) == "boolean" then return nil end -- Theirs is ours, for lengths.
  return getmetatable(native.guard(value) and native.contents(value) or value)
end

function base.print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = text_of(words[i], true) end
  native.say(table.concat(words, " "))
end

local modules = {}
local writable = {require = modules}
local libraries = {string = strings, table = lists, math = maths, coroutine = coroutines, bit = bit,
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
