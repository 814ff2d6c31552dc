// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// precondition: a query that must throw, given how its object was made.

#include "ast/Guard.h"
#include "checks/LaunchValues.h"

using namespace clang;

namespace syclect::checks {
namespace {

using TrackedValues = std::vector<TrackedValue>;

TrackedValues followCertainly(CheckContext &File, const TrackedValue &Source) {
  return follow(File, Source, {.Certain = true});
}

/// The class of the SYCL object that E makes, unless that is a copy.
StringRef syclClassMadeBy(const Expr *E) {
  const auto *Made = dyn_cast<CXXConstructExpr>(E);
  if (Made && Made->getConstructor()->isCopyOrMoveConstructor())
    return {};
  const CXXRecordDecl *Class = classMadeBy(E);
  return Class && isInSycl(Class) ? identifierOf(Class) : "";
}

/// E makes a device or a queue from a selector or by default, and not from
/// another object or a native handle.
bool selectsAnew(const Expr *E) {
  return llvm::none_of(CallSite(E).Arguments, [](const Expr *Argument) {
    const QualType Type = Argument->getType();
    return (Type->isPointerType() && !Type->isFunctionPointerType()) ||
           isOneOf(syclClassOf(Type), {"device", "context", "queue"});
  });
}

bool isDeviceOfQueue(const Expr *E) {
  const CallSite Call(E);
  return Call.Object && syclClassOf(Call.Object->getType()) == "queue" &&
         syclClassOf(E->getType()) == "device";
}

bool mayProfile(CheckContext &File, const Expr *Argument) {
  if (isa<CXXDefaultArgExpr>(Argument))
    return false;
  const StringRef Class = syclClassOf(Argument->getType());
  if (Class != "property_list")
    return Argument->getType()->isPointerType()
               ? !Argument->getType()->isFunctionPointerType()
               : isOneOf(Class, {"enable_profiling", "queue"});
  const auto *List = dyn_cast<CXXConstructExpr>(File.Written.resolve(Argument));
  return !List || llvm::any_of(List->arguments(), [](const Expr *Property) {
    return isOneOf(syclClassOf(Property->getType()),
                   {"enable_profiling", "property_list", ""});
  });
}

class Preconditions {
public:
  explicit Preconditions(CheckContext &File) : File(File), Code(File.Code) {}

  void checkOrigin(const Expr *Origin);
  void checkKernels();

private:
  void checkRootDevice(const TrackedValue &Root);
  void checkRootQueue(const TrackedValue &Queue);
  void checkPlainQueue(const Expr *Made);
  void checkEvent(const TrackedValue &Source, const Expr *Origin,
                  StringRef Reason);
  TrackedValues storedAndReadBack(const TrackedValue &Event);
  Finding *reportUnlessGuarded(const Query &Asked, const TrackedValue &Object,
                               const ExpectedTest &Wanted,
                               const Twine &Message);

