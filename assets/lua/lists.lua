-- The table library. It is in Lua so that each turn of a loop is counted, and so that sorting is stable: Lua's own
-- picks its pivots by the clock.
local native = ...
local concat, unpack, length = table.concat, table.unpack, native.length
local lists = {pack = table.pack}

local function check(list, name)
  if type(list) ~= "table" then error("table." .. name .. " needs a table, and found " .. type(list), 3) end
end

function lists.insert(list, ...)
  check(list, "insert")
  local count, size, place, value = select("#", ...), length(list), ...
  if count == 1 then
    list[size + 1] = place
    return
  end
  if count ~= 2 then error("table.insert needs a value, or a place and a value", 2) end
  if not math.tointeger(place) or place < 1 or place > size + 1 then error("table.insert: no such place", 2) end
  for i = size, place, -1 do list[i + 1] = list[i] end
  list[place] = value
end

function lists.remove(list, place)
  check(list, "remove")
  local size = length(list)
  place = place or size
  if place ~= size and (place < 1 or place > size + 1) then error("table.remove: no such place", 2) end
  local value = list[place]
  for i = place, size - 1 do list[i] = list[i + 1] end
  list[math.max(place, size)] = nil
  return value
end

function lists.move(from, first, last, place, to)
  to = to or from
  if place > first then
    for i = last - first, 0, -1 do to[place + i] = from[first + i] end
  else
    for i = 0, last - first do to[place + i] = from[first + i] end
  end
  return to
end

function lists.concat(list, joint, first, last)
  check(list, "concat")
  first, last = first or 1, last or length(list)
  local plain = {}
  for i = first, last do plain[i] = list[i] or error("table.concat: no text at " .. i, 2) end
  return concat(plain, joint, first, last)
end

function lists.unpack(list, first, last)
  first, last = first or 1, last or length(list)
  native.spend(last + 0.0 - first)
  return unpack(list, first, last)
end

local function less(a, b) return a < b end

function lists.sort(list, before)
  check(list, "sort")
  before = before or less
  local size, width = length(list), 1
  local from, to = lists.move(list, 1, size, 1, {}), {}
  while width < size do
    for first = 1, size, 2 * width do
      local a, b, middle, last = first, first + width, first + width, math.min(first + 2 * width - 1, size)
      for place = first, last do
        if a < middle and (b > last or not before(from[b], from[a])) then
          to[place], a = from[a], a + 1
        else
          to[place], b = from[b], b + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  lists.move(from, 1, size, 1, list)
end

return lists
