-- Edits src/app.cpp with `syclect lsp` attached, and prints what the editor shows.

local function say(text)
  io.stdout:write(text, "\n")
end

local reports, status = {}, nil
local client = vim.lsp.start_client({
  cmd = { "syclect", "lsp" },
  handlers = {
    ["textDocument/publishDiagnostics"] = function(failure, result, ...)
      reports[result.uri] = true
      vim.lsp.diagnostic.on_publish_diagnostics(failure, result, ...)
    end,
  },
  on_exit = function(code)
    status = code
  end,
})

local function await(action)
  reports = {}
  action()
  assert(vim.wait(90000, function()
    return reports[vim.uri_from_bufnr(0)]
  end))
end

local function open(path)
  await(function()
    vim.cmd("edit " .. path)
    vim.lsp.buf_attach_client(0, client)
  end)
end

local function save()
  await(function()
    vim.cmd("silent write")
  end)
end

local function show(title)
  say(title)
  for _, each in ipairs(vim.diagnostic.get(0)) do
    say(("%d:%d %s: %s"):format(each.lnum + 1, each.col, each.source, each.message))
  end
end

local function actions()
  local request = vim.lsp.util.make_range_params(0, "utf-16")
  request.context = { diagnostics = {} }
  return vim.lsp.buf_request_sync(0, "textDocument/codeAction", request, 10000)[client].result
end

local function edit()
  open("src/app.cpp")
  show("opened")
  vim.fn.append(0, "// A line that moves the others.")
  vim.fn.cursor(3, 1)
  say(("edited: %d actions"):format(#actions()))
  save()
  vim.fn.cursor(4, 1)
  local fix = actions()[1]
  say("saved: " .. fix.title)
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  say(vim.fn.getline(4))
  save()
  show("fixed")

  open("src/limits.h")
  show("header")
  vim.fn.setline(2, '#include "missing.h"')
  save()
  show("broken")

  vim.lsp.stop_client(client)
  assert(vim.wait(10000, function()
    return status
  end))
  say("exit " .. status)
end

local succeeded, failure = xpcall(edit, debug.traceback)
if not succeeded then
  say(failure)
end
vim.cmd("quitall!")
