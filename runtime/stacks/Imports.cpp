// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sorts a binary's imports by what they let it do.

#include "stacks/Imports.h"

#include "elf/CallSites.h"
#include "model/Descriptors.h"
#include "support/Text.h"

namespace syclect {
namespace {

enum class Meaning {
  AsksHas,
  AsksAnyAspect,
  Reduces,
  Picks,
  Selects,
  Default,
  Cpu,
  Gpu,
  Accelerator,
};

/// The mangled names, from where they leave the namespace sycl::_V1.
constexpr std::pair<std::string_view, Meaning> Functions[] = {
    {"6device3hasE", Meaning::AsksHas},
    {"6device13has_extension", Meaning::AsksAnyAspect},
    {"8platform3hasE", Meaning::AsksAnyAspect},
    {"13is_compatible", Meaning::AsksAnyAspect},
    {"6detail22has_kernel_bundle_impl", Meaning::AsksAnyAspect},
    {"6detail22reduGetPreferredWGSize", Meaning::Reduces},
    {"6detail16reduGetMaxWGSize", Meaning::Reduces},
    {"6detail20verifyReductionProps", Meaning::Reduces},
    {"6device11get_devices", Meaning::Picks},
    {"8platform11get_devices", Meaning::Picks},
    {"15aspect_selector", Meaning::Picks},
    {"3ext6oneapi15filter_selector", Meaning::Picks},
    {"6ONEAPI15filter_selector", Meaning::Picks},
    // Every selector, standard or not, goes through one of these.
    {"6detail13select_device", Meaning::Selects},
    {"15device_selector13select_device", Meaning::Selects},
    {"6deviceC1ERKNS0_15device_selector", Meaning::Selects},
    {"18default_selector_v", Meaning::Default},
    {"16default_selector", Meaning::Default},
    {"6deviceC1Ev", Meaning::Default},
    {"8platformC1Ev", Meaning::Default},
    {"7contextC1ERKNS0_13property_list", Meaning::Default},
    {"14cpu_selector_v", Meaning::Cpu},
    {"12cpu_selector", Meaning::Cpu},
    {"14gpu_selector_v", Meaning::Gpu},
    {"12gpu_selector", Meaning::Gpu},
    {"22accelerator_selector_v", Meaning::Accelerator},
    {"20accelerator_selector", Meaning::Accelerator},
};

/// What follows "sycl::_V1::" in a function's or a vtable's name.
std::string_view nameInSycl(std::string_view Symbol) {
  for (std::string_view Prefix :
       {"_ZN4sycl3_V1", "_ZNK4sycl3_V1", "_ZTVN4sycl3_V1"})
    if (Symbol.starts_with(Prefix))
      return Symbol.substr(Prefix.size());
  return {};
}

std::string mangle(std::string_view Identifier) {
  return std::to_string(Identifier.size()).append(Identifier);
}

void addQuery(std::string_view Name, Imports &Found) {
  for (const Descriptor &Row : descriptors()) {
    if (Row.Feature.empty() ||
        !contains(Name, mangle(Row.family()) + mangle(Row.Name)))
      continue;
    if (Row.Feature == Descriptor::AnyAspect)
      Found.AsksAboutAnyAspect = true;
    else
      Found.AsksAbout.emplace(Row.Feature);
  }
}

/// The import alone would pass off every program with a reduction, or with a
/// test for USM, as one that adapts to fp64. So see what its calls ask.
void addCallsOfHas(const Elf &Binary, const std::vector<Elf::Reference> &Has,
                   const DpcppRelease &Release, Imports &Found) {
  if (Has.empty())
    return;
  auto Numbers =
      Has.size() == 1 ? constantSecondArguments(Binary, Has[0]) : std::nullopt;
  if (!Numbers) {
    Found.AsksAboutAnyAspect = true;
    return;
  }
  for (uint32_t Number : *Numbers) {
    std::string Aspect = Release.aspectName(Number);
    if (Aspect.starts_with("int64_"))
      Aspect = "atomic64";
    // A reduction's question is about its own scratch memory.
    if (!Aspect.starts_with("aspect_") &&
        !(Found.UsesReductions && Aspect == "usm_device_allocations"))
      Found.AsksAbout.insert(Aspect);
  }
}

} // namespace

Imports readImports(const Elf &Binary, const DpcppRelease &Release,
                    bool ReadsCalls) {
  Imports Found;
  std::set<Meaning> Seen;
  std::vector<Elf::Reference> Has;
  for (const Elf::Reference &Each :
       ReadsCalls ? Binary.references() : Binary.undefinedReferences()) {
    if (Each.Symbol == DpcppRuntimeSymbol)
      Found.RegistersImages = true;
    // Only a class derived from device_selector refers to its type_info.
    if (Each.Symbol == "_ZTIN4sycl3_V115device_selectorE")
      Seen.insert(Meaning::Picks);
    std::string_view Name = nameInSycl(Each.Symbol);
    if (Name.empty())
      continue;
    if (contains(Name, "get_info"))
      addQuery(Name, Found);
    for (auto [Prefix, What] : Functions) {
      if (!Name.starts_with(Prefix))
        continue;
      Seen.insert(What);
      if (What == Meaning::AsksHas)
        Has.push_back(Each);
    }
  }
  Found.UsesReductions = Seen.contains(Meaning::Reduces);
  if (ReadsCalls)
    addCallsOfHas(Binary, Has, Release, Found);
  else
    Found.AsksAboutAnyAspect |= !Has.empty();

  for (auto [What, Type] :
       {std::pair(Meaning::Cpu, DeviceType::Cpu),
        std::pair(Meaning::Gpu, DeviceType::Gpu),
        std::pair(Meaning::Accelerator, DeviceType::Accelerator)})
    if (Seen.contains(What))
      Found.SelectedTypes.insert(Type);
  Found.AsksAboutAnyAspect |= Seen.contains(Meaning::AsksAnyAspect);
  Found.UsesDefaultSelector = Seen.contains(Meaning::Default);
  bool OwnSelector = Seen.contains(Meaning::Selects) &&
                     !Found.UsesDefaultSelector && Found.SelectedTypes.empty();
  Found.PicksDevices = OwnSelector || Seen.contains(Meaning::Picks);
  return Found;
}

} // namespace syclect
