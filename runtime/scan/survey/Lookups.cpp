// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The variables that drivers read in this helper.

#include "scan/survey/Lookups.h"

#include "support/Environment.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

namespace {

/// Fixed in size, since a preloaded allocator may be the one that asks.
struct Entry {
  std::array<char, 96> Name;
  std::atomic<bool> IsWritten;
};
std::array<Entry, 4096> Entries;
std::atomic<size_t> Count;

char *noteAndLookUp(std::string_view Name) {
  auto IsSame = [&](const Entry &Each) {
    return Each.IsWritten && Name == Each.Name.data();
  };
  if (Name.size() < sizeof(Entry::Name) &&
      std::none_of(Entries.begin(),
                   Entries.begin() + std::min(Count.load(), Entries.size()),
                   IsSame))
    if (size_t Slot = Count++; Slot < Entries.size()) {
      std::ranges::copy(Name, Entries[Slot].Name.begin());
      Entries[Slot].IsWritten = true;
    }
  return syclect::lookUpVariable(Name);
}

} // namespace

std::vector<std::string> syclect::variablesRead() {
  std::vector<std::string> Names;
  for (const Entry &Each : Entries)
    if (Each.IsWritten)
      Names.emplace_back(Each.Name.data());
  return Names;
}

#pragma GCC visibility push(default)
extern "C" {

char *getenv(const char *Name) noexcept { return noteAndLookUp(Name); }

char *secure_getenv(const char *Name) noexcept {
  return syclect::isPrivileged() ? nullptr : noteAndLookUp(Name);
}
}
#pragma GCC visibility pop
