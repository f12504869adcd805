local function shadow(shape, nx, ny)
  if shape.radius then
    local d = shape.x * nx + shape.y * ny
    return d - shape.radius, d + shape.radius
  end
  local lo, hi = math.huge, -math.huge
  for _, p in ipairs(shape) do
    local d = p.x * nx + p.y * ny
    lo, hi = math.min(lo, d), math.max(hi, d)
  end
  return lo, hi
end

local function has_gap(a, b, nx, ny)
  local length = math.sqrt(nx * nx + ny * ny)
  if length == 0 then return false end
  nx, ny = nx / length, ny / length
  local a0, a1 = shadow(a, nx, ny)
  local b0, b1 = shadow(b, nx, ny)
  return a1 <= b0 or b1 <= a0
end

-- The corner of a shape that is nearest to c,
-- or a circle's own centre.
local function nearest(shape, c)
  local best, least = shape, math.huge
  for _, p in ipairs(shape) do
    local d = (p.x - c.x) ^ 2 + (p.y - c.y) ^ 2
    if d < least then best, least = p, d end
  end
  return best
end

function overlap(a, b)
  for _, shape in ipairs({a, b}) do
    for i, p in ipairs(shape) do
      local q = shape[i % #shape + 1]
      if has_gap(a, b, p.y - q.y, q.x - p.x) then
        return false
      end
    end
  end
  if b.radius then a, b = b, a end
  if a.radius then
    local p = nearest(b, a)
    return not has_gap(a, b, a.x - p.x, a.y - p.y)
  end
  return true
end
