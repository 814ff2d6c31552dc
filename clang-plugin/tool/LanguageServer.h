// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect lsp: the findings of `syclect check`, for an editor.

#ifndef SYCLECT_TOOL_LANGUAGESERVER_H
#define SYCLECT_TOOL_LANGUAGESERVER_H

#include "tool/Check.h"

namespace syclect {

/// Serves one editor on standard input and output, and returns the exit status.
/// It takes the plugin's options from Options, and the database unless that is
/// empty.
int serveEditor(const CheckOptions &Options);

} // namespace syclect

#endif
