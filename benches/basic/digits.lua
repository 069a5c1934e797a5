local function distinct(n)
  local seen = {}
  while n > 0 do
    local d = n % 10
    if seen[d] then return 0 end
    seen[d] = true
    n = n // 10
  end
  return 1
end
local c = 0
for i = 1, 500000 do c = c + distinct(i) end
print(c)
