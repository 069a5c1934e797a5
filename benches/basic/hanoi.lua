local c = 0
local function hanoi(n, source, target, spare)
  if n == 0 then return end
  hanoi(n - 1, source, spare, target)
  if target == "right" then c = c + 1 end
  hanoi(n - 1, spare, target, source)
end
for _ = 1, 5 do hanoi(20, "left", "right", "middle") end
print(c)
