-- Drives `mapc lsp` from Neovim on the open job, and prints an answer for each line of the file `steps`.
-- A line is a verb, the text to find with | for the cursor, and perhaps a word, between tabs.
local client = vim.lsp.start_client({ cmd = { vim.env.MAPC, "lsp" }, flags = { debounce_text_changes = 0 } })
vim.lsp.buf_attach_client(0, client)
assert(vim.wait(60000, function() return (vim.lsp.get_client_by_id(client) or {}).initialized end))

local function ask(method, extra)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), extra or {})
  local reply = vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)[client]
  return reply.result, reply.error
end

local function go_to(marked)
  local text = marked:gsub("|", "")
  for number, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local start = line:find(text, 1, true)
    if start then
      return vim.api.nvim_win_set_cursor(0, { number, start + marked:find("|", 1, true) - 2 })
    end
  end
  error("the job lacks " .. text)
end

local function place(location)
  local start = location.range.start
  return ("%s:%d:%d"):format(vim.fn.fnamemodify(vim.uri_to_fname(location.uri), ":t"), start.line + 1, start.character + 1)
end

local function with_line(text, action)
  local row = vim.fn.line(".")
  vim.api.nvim_buf_set_lines(0, row, row, true, { (text:gsub("|", "")) })
  vim.api.nvim_win_set_cursor(0, { row + 1, (text:find("|", 1, true) or 1) - 1 })
  local answer = action()
  vim.api.nvim_buf_set_lines(0, row, row + 1, true, {})
  return answer
end

local function joined(describe, items) return table.concat(vim.tbl_map(describe, items), ", ") end

local verbs = {
  hover = function() return (ask("hover") or { contents = { value = "nothing" } }).contents.value:gsub("%s+", " ") end,
  definition = function() return place(ask("definition")) end,
  references = function() return joined(place, ask("references")) end,
  colour = function() return vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name") end,
  complete = function(line)
    return with_line(line, function()
      return joined(function(item) return item.label .. (item.detail and ": " .. item.detail or "") end, ask("completion"))
    end)
  end,
  problems = function(line)
    return with_line(line, function()
      ask("hover") -- answers come in order, so the problems have arrived by then
      return joined(function(p) return ("%d:%d %s"):format(p.lnum + 1, p.col + 1, p.message) end, vim.diagnostic.get(0))
    end)
  end,
  rename = function(name)
    local edit, refusal = ask("rename", { newName = name })
    if refusal then return refusal.message end
    local buffer = vim.api.nvim_get_current_buf()
    vim.lsp.util.apply_workspace_edit(edit, "utf-16")
    for _, other in ipairs(vim.api.nvim_list_bufs()) do vim.lsp.buf_attach_client(other, client) end
    vim.api.nvim_set_current_buf(buffer)
    return #vim.tbl_flatten(vim.tbl_map(vim.tbl_keys, vim.tbl_values(edit.changes))) .. " edits"
  end,
  format = function()
    vim.lsp.util.apply_text_edits(ask("formatting"), 0, "utf-16")
    return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "~")
  end,
}

vim.o.virtualedit = "onemore"
for line in io.lines("steps") do
  local verb, marked, word = unpack(vim.split(line, "\t"))
  go_to(marked)
  io.stdout:write((verbs[verb](word)), "\n")
end