  CheckContext &File;
  const Index &Code;
};

Finding *Preconditions::reportUnlessGuarded(const Query &Asked,
                                            const TrackedValue &Object,
                                            const ExpectedTest &Wanted,
                                            const Twine &Message) {
  // A helper's other callers may be the only ones that take this branch.
  const auto IsOptional = [&](const Expr *E) {
    return Code.callsOf(Code.functionOf(E)).size() > 1 &&
           llvm::any_of(File.Tested.at(E), [](const Condition &Known) {
             return Known.Outcome.has_value();
           });
  };
  if (Guard(File, Wanted).protects(Asked.Call) ||
      (!Object.Calls.empty() && IsOptional(Asked.Call)))
    return nullptr;
  for (const Expr *Call : Object.Calls)
    if (Guard(File, Wanted).protects(Call) ||
        (Call != Object.Calls.front() && IsOptional(Call)))
      return nullptr;
  if (Object.Calls.empty())
    return &File.report(Check::Precondition, Asked, Message);
  return &File.report(Check::Precondition, Object.Calls.front()->getExprLoc(),
                      Message)
              .note(Asked.MemberLocation, "the query is here");
}

void Preconditions::checkRootDevice(const TrackedValue &Root) {
  for (const TrackedValue &Device : followCertainly(File, Root)) {
    const auto *By = dyn_cast_or_null<Expr>(Code.useOf(Device.Value).By);
    const auto Asked = queryOf(Code.memberCallOn(Device.Value));
    if (Asked && Asked->asks("device", "parent_device"))
      reportUnlessGuarded(
          *Asked, Device,
          {.OtherQuestions = {"partition_type_property",
                              "partition_type_affinity_domain"}},
          "'parent_device' throws for a root device, and this is one; test "
          "'partition_type_property' first");
    // Only one step, so that a device and its queue cannot chase each other.
    else if (By && syclClassMadeBy(By) == "queue" &&
             !isDeviceOfQueue(Root.Value))
      checkRootQueue(Device.leadingTo(By));
  }
}

void Preconditions::checkRootQueue(const TrackedValue &Source) {
  for (const TrackedValue &Queue : followCertainly(File, Source))
    if (const Expr *Call = Code.memberCallOn(Queue.Value);
        isDeviceOfQueue(Call))
      checkRootDevice(Queue.leadingTo(Call));
}

/// The elements of a vector, if Event is all that is ever put in it.
TrackedValues Preconditions::storedAndReadBack(const TrackedValue &Event) {
  const CallSite Append(Code.useOf(Event.Value).By);
  const ValueDecl *Vector = variableOf(Append.Object);
  if (!Vector || !isOneOf(Append.name(), {"push_back", "emplace_back"}) ||
      !isLocal(Vector) || isa<ParmVarDecl>(Vector) ||
      llvm::count_if(File.Written.of(Vector), [&](const Write &W) {
        return !File.Written.isPlaceholder(W);
      }) != 1)
    return {};
  TrackedValues Reads;
  for (const Expr *Read : Code.referencesTo(Vector))
    Reads.push_back(Event.leadingTo(Read));
  TrackedValues Found;
  for (const Element &Each : elementsOf(File, Reads))
    llvm::append_range(Found, followCertainly(File, Each.Found));
  return Found;
}

void Preconditions::checkEvent(const TrackedValue &Source, const Expr *Origin,
                               StringRef Reason) {
  TrackedValues Events = followCertainly(File, Source);
  for (size_t I = 0, Direct = Events.size(); I < Direct; ++I)
    llvm::append_range(Events, storedAndReadBack(Events[I]));
  for (const TrackedValue &Event : Events) {
    const auto Asked = queryOf(Code.memberCallOn(Event.Value));
    if (!Asked || Asked->Member != "get_profiling_info")
      continue;
    if (Finding *Found = reportUnlessGuarded(
            *Asked, Event, {.OtherQuestions = {"has_property"}},
            "'get_profiling_info' throws, because " + Reason))
      Found->note(Origin->getBeginLoc(),
                  "the " + syclClassMadeBy(Origin) + " is made here");
  }
}

void Preconditions::checkPlainQueue(const Expr *Made) {
  for (const TrackedValue &Queue : followCertainly(File, {Made}))
    if (const Expr *Call = Code.memberCallOn(Queue.Value);
        Call && CallSite(Call).isSycl() &&
        syclClassOf(Call->getType()) == "event")
      checkEvent(Queue.leadingTo(Call), Made,
                 "the event's queue does not profile; construct the queue "
                 "with 'sycl::property::queue::enable_profiling'");
}

void Preconditions::checkOrigin(const Expr *Origin) {
  const CallSite Call(Origin);
  const StringRef Class = syclClassMadeBy(Origin);
  if (Class == "device" && selectsAnew(Origin))
    checkRootDevice({Origin});
  if (Class == "queue" && selectsAnew(Origin))
    checkRootQueue({Origin});
  if (Class == "queue" && llvm::none_of(Call.Arguments, [&](const Expr *Each) {
        return mayProfile(File, Each);
      }))
    checkPlainQueue(Origin);
  if (Class == "event" && Call.Arguments.empty())
    checkEvent({Origin}, Origin,
               "this event is default-constructed; keep the event that a "
               "profiling queue returns");
  if (listsRootDevices(Call))
    for (const Element &Each :
         elementsOf(File, followCertainly(File, {Origin})))
      checkRootDevice(Each.Found);
}

void Preconditions::checkKernels() {
  for (const auto &[Asked, Kernel, Name] : queriesOfCompiledKernels(File))
    if (Asked.asks("kernel", "num_args"))
      reportUnlessGuarded(Asked, Kernel, {},
                          "'num_args' throws for a kernel that is written in "
                          "C++; ask it only of built-in and interop kernels");
    else if (Asked.asks("kernel_device_specific", "global_work_size"))
      reportUnlessGuarded(
          Asked, Kernel,
          {.Aspects = {"custom"}, .OtherQuestions = {"device_type"}},
          "'global_work_size' throws unless the kernel is built in or the "
          "device is custom; for the largest work-group, ask for "
          "'work_group_size'");
}

} // namespace

void checkPrecondition(CheckContext &File) {
  Preconditions Rules(File);
  const auto MayThrow = [](const Query &Asked) {
    return Asked.asks("device", "parent_device") ||
           Asked.Member == "get_profiling_info";
  };
  if (llvm::any_of(File.Code.Queries, MayThrow))
    for (const Expr *Origin : File.Code.Calls)
      Rules.checkOrigin(Origin);
  Rules.checkKernels();
}

} // namespace syclect::checks
