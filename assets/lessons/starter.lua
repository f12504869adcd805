-- A polygon is the list of its corners:
--   a[1].x, a[1].y, a[2].x, ... up to a[#a].
-- A circle has a.radius, and its centre at a.x, a.y.

-- The least and the greatest dot product of a
-- shape's points with the axis (nx, ny).
local function shadow(shape, nx, ny)
  local lo, hi = math.huge, -math.huge

  return lo, hi
end

-- True if they overlap. Touching is no overlap.
function overlap(a, b)
  for _, shape in ipairs({a, b}) do
    for i, p in ipairs(shape) do
      local q = shape[i % #shape + 1]
      -- This edge runs from p to q.

    end
  end
  return true
end
