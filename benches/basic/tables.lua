local orders = {
  {3, 250, "disk"}, {1, 1999, "joystick"}, {12, 45, "label"}, {2, 899, "cable"},
  {1, 4500, "drive"}, {5, 120, "box"}, {7, 310, "ribbon"}, {1, 2750, "mouse"},
}
local t = 0
for _ = 1, 600000 do
  for i = 1, 8 do
    local order = orders[i]
    t = (t + order[1] * order[2] + #order[3]) & 0xFFFFF
  end
end
print(t)
