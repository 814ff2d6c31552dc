// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Descriptors.h"

#include "model/Need.h"

namespace syclect {
namespace {

using enum DescriptorStatus;
using enum DescriptorUnit;

constexpr Descriptor Table[] = {
#define DESCRIPTOR(NAME, TYPE, ...)                                            \
  {.Scope = SCOPE, .Name = #NAME, .Type = TYPE, .Status = __VA_ARGS__},
#include "model/Descriptors.def"
#undef DESCRIPTOR
};

} // namespace

std::string Descriptor::fullName() const {
  return std::string(Scope).append("::").append(Name);
}

std::string_view Descriptor::family() const {
  return Scope.substr(Scope.rfind(':') + 1);
}

std::string_view Descriptor::owner() const {
  return family().substr(0, family().find('_'));
}

std::span<const Descriptor> descriptors() { return Table; }

const Descriptor *findDescriptor(std::string_view Scope,
                                 std::string_view Name) {
  for (const Descriptor &Row : Table)
    if (Row.Name == Name && Row.Scope == Scope)
      return &Row;
  return nullptr;
}

} // namespace syclect
