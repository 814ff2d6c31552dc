// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// DPC++ takes a selector as a std::function, so a selector leaves a symbol
/// even if it is inlined: either it is a function whose address is taken, or
/// std::function has a handler for its type.

#include "stacks/dpcpp/OwnSelectors.h"

#include "elf/CallSites.h"
#include "stacks/KernelNames.h"
#include "stacks/dpcpp/Imports.h"
#include "support/MappedFile.h"
#include "support/Text.h"

#include <algorithm>
#include <array>

namespace syclect {
namespace {

/// Whether std::function<int(const device &)> is made from anything but a
/// pointer to a function of that type, which is what a standard selector is.
bool isHandlerOfOwnSelector(std::string_view Symbol) {
  constexpr std::string_view Handler =
      "St17_Function_handlerIFiRKN4sycl3_V16deviceEE";
  size_t At = Symbol.find(Handler);
  return At != Symbol.npos &&
         !Symbol.substr(At + Handler.size()).starts_with("PS5_E");
}

/// A symbol does not give the return type, so any function of the program's
/// counts that takes just a device.
bool mayBeSelector(std::string_view Symbol) {
  // Demangling is slow, and few symbols name sycl::device.
  if (!contains(Symbol, "6deviceE"))
    return false;
  if (isHandlerOfOwnSelector(Symbol))
    return true;
  for (std::string_view NotOwn :
       {"_ZSt", "_ZNSt", "_ZNKSt", "_ZN4sycl3_V16device",
        "_ZNK4sycl3_V16device", "_ZN4sycl3_V16detail"})
    if (Symbol.starts_with(NotOwn))
      return false;
  std::string Name = demangle(std::string(Symbol));
  size_t Parameters = Name.rfind('(');
  return Parameters == Name.npos ||
         Name.substr(Parameters).starts_with("(sycl::_V1::device const&)");
}

/// False for main, for mangled names and for the compiler's own functions.
bool isNamedAsInC(std::string_view Name) {
  return Name != "main" &&
         std::ranges::none_of(
             std::array{"main.", "_Z", "__", "_GLOBAL_"},
             [&](const char *Prefix) { return Name.starts_with(Prefix); });
}

/// A function with C linkage does not show its parameters, so it counts if it
/// calls anything that has to do with a device.
bool hasUnmangledSelector(const Elf &Module,
                          const std::vector<Elf::Function> &Functions) {
  std::set<uint64_t> OfDevices;
  for (const Elf::Function &Each : Functions)
    if (contains(Each.Name, "6device"))
      OfDevices.insert(Each.Address);
  for (const Elf::Reference &Each : Module.references())
    if (contains(Each.Symbol, "6device"))
      OfDevices.insert(Each.Slot);
  return std::ranges::any_of(Functions, [&](const Elf::Function &Each) {
    return isNamedAsInC(Each.Name) &&
           std::ranges::any_of(calleesOf(Module, Each), [&](uint64_t Callee) {
             return OfDevices.contains(Callee);
           });
  });
}

} // namespace

bool mayHaveOwnSelector(const Elf &Module, const std::string &Path) {
  auto IsOfLibsycl = [](const Elf::Reference &Each) {
    return !nameInSycl(Each.Symbol).empty();
  };
  if (std::ranges::none_of(Module.undefinedReferences(), IsOfLibsycl))
    return false;
  // The selector may be a function of another library.
  for (const Elf::Reference &Each : Module.references())
    if (!IsOfLibsycl(Each) && mayBeSelector(Each.Symbol))
      return true;
  Expected<MappedFile> File = MappedFile::open(Path);
  if (!File || !Elf::hasLocalSymbols(File->bytes()))
    return true;
  std::vector<Elf::Function> Functions = Elf::functionsIn(File->bytes());
  return std::ranges::any_of(Functions, mayBeSelector, &Elf::Function::Name) ||
         hasUnmangledSelector(Module, Functions);
}

} // namespace syclect
