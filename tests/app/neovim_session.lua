-- Edits main.ini and part.ini as a user would, through Neovim's own commands for a language server.
-- test_lsp_neovim.c checks the files that it saves. An error here leaves Neovim to exit with 1.
local PATIENCE_MS = 60000

local exit_code
local client = vim.lsp.start_client({
  cmd = { os.getenv("MOTE"), "lsp" },
  root_dir = vim.fn.getcwd(),
  flags = { debounce_text_changes = 0 },
  on_exit = function(code) exit_code = code end,
})

local function await(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 10), "waited in vain for " .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

local function await_text(buffer, part)
  await(part, function() return text_of(buffer):find(part, 1, true) ~= nil end)
end

local function await_mistakes(count)
  await(count .. " mistakes", function() return #vim.diagnostic.get(0) == count end)
end

local function append(...)
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { ... })
  vim.cmd("normal! G0")
end

local function ask(method, params)
  local answer = vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE_MS)[client]
  return assert(answer.result, method)
end

local function here()
  return vim.lsp.util.make_position_params(0, "utf-16")
end

vim.o.hidden = true
local main = vim.api.nvim_get_current_buf()
vim.lsp.buf_attach_client(main, client)
await("the server", function() return (vim.lsp.get_client_by_id(client) or {}).initialized end)

-- Neovim counts bytes, so this is right only if both sides agree on UTF-16.
append("", "[emitter sparks]", "rate=5 ; 🔥", "mask = 🔥, dot, nope")
await_mistakes(2)
assert(vim.diagnostic.get(0)[2].col == #"mask = 🔥, dot, ")
vim.cmd("$delete")
await_mistakes(0)

append("blend = aditive")
await_mistakes(1)
vim.ui.select = function(items, _, choose) choose(items[1], 1) end
vim.lsp.buf.code_action()
await_text(main, "blend = additive")
await_mistakes(0)

append("size_over_l = 0, 2")
for _, item in ipairs(ask("completion", here())) do
  assert(item.label ~= "rate")
  if item.label == "size_over_life" then
    vim.lsp.util.apply_text_edits({ item.textEdit }, main, "utf-16")
  end
end
await_text(main, "size_over_life = 0, 2")

vim.lsp.buf.hover()
await("a hover", function() return #vim.api.nvim_list_wins() == 2 end)
local popup = vim.api.nvim_list_wins()[2]
assert(text_of(vim.api.nvim_win_get_buf(popup)):find("0 │▁▂▃▄▅▆▇█", 1, true))
vim.api.nvim_win_close(popup, true)

vim.lsp.buf.document_symbol()
await("the outline", function() return #vim.fn.getqflist() + #vim.fn.getloclist(0) == 7 end)
vim.cmd("cclose | lclose | buffer " .. main)

vim.api.nvim_win_set_cursor(0, { 3, 2 })
vim.lsp.buf.definition()
await("the definition", function() return vim.fn.expand("%:t") == "part.ini" end)
assert(vim.api.nvim_get_current_line() == "heat = 1")
local part = vim.api.nvim_get_current_buf()
vim.lsp.buf_attach_client(part, client)
vim.api.nvim_buf_set_lines(part, 0, 0, true, { "; unsaved" })
vim.api.nvim_win_set_cursor(0, { 3, 0 })
assert(#ask("references", vim.tbl_extend("force", here(), { context = { includeDeclaration = true } })) == 3)

vim.lsp.buf.rename("glow")
await_text(part, "$glow")
await_text(main, "$glow")

vim.cmd("buffer " .. main)
local format = vim.lsp.buf.format or vim.lsp.buf.formatting
format()
await_text(main, "file  = ")

vim.cmd("wall")
vim.lsp.stop_client(client)
await("the server's end", function() return exit_code ~= nil end)
assert(exit_code == 0)
vim.cmd("qall")
