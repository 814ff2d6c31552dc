// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// descriptor: a descriptor that the queried class or member does not take.

#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// How one class leads to another, which can answer for it.
struct Route {
  StringRef From;
  StringRef To;
  StringRef Calls;
};

constexpr Route Routes[] = {
    {"device", "platform", "get_platform()."},
    {"context", "platform", "get_platform()."},
    {"queue", "device", "get_device()."},
    {"queue", "context", "get_context()."},
    {"queue", "platform", "get_device().get_platform()."},
    {"kernel", "context", "get_context()."},
};

StringRef memberFor(const Descriptor &What) {
  if (What.family() == "event_profiling")
    return "get_profiling_info";
  return What.family() == "kernel_queue_specific" ? "ext_oneapi_get_info"
                                                  : "get_info";
}

StringRef argumentFor(const Descriptor &What) {
  if (What.family() == "kernel_device_specific")
    return "device";
  return What.family() == "kernel_queue_specific" ? "queue" : "";
}

std::string rightCall(const Descriptor &What, StringRef Object) {
  return ("'" + Object + memberFor(What) + "<" + What.fullName() + ">(" +
          argumentFor(What) + ")'")
      .str();
}

std::string rightCall(const Descriptor &What) {
  return rightCall(What, std::string(What.owner()) + ".");
}

/// The object and its '.' or '->' as written, if that is short enough to show.
std::string objectText(const CheckContext &File, const Query &Asked) {
  const StringRef Text =
      Asked.Object ? File.Edit.textOf(Asked.Object->getSourceRange()) : "";
  if (Text.empty() || Text.size() > 32 || Text.contains('\n') ||
      Text.ends_with("->") || Asked.InFailedTemplate)
    return (Asked.Class + ".").str();
  return (Text + (Asked.Object->getType()->isPointerType() ? "->" : ".")).str();
}

void reportWrongClass(CheckContext &File, const Query &Asked) {
  const Descriptor &What = *Asked.What;
  const auto *Way = llvm::find_if(Routes, [&](const Route &Each) {
    return Each.From == Asked.Class && Each.To == StringRef(What.owner());
  });
  const bool HasWay = Way != std::end(Routes);
  const Descriptor *Namesake =
      findDescriptor(("info::" + Asked.Class).str(), What.Name);
  if (Namesake && Namesake->Status != DescriptorStatus::Current)
    Namesake = nullptr;
  std::string Advice =
      HasWay ? rightCall(What, objectText(File, Asked) + Way->Calls.str())
             : rightCall(What);
  if (Namesake)
    Advice = rightCall(*Namesake, objectText(File, Asked)) + ", or " + Advice;
  Finding &Found = File.report(Check::Descriptor, Asked,
                               "'" + What.fullName() + "' describes " +
                                   (What.owner() == "event" ? "an " : "a ") +
                                   StringRef(What.owner()) + ", not " +
                                   (Asked.Class == "event" ? "an " : "a ") +
                                   Asked.Class + "; call " + Advice);
  if (HasWay && !Namesake && Asked.Member == "get_info" &&
      File.isWrittenOut(Asked))
    Found.fix(File.Edit.surround(Way->Calls, Asked.MemberLocation, ""));
}

void checkCall(CheckContext &File, const Query &Asked, bool IsRejected) {
  // SYCL 1.2.1's families, and the members that take them, are for "legacy".
  if (!Asked.What || Asked.What->family() == "kernel_work_group" ||
      (Asked.Member == "get_backend_info" && !IsRejected))
    return;
  const Descriptor &What = *Asked.What;
  if (StringRef(What.owner()) != Asked.Class)
    return reportWrongClass(File, Asked);
  const std::string Name = "'" + What.fullName() + "' ";
  const std::string Advice =
      "; call " + rightCall(What, objectText(File, Asked));
  // Clang leaves out an argument that has an error of its own.
  const StringRef Text =
      File.Edit.textOf({Asked.MemberLocation, Asked.Call->getEndLoc()});
  const bool HasArgument =
      !Asked.Arguments.empty() ||
      (!Text.empty() && !Text.drop_back().rtrim().ends_with("("));
  const bool ArgumentsFit = HasArgument != argumentFor(What).empty();
  if (Asked.Member != memberFor(What)) {
    Finding &Found = File.report(Check::Descriptor, Asked,
                                 Name + "is not a descriptor for '" +
                                     Asked.Member + "'" + Advice);
    if (ArgumentsFit && What.owner() != "kernel" && File.isWrittenOut(Asked))
      Found.fix(File.Edit.replace(Asked.MemberLocation, memberFor(What)));
  } else if (!ArgumentsFit) {
    const std::string Fault = !HasArgument
                                  ? "depends on the " + argumentFor(What).str()
                                  : "takes no argument";
    File.report(Check::Descriptor, Asked, Name + Fault + Advice);
  } else if (const auto N = Asked.dimensions(); N && (*N < 1 || *N > 3)) {
    File.report(Check::Descriptor, Asked,
                Name + "has no form for " + Twine(*N) +
                    " dimensions; write 1, 2 or 3");
  }
}

/// For `info::device::preferred_work_group_size_multiple`, which Clang cannot
/// find and so drops with its statement.
void checkUnknownName(CheckContext &File, const Spelling &Name) {
  const auto Path = Name.belowInfo(File.Code);
  const auto IsKnown = [&](const Query &Asked) {
    return Asked.MemberLocation == Name.Member.Where;
  };
  if (Path.size() != 2 || !isFamily(Path[0].Text) ||
      !isDeclaredInInfo(Path.front(), File.AST) ||
      isDeclaredInInfo(Path, File.AST) ||
      findDescriptor(("info::" + Path[0].Text).str(), Path[1].Text) ||
      llvm::any_of(File.Code.RejectedQueries, IsKnown))
    return;
  for (const Descriptor &What : descriptors())
    if (StringRef(What.Name) == Path[1].Text &&
        (What.Status == DescriptorStatus::Current ||
         What.Status == DescriptorStatus::Extension)) {
      File.report(Check::Descriptor, Path[1].Where,
                  "'" + Path[1].Text + "' is in '" + What.Scope +
                      "', not in 'info::" + Path[0].Text + "'; call " +
                      rightCall(What));
      return;
    }
}

} // namespace

void checkDescriptor(CheckContext &File) {
  for (const Query &Asked : File.Code.RejectedQueries)
    checkCall(File, Asked, true);
  // AdaptiveCpp's get_info takes any descriptor, and fails in the linker.
  for (const Query &Asked : File.Code.Queries)
    if (Asked.What && isAdaptiveCpp(Asked.Declaration))
      checkCall(File, Asked, false);
  if (File.AST.getDiagnostics().hasUncompilableErrorOccurred())
    for (const Spelling &Name : File.Spelled.Names)
      checkUnknownName(File, Name);
}

} // namespace syclect::checks
