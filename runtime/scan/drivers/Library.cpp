// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A back end's library inside a helper process.

#include "scan/drivers/Library.h"

#include "support/Text.h"

#include <algorithm>
#include <dlfcn.h>
#include <stdexcept>

namespace syclect {

Expected<Library> Library::open(const std::string &Name) {
  Library Opened;
  Opened.Handle = dlopen(Name.c_str(), RTLD_LAZY);
  if (!Opened.Handle)
    return Error{std::string("failed to load: ") + dlerror()};
  return Opened;
}

void *Library::find(const char *Symbol) const { return dlsym(Handle, Symbol); }

void *Library::require(const char *Symbol) const {
  if (void *Address = find(Symbol))
    return Address;
  throw std::runtime_error(std::string("lacks the function ") + Symbol);
}

Expected<Assignment> takeAssignment(int Count, char **Arguments) {
  enum { Kind = 1, DriverLibrary, ApiLibrary, CxxLibrary, Address, Rest };
  const auto *Named = std::ranges::find_if(ScannedBackends, [&](Backend Api) {
    return Count >= Rest && nameOf(Api) == Arguments[Kind];
  });
  if (Named == ScannedBackends.end())
    return Error{std::string(Arguments[0]) +
                 " belongs to another version of Syclect"};

  // Drivers get the libstdc++ that the program has, even if it is too old.
  if (*Arguments[CxxLibrary])
    dlopen(Arguments[CxxLibrary], RTLD_LAZY | RTLD_GLOBAL);
  Expected<Library> Api = Library::open(Arguments[ApiLibrary]);
  if (!Api)
    return Api.error();

  Assignment Task{.Kind = *Named,
                  .Api = *Api,
                  .DriverLibrary = Arguments[DriverLibrary],
                  .Rest = {Arguments + Rest, Arguments + Count}};
  for (std::string_view Step : split(Arguments[Address], '.'))
    if (std::optional<uint64_t> Number = parseDecimal(Step))
      Task.Address.push_back(*Number);
  return Task;
}

Error deviceIsGone() { return {"no longer has this device"}; }

} // namespace syclect
