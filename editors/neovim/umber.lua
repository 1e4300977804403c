-- SPDX-License-Identifier: Apache-2.0
-- For Neovim 0.11 or later. Put it in the folder `plugin` of your configuration.
vim.filetype.add({ extension = { wesl = "wesl" } })
vim.lsp.config("umber", {
  cmd = { "umber-lsp" }, filetypes = { "wgsl", "wesl" }, root_markers = { "wesl.toml", ".git" },
})
vim.lsp.enable("umber")

-- `:Umber msl` shows the code of the entry point at the cursor. By default it is the linked WGSL.
vim.api.nvim_create_user_command("Umber", function(command)
  local client = assert(vim.lsp.get_clients({ name = "umber", bufnr = 0 })[1], "no umber-lsp here")
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  place.format = command.fargs[1] or "wgsl"
  client:exec_cmd({ command = "umber.generate", arguments = { place } }, {}, function(failure, code)
    if failure then return vim.notify(failure.message, vim.log.levels.ERROR) end
    vim.cmd("vnew +setlocal\\ buftype=nofile")
    vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(code, "\n"))
  end)
end, { nargs = "?" })
