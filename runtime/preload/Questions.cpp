// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What SYCL runtimes, loaders and drivers are told.

#include "preload/Questions.h"

#include "preload/Messages.h"
#include "preload/ProcessPlan.h"
#include "preload/VendorFolder.h"
#include "steer/Wishes.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <cerrno>
#include <dlfcn.h>
#include <link.h>

namespace syclect {
namespace {

using Answer = std::optional<char *>;
constexpr Answer AsTheUserSetIt = std::nullopt;
constexpr Answer Unset = static_cast<char *>(nullptr);

/// What getenv returns must last. The list keeps it reachable for a leak
/// checker, and writable, since ocl-icd cuts OPENCL_LAYERS up in place.
char *keep(std::string Text) {
  struct Kept {
    std::string Text;
    Kept *Next;
  };
  static std::atomic<Kept *> Head;
  for (Kept *Each = Head; Each; Each = Each->Next)
    if (Each->Text == Text)
      return Each->Text.data();
  auto *Added = new Kept{std::move(Text), Head};
  while (!Head.compare_exchange_weak(Added->Next, Added)) {
  }
  return Added->Text.data();
}

Answer selector(const ProcessPlan &Made) {
  return keep(Made.Variables.Selector);
}

/// DPC++ before 2024.1 refuses to see both selectors set.
Answer legacyFilter(const ProcessPlan &) { return Unset; }

/// A folder of .icd files is the one list of drivers that all loaders take.
Answer icdVendors(const ProcessPlan &Made) {
  if (!Made.Variables.OpenCLDrivers)
    return AsTheUserSetIt;
  Expected<std::string> Folder = vendorFolder(*Made.Variables.OpenCLDrivers);
  if (Folder)
    return keep(*Folder);
  static std::atomic<bool> Told;
  if (!Told.exchange(true))
    say("all OpenCL drivers are loaded: " + Folder.error().Message);
  return AsTheUserSetIt;
}

/// Newer loaders add these drivers to the folder's, which has them if needed.
Answer icdFiles(const ProcessPlan &Made) {
  return icdVendors(Made) ? Unset : AsTheUserSetIt;
}

/// The layer also removes the folder, and waits for a plan that is made again.
Answer layers(const ProcessPlan &Made) {
  if (!Made.Variables.UsesLayer && !Made.Variables.OpenCLDrivers &&
      syclHasAsked())
    return AsTheUserSetIt;
  std::string Users = variable("OPENCL_LAYERS").value_or("");
  return keep(ownPath() + (Users.empty() ? "" : ":" + Users));
}

Answer levelZeroDrivers(const ProcessPlan &Made) {
  const auto &Drivers = Made.Variables.LevelZeroDrivers;
  if (!Drivers)
    return AsTheUserSetIt;
  return keep(join(*Drivers, ","));
}

template <Backend Api> Answer mask(const ProcessPlan &Made) {
  auto Found = Made.Variables.Masks.find(Api);
  if (Found == Made.Variables.Masks.end())
    return AsTheUserSetIt;
  Made.MaskWasRead = true;
  return keep(Found->second);
}

std::atomic<bool> HipHasItsMask;

Answer hipMask(const ProcessPlan &Made) {
  HipHasItsMask = true;
  return mask<Backend::Hip>(Made);
}

Answer rocrMask(const ProcessPlan &Made) {
  if (HipHasItsMask || !Made.Variables.Masks.contains(Backend::Hip))
    return AsTheUserSetIt;
  if (Made.Variables.RocrMask) {
    Made.MaskWasRead = true;
    return keep(*Made.Variables.RocrMask);
  }
  static std::atomic<bool> Told;
  if (dlsym(RTLD_DEFAULT, "hipInit") && !Told.exchange(true))
    say("HIP has read its own mask already, so its devices are not filtered; "
        "use 'syclect env'");
  return AsTheUserSetIt;
}

/// A reader is known by what it defines: wheels rename the libraries that they
/// bundle, and a vendor's OpenCL driver reads the same mask as its other one.
struct Question {
  const char *Variable;
  std::array<const char *, 2> ReaderDefines;
  Answer (*Reply)(const ProcessPlan &);
  const ProcessPlan &(*Plan)() = processPlan;
};

constexpr const char *OpenCLEntry = "clGetPlatformIDs";

constexpr std::array Questions{
    Question{"ONEAPI_DEVICE_SELECTOR",
             {"__sycl_register_lib", "urLoaderInit"},
             selector,
             processPlanForSycl},
    Question{"SYCL_DEVICE_FILTER",
             {"__sycl_register_lib"},
             legacyFilter,
             processPlanForSycl},
    Question{"OCL_ICD_FILENAMES", {OpenCLEntry}, icdFiles},
    Question{"OCL_ICD_VENDORS", {OpenCLEntry}, icdVendors},
    Question{"OPENCL_LAYERS", {OpenCLEntry}, layers},
    Question{"ZE_ENABLE_ALT_DRIVERS", {"zeInit"}, levelZeroDrivers},
    Question{"ZE_AFFINITY_MASK",
             {"zeGetGlobalProcAddrTable"},
             mask<Backend::LevelZero>},
    Question{"CUDA_VISIBLE_DEVICES", {"cuInit"}, mask<Backend::Cuda>},
    Question{"HIP_VISIBLE_DEVICES", {"hipGetDeviceCount"}, hipMask},
    Question{"ROCR_VISIBLE_DEVICES", {"hsa_init"}, rocrMask},
};

link_map *moduleAt(const void *Address) {
  Dl_info Symbol;
  void *Module = nullptr;
  if (!Address || !dladdr1(Address, &Symbol, &Module, RTLD_DL_LINKMAP))
    return nullptr;
  return static_cast<link_map *>(Module);
}

bool isReader(const Question &Asked, const void *Caller) {
  link_map *Module = moduleAt(Caller);
  if (!Module)
    return false;
  void *Handle = dlopen(*Module->l_name ? Module->l_name : nullptr,
                        RTLD_LAZY | RTLD_NOLOAD);
  bool Defines = false;
  for (const char *Symbol : Asked.ReaderDefines)
    Defines = Defines ||
              (Handle && Symbol && moduleAt(dlsym(Handle, Symbol)) == Module);
  if (Handle)
    dlclose(Handle);
  dlerror();
  return Defines;
}

bool isActive() {
  static std::atomic<bool> Told;
  if (isPrivileged() && !Told.exchange(true))
    say("devices are not filtered in a setuid or setgid program");
  return !isPrivileged() && policyFromEnvironment() != Policy::Off;
}

Answer reply(const Question &Asked, const void *Caller) {
  if (!isReader(Asked, Caller) || !isActive())
    return AsTheUserSetIt;
  const ProcessPlan &Made = Asked.Plan();
  // A second OpenCL loader has drivers of its own, of which we know nothing.
  bool IsBystander =
      Asked.ReaderDefines[0] == OpenCLEntry &&
      Made.Variables.OpenCLOnlySavesTime &&
      !isSameFile(moduleAt(Caller)->l_name, Made.Machine.Software.OpenCLLoader);
  return Made.Fault || IsBystander ? AsTheUserSetIt : Asked.Reply(Made);
}

Answer replyToAdaptiveCpp() {
  std::optional<std::string> Mask;
  if (isActive())
    Mask = adaptiveCppMask(requestFromEnvironment());
  return Mask ? keep(*Mask) : AsTheUserSetIt;
}

/// Not strcmp: a sanitizer reads its options before its interceptors work.
bool isNamed(const char *Name, const char *Variable) {
  for (; *Name == *Variable; ++Name, ++Variable)
    if (!*Name)
      return true;
  return false;
}

} // namespace

Answer answerFor(const char *Name, const void *Caller) noexcept {
  const Question *Asked = nullptr;
  for (const Question &Each : Questions)
    if (isNamed(Name, Each.Variable))
      Asked = &Each;
  // AdaptiveCpp reads its mask in inline code, which may lie in any module.
  if (!Asked && !isNamed(Name, "ACPP_VISIBILITY_MASK"))
    return AsTheUserSetIt;

  int Errno = errno;
  Answer Result = AsTheUserSetIt;
  shielded(
      [&] { Result = Asked ? reply(*Asked, Caller) : replyToAdaptiveCpp(); });
  errno = Errno;
  return Result;
}

} // namespace syclect
