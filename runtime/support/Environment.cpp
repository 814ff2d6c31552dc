// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The user's variables.

#include "support/Environment.h"

#include <sys/auxv.h>
#include <unistd.h>

namespace syclect {

char *lookUpVariable(std::string_view Name) {
  // A plain loop: sanitizers ask for their options before their interceptors
  // of the string functions work.
  for (char **Entry = environ; Entry && *Entry && !Name.empty(); ++Entry) {
    size_t Matched = 0;
    while (Matched < Name.size() && (*Entry)[Matched] == Name[Matched])
      ++Matched;
    if (Matched == Name.size() && (*Entry)[Matched] == '=')
      return *Entry + Matched + 1;
  }
  return nullptr;
}

bool isPrivileged() { return getauxval(AT_SECURE) != 0; }

std::optional<std::string> variable(std::string_view Name) {
  const char *Value = isPrivileged() ? nullptr : lookUpVariable(Name);
  if (!Value)
    return std::nullopt;
  return Value;
}

} // namespace syclect
