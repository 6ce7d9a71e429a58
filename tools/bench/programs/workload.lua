-- Exercises the parts of Lua that switch: the lexer, the code generator,
-- patterns, formats, packing, table keys and the collector.

local checksum = 0
local function note(...)
  for _, value in ipairs({ ... }) do
    for _, byte in ipairs({ tostring(value):byte(1, -1) }) do
      checksum = checksum * 31 + byte
    end
  end
end

local binary = { "+", "-", "*", "/", "//", "%", "^", "&", "|", "~", "<<", ">>",
                 "..", "==", "~=", "<", "<=", ">", ">=", "and", "or" }
local unary = { "-", "not ", "~", "#" }
local leaves = { "1", "7", "0x1p4", "2.5e1", "'12'", "[[3]]", "nil", "true",
                 "false", "a", "b", "t.n", "t[1]", "'\\x41\\u{42}\\t\\z  \\67'" }

local function pick(list) return list[math.random(#list)] end

local function expression(depth)
  if depth == 0 then return pick(leaves) end
  if math.random(5) == 1 then
    return pick(unary) .. "(" .. expression(depth - 1) .. ")"
  end
  return ("(%s %s %s)"):format(expression(depth - 1), pick(binary),
                               expression(math.random(depth) - 1))
end

math.randomseed(1)
for _ = 1, 10000 do
  local chunk = "local a, b, t = ... --[=[ comment ]=]\nfor i = 1, 2 do "
    .. "if i > 1 then goto done end repeat a = " .. expression(3)
    .. " until true ::done:: end while false do break end return a"
  note(pcall(load(string.dump(load(chunk, "=chunk"))), 3, 4.5, { 9, n = 2 }))
end
print("expressions", checksum)

local bytes = ""
for code = 0, 255 do bytes = bytes .. string.char(code) end
for code = 0, 255 do
  local letter = string.char(code)
  for _, pattern in ipairs({ "%" .. letter .. "+", "[%" .. letter .. "]",
                             "%w" .. letter, "%f[%" .. letter .. "]" }) do
    note(pcall(string.gsub, bytes, pattern, "<%0>"))
  end
  if letter ~= "p" then note(pcall(string.format, "%" .. letter, 65)) end
  note(pcall(string.pack, letter, 65))
  note(pcall(string.unpack, letter, bytes))
  note(pcall(os.date, "!%" .. letter, 86400))
  note(select(2, load("return '\\" .. letter .. "'", "=escape")))
  note(select(2, load("x " .. letter .. " 1", "=token")))
end
print("letters", checksum)

local keys = { true, false, 1, 2.5, "short", ("long"):rep(20), print, {},
               function() end, coroutine.create(print), io.stdout }
for round = 1, 20000 do
  local map = setmetatable({}, { __mode = pick({ "k", "v", "" }) })
  for position, key in ipairs(keys) do map[key] = position + round end
  note(map[pick(keys)], pick(keys) == pick(keys))
end
print("tables", checksum)
