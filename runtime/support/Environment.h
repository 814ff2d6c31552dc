// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The user's variables. Inside libsyclect.so getenv is our own and answers
/// with the plan, so nothing in the runtime calls it.

#ifndef SYCLECT_SUPPORT_ENVIRONMENT_H
#define SYCLECT_SUPPORT_ENVIRONMENT_H

#include <optional>
#include <string>
#include <string_view>

namespace syclect {

/// The entry in environ, exactly as libc's getenv would return it.
char *lookUpVariable(std::string_view Name);

/// True in a setuid or setgid process, or one with file capabilities.
bool isPrivileged();

/// The variable's value. A privileged process sees none.
std::optional<std::string> variable(std::string_view Name);

} // namespace syclect

#endif
