-- LuaJIT's library for bits, in which every result is a signed number of 32 bits.
local bit = {}

local function signed(bits) return ((bits + 0x80000000) & 0xFFFFFFFF) - 0x80000000 end

-- A fraction goes to the nearest whole number, and a half to the even one.
local function bits_of(value)
  local number = tonumber(value) or error("bit needs a number, and found " .. type(value), 3)
  if math.type(number) == "float" then number = math.tointeger(math.fmod(number, 2 ^ 32) + 3 * 2 ^ 51 - 3 * 2 ^ 51) or 0 end
  return number & 0xFFFFFFFF
end

local function folding(join)
  return function(first, ...)
    local bits, others = bits_of(first), table.pack(...)
    for i = 1, others.n do bits = join(bits, bits_of(others[i])) end
    return signed(bits)
  end
end

local function shifting(shift)
  return function(value, by) return signed(shift(bits_of(value), bits_of(by) & 31)) end
end

bit.band = folding(function(a, b) return a & b end)
bit.bor = folding(function(a, b) return a | b end)
bit.bxor = folding(function(a, b) return a ~ b end)
bit.lshift = shifting(function(bits, by) return bits << by end)
bit.rshift = shifting(function(bits, by) return bits >> by end)
bit.arshift = shifting(function(bits, by) return signed(bits) // (1 << by) end)
bit.rol = shifting(function(bits, by) return bits << by | bits >> 32 - by end)
bit.ror = shifting(function(bits, by) return bits >> by | bits << 32 - by end)

function bit.tobit(value) return signed(bits_of(value)) end
function bit.bnot(value) return signed(~bits_of(value)) end
function bit.bswap(value) return (string.unpack("<i4", string.pack(">I4", bits_of(value)))) end

function bit.tohex(value, digits)
  digits = signed(bits_of(digits or 8))
  local text = string.format(digits < 0 and "%08X" or "%08x", bits_of(value))
  return digits == 0 and "" or string.sub(text, -math.min(math.abs(digits), 8))
end

return bit
