// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sorts a binary's imports by what they let it do.

#include "stacks/dpcpp/Imports.h"

#include "elf/CallSites.h"
#include "model/Descriptors.h"
#include "support/Text.h"

namespace syclect {
namespace {

enum class ImportKind {
  DeviceHas,
  AsksAnyAspect,
  Reduces,
  Picks,
  Selects,
  Default,
  Cpu,
  Gpu,
  Accelerator,
};

/// Prefixes of mangled names, after the namespace sycl::_V1.
constexpr std::pair<std::string_view, ImportKind> Functions[] = {
    {"6device3hasE", ImportKind::DeviceHas},
    {"6device13has_extension", ImportKind::AsksAnyAspect},
    {"8platform3hasE", ImportKind::AsksAnyAspect},
    {"13is_compatible", ImportKind::AsksAnyAspect},
    {"6detail22has_kernel_bundle_impl", ImportKind::AsksAnyAspect},
    {"6detail22reduGetPreferredWGSize", ImportKind::Reduces},
    {"6detail16reduGetMaxWGSize", ImportKind::Reduces},
    {"6detail20verifyReductionProps", ImportKind::Reduces},
    {"6device11get_devices", ImportKind::Picks},
    {"8platform11get_devices", ImportKind::Picks},
    {"8platform13get_platforms", ImportKind::Picks},
    {"15aspect_selector", ImportKind::Picks},
    {"3ext6oneapi15filter_selector", ImportKind::Picks},
    {"6ONEAPI15filter_selector", ImportKind::Picks},
    // Every selector, standard or not, goes through one of these.
    {"6detail13select_device", ImportKind::Selects},
    {"15device_selector13select_device", ImportKind::Selects},
    {"6deviceC1ERKNS0_15device_selector", ImportKind::Selects},
    {"18default_selector_v", ImportKind::Default},
    {"16default_selector", ImportKind::Default},
    {"6deviceC1Ev", ImportKind::Default},
    {"8platformC1Ev", ImportKind::Default},
    {"7contextC1ERKNS0_13property_list", ImportKind::Default},
    {"14cpu_selector_v", ImportKind::Cpu},
    {"12cpu_selector", ImportKind::Cpu},
    {"14gpu_selector_v", ImportKind::Gpu},
    {"12gpu_selector", ImportKind::Gpu},
    {"22accelerator_selector_v", ImportKind::Accelerator},
    {"20accelerator_selector", ImportKind::Accelerator},
};

constexpr std::pair<ImportKind, DeviceType> TypedSelectors[] = {
    {ImportKind::Cpu, DeviceType::Cpu},
    {ImportKind::Gpu, DeviceType::Gpu},
    {ImportKind::Accelerator, DeviceType::Accelerator}};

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
    else if (contains(Row.Name, "vector_width"))
      Found.AsksWidthOf.emplace(Row.Feature);
    else
      Found.AsksAbout.emplace(Row.Feature);
  }
}

/// Reads the aspect that each call passes to device::has. By the import alone,
/// any program with a reduction or a test for USM would seem to adapt to fp64.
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

std::string_view nameInSycl(std::string_view Symbol) {
  for (std::string_view Prefix :
       {"_ZN4sycl3_V1", "_ZNK4sycl3_V1", "_ZTVN4sycl3_V1"})
    if (Symbol.starts_with(Prefix))
      return Symbol.substr(Prefix.size());
  return {};
}

std::optional<StandardSelector> standardSelectorNamed(std::string_view Symbol) {
  for (auto [Prefix, What] : Functions) {
    if (!nameInSycl(Symbol).starts_with(Prefix))
      continue;
    if (What == ImportKind::Default)
      return StandardSelector();
    for (auto [Selector, Type] : TypedSelectors)
      if (Selector == What)
        return StandardSelector{Type};
  }
  return std::nullopt;
}

Imports readImports(const Elf &Binary, const DpcppRelease &Release,
                    bool ReadsCalls) {
  Imports Found;
  std::set<ImportKind> Seen;
  std::vector<Elf::Reference> Has;
  for (const Elf::Reference &Each :
       ReadsCalls ? Binary.references() : Binary.undefinedReferences()) {
    if (Each.Symbol == DpcppRuntimeSymbol)
      Found.RegistersImages = true;
    Found.OpensLibraries |= Each.Symbol == "dlopen" || Each.Symbol == "dlmopen";
    // Only a class derived from device_selector refers to its type_info.
    if (Each.Symbol == "_ZTIN4sycl3_V115device_selectorE")
      Seen.insert(ImportKind::Picks);
    std::string_view Name = nameInSycl(Each.Symbol);
    if (Name.empty())
      continue;
    if (contains(Name, "get_info"))
      addQuery(Name, Found);
    for (auto [Prefix, What] : Functions) {
      if (!Name.starts_with(Prefix))
        continue;
      Seen.insert(What);
      if (What == ImportKind::DeviceHas)
        Has.push_back(Each);
    }
  }
  Found.UsesReductions = Seen.contains(ImportKind::Reduces);
  if (ReadsCalls)
    addCallsOfHas(Binary, Has, Release, Found);
  else
    Found.AsksAboutAnyAspect |= !Has.empty();

  for (auto [What, Type] : TypedSelectors)
    if (Seen.contains(What))
      Found.SelectedTypes.insert(Type);
  Found.AsksAboutAnyAspect |= Seen.contains(ImportKind::AsksAnyAspect);
  Found.UsesDefaultSelector = Seen.contains(ImportKind::Default);
  bool OwnSelector = Seen.contains(ImportKind::Selects) &&
                     !Found.UsesDefaultSelector && Found.SelectedTypes.empty();
  Found.PicksDevices = OwnSelector || Seen.contains(ImportKind::Picks);
  return Found;
}

} // namespace syclect
