-- SPDX-License-Identifier: Apache-2.0
-- Edits main.wesl, in the current folder, through Neovim's own client. editors_test.py runs it.
local function text() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n") end
local function await(what, test) assert(vim.wait(60000, test, 5), what .. " never came:\n" .. text()) end
local function await_text(part) await(part, function() return text():find(part, 1, true) ~= nil end) end
local function go_to(word) assert(vim.fn.search(word, "cw") ~= 0, word) end

vim.cmd.edit("main.wesl")
await("an error", function() return #vim.diagnostic.get(0, { severity = "ERROR" }) == 1 end)
go_to("toned = toned")
assert(vim.diagnostic.get(0)[1].col == vim.fn.col(".") - 1, "the error is in the wrong column")

vim.lsp.buf.code_action({ apply = true })
await_text("var toned")
await("a clean file", function() return #vim.diagnostic.get(0) == 0 end)

local client = vim.lsp.get_clients({ name = "umber" })[1]
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local hover = client:request_sync("textDocument/hover", place, 60000).result
assert(hover.contents.value:find("var toned: vec3<f32>", 1, true), hover.contents.value)

vim.lsp.inlay_hint.enable()
await("a hint", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 1 end)
await("a semantic token", function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) == 1 end)

go_to("curve(")
vim.lsp.buf.rename("bend")
await_text("bend(")
vim.bo.expandtab, vim.bo.shiftwidth = true, 2
vim.lsp.buf.format({ timeout_ms = 60000 })
vim.cmd.wall()

go_to("bend(")
vim.cmd.Umber("msl")
await_text("metal_stdlib")
vim.cmd.quit()

vim.lsp.buf.definition()
await_text("fn bend")
