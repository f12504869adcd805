-- find, match, gmatch and gsub. Lua's own can backtrack for years inside one call, where nothing is counted. Here
-- it is asked only about one class at one place, and the backtracking is in Lua.
local native = ...
local spend = native.spend
local find, sub, concat, unpack = string.find, string.sub, table.concat, table.unpack
local longest_class = 256
local patterns = {}

local function refuse(cause) error("malformed pattern (" .. cause .. ")", 0) end

-- Where the class that starts here ends.
local function class_end(pattern, at)
  local letter = sub(pattern, at, at)
  if letter == "%" then return at < #pattern and at + 1 or refuse("ends with '%'") end
  if letter ~= "[" then return at end
  local last = sub(pattern, at + 1, at + 1) == "^" and at + 2 or at + 1
  repeat
    if last > #pattern then refuse("missing ']'") end
    if last - at > longest_class then refuse("a set is over the limit of 256 bytes") end
    last = last + (sub(pattern, last, last) == "%" and 2 or 1)
  until sub(pattern, last, last) == "]"
  return last
end

-- A list of steps. Capture n begins at mark 2n-1 and ends at mark 2n, which a position does not have.
local function compile(pattern, at)
  local steps, open, captures = {}, {}, 0
  while at <= #pattern do
    local letter, two, step, last = sub(pattern, at, at), sub(pattern, at, at + 1), nil, at
    if letter == "(" then
      captures = captures + 1
      step = {mark = 2 * captures - 1}
      if two == "()" then last = at + 1 else open[#open + 1] = captures end
    elseif letter == ")" then
      -- Lua objects to this only if the match gets so far.
      step = #open > 0 and {mark = 2 * table.remove(open)} or {is_stray = true}
    elseif two == "$" then
      step = {once = "^$"}
    elseif two == "%b" or two == "%f" then
      last = two == "%b" and at + 3 or class_end(pattern, at + 2)
      step = {once = "^" .. sub(pattern, at, last)}
    elseif find(two, "^%%%d") then
      step, last = {again = 2 * tonumber(sub(two, 2))}, at + 1
    else
      last = class_end(pattern, at)
      local class = "^" .. (letter == "$" and "%$" or sub(pattern, at, last))
      local count = sub(pattern, last + 1, last + 1)
      if count == "-" then
        step = {lazy = class}
      elseif count == "*" or count == "+" or count == "?" then
        step = {greedy = class .. count, least = count == "+" and 1 or 0}
      end
      step, last = step or {once = class}, step and last + 1 or last
    end
    steps[#steps + 1], at = step, last + 1
  end
  if #open > 0 then refuse("unfinished capture") end
  steps.captures = captures
  return steps
end

-- Where a piece of pattern that cannot backtrack leaves off, if it matches here.
local function past(text, piece, at)
  local _, last = find(text, piece, at)
  if last and last > at then spend((last - at) * #piece / 8) end
  return last and last + 1
end

local function follow(text, steps, first, at, marks)
  for number = first, #steps do
    local step = steps[number]
    if step.mark then
      marks[step.mark] = at
    elseif step.is_stray then
      refuse("')' closes nothing")
    elseif step.once then
      at = past(text, step.once, at)
    elseif step.again then
      if not marks[step.again - 1] then refuse("no such capture") end
      if not marks[step.again] then return nil end
      local earlier = sub(text, marks[step.again - 1], marks[step.again] - 1)
      at = sub(text, at, at + #earlier - 1) == earlier and at + #earlier or nil
    elseif step.greedy then
      for later = past(text, step.greedy, at) or 0, at + step.least, -1 do
        local finish = follow(text, steps, number + 1, later, marks)
        if finish then return finish end
      end
      return nil
    else
      repeat
        local finish = follow(text, steps, number + 1, at, marks)
        if finish then return finish end
        at = past(text, step.lazy, at)
      until not at
    end
    if not at then return nil end
  end
  return at
end

-- Returns a function that gives each match in turn: where it begins, where it ends, and its captures.
local function matches(text, pattern, at, may_anchor)
  local anchored = may_anchor and sub(pattern, 1, 1) == "^"
  local steps, last_start, previous = compile(pattern, anchored and 2 or 1), anchored and at or #text + 1, nil
  return function()
    while at <= math.min(last_start, #text + 1) do
      local marks, first = {}, at
      local finish = follow(text, steps, 1, at, marks)
      at = at + 1
      if finish and finish ~= previous then
        local captures = {}
        for n = 1, steps.captures do
          captures[n] = marks[2 * n] and sub(text, marks[2 * n - 1], marks[2 * n] - 1) or marks[2 * n - 1]
        end
        at, previous = anchored and at or finish, finish
        return first, finish - 1, captures
      end
    end
  end
end

local function is_text(value) return type(value) == "string" or type(value) == "number" end

-- A body's place is a float, and so is any index that is worked out from it.
local function whole(value, otherwise)
  if value == nil then return otherwise end
  return math.tointeger(tonumber(value)) or error("matching needs a whole number, and found " .. tostring(tonumber(value) or type(value)), 0)
end

local function arguments(text, pattern, at)
  if not is_text(text) or not is_text(pattern) then
    error("matching needs two strings, and found " .. type(text) .. " and " .. type(pattern), 3)
  end
  text, at = tostring(text), whole(at, 1)
  return text, tostring(pattern), math.max(at < 0 and #text + at + 1 or at, 1)
end

local function results(text, first, last, captures)
  if not first then return nil end
  if #captures == 0 then return sub(text, first, last) end
  return unpack(captures)
end

function patterns.find(text, pattern, at, plain)
  text, pattern, at = arguments(text, pattern, at)
  if plain or not find(pattern, "[%^$*+?.([%%-]") then
    spend(#text * (#pattern / 1024))
    return find(text, pattern, at, true)
  end
  local first, last, captures = matches(text, pattern, at, true)()
  if not first then return nil end
  return first, last, unpack(captures)
end

function patterns.match(text, pattern, at)
  text, pattern, at = arguments(text, pattern, at)
  return results(text, matches(text, pattern, at, true)())
end

function patterns.gmatch(text, pattern, at)
  text, pattern, at = arguments(text, pattern, at)
  local each = matches(text, pattern, at, false)
  return function() return results(text, each()) end
end

local function replacement(with, all, ...)
  if type(with) == "function" then return with(...) or all end
  if type(with) == "table" then return with[...] or all end
  local captures = {[0] = all, ...}
  return (string.gsub(with, "%%(.?)", function(code)
    return code == "%" and code or captures[tonumber(code)] or error("invalid use of '%' in a replacement", 0)
  end))
end

function patterns.gsub(text, pattern, with, most)
  text, pattern = arguments(text, pattern)
  most = whole(most, math.maxinteger)
  if not is_text(with) and type(with) ~= "table" and type(with) ~= "function" then
    error("a replacement is a string, a table or a function, and found " .. type(with), 2)
  end
  local pieces, count, copied, each = {}, 0, 0, matches(text, pattern, 1, true)
  while count < most do
    local first, last, captures = each()
    if not first then break end
    pieces[#pieces + 1] = sub(text, copied + 1, first - 1)
    pieces[#pieces + 1] = replacement(with, sub(text, first, last), results(text, first, last, captures))
    count, copied = count + 1, last
  end
  return concat(pieces) .. sub(text, copied + 1), count
end

return patterns
