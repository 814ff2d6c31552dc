// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Recognises selectors, allocations and questions to the device.

#include "record/HostCode.h"

#include "ast/Sycl.h"
#include "ast/Syntax.h"
#include "record/LibraryCall.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace syclect::requirements {
namespace {

bool scoresDevices(const FunctionDecl *Function) {
  return Function->getNumParams() == 1 &&
         checks::syclClassOf(Function->getParamDecl(0)->getType()) ==
             "device" &&
         Function->getReturnType()->isIntegerType();
}

bool isSelector(QualType Type) {
  if (Type->isFunctionPointerType())
    Type = Type->getPointeeType();
  if (const auto *Function = Type->getAs<FunctionType>())
    return Function->getReturnType()->isIntegerType();
  return checks::syclClassOf(Type).ends_with("selector") ||
         llvm::any_of(callOperatorsOf(Type->getAsCXXRecordDecl()),
                      scoresDevices);
}

bool addType(StringRef Name, Record &Result) {
  auto Type = llvm::StringSwitch<std::optional<DeviceType>>(Name)
                  .Case("cpu", DeviceType::Cpu)
                  .Case("gpu", DeviceType::Gpu)
                  .Case("accelerator", DeviceType::Accelerator)
                  .Default(std::nullopt);
  if (Type)
    Result.SelectedTypes.insert(*Type);
  return Type.has_value();
}

/// Name is that of one of SYCL's functions, variables or classes.
void addSelector(StringRef Name, Record &Result) {
  Name.consume_back("_v");
  if (!Name.consume_back("_selector"))
    return;
  if (Name == "default")
    Result.UsesDefaultSelector = true;
  else if (!addType(Name, Result) && Name != "device")
    Result.PicksDevices = true;
}

void addConstruction(const CXXRecordDecl *Owner,
                     ArrayRef<const Expr *> Arguments, Record &Result) {
  StringRef Class = checks::isInSycl(Owner) ? checks::identifierOf(Owner) : "";
  addSelector(Class, Result);
  Result.PicksDevices |= checks::identifierOf(Owner) == "device_or_filter" &&
                         isInNamespace(Owner, "syclect");
  bool Selects = Class == "queue" || Class == "device" || Class == "platform" ||
                 Class == "context";
  bool IsTold = false;
  for (const Expr *Argument : Arguments) {
    // A score can also reach SYCL inside a std::function.
    for (const FunctionDecl *Callback : callbacksOf(Argument))
      Result.PicksDevices |=
          scoresDevices(Callback) && (Selects || Owner->isInStdNamespace());
    if (!Selects || isa<CXXDefaultArgExpr>(Argument))
      continue;
    QualType Type = Argument->getType();
    StringRef Given = checks::syclClassOf(Type);
    IsTold |= isSelector(Type) || Type->isPointerType() || Given == "queue" ||
              Given == "device" || Given == "platform" || Given == "context" ||
              checks::syclClassOf(firstTemplateType(Type)) == "device";
  }
  Result.UsesDefaultSelector |= Selects && !IsTold;
}

bool listsDevices(const CallExpr *Call) {
  if (const FunctionDecl *Callee = Call->getDirectCallee();
      Callee && isInNamespace(Callee, "syclect"))
    return checks::isOneOf(checks::identifierOf(Callee),
                           {"get_device", "get_queues", "filter_strings"});
  StringRef Name = checks::syclCalleeOf(Call);
  if (Name != "get_devices")
    return Name == "get_platforms" || Name.ends_with("get_composite_devices") ||
           Name == "make_device";
  // A context or a kernel bundle only tells what has been chosen already.
  const Expr *Object = objectOf(Call);
  return !Object || checks::syclClassOf(Object->getType()) == "platform";
}

/// AdaptiveCpp's device::has() is a chain of `if (asp == aspect::x) return`,
/// and in 24.06 it returns true for these two on any device.
bool isAlwaysGranted(StringRef Aspect, const Decl *Near) {
  if (!checks::isAdaptiveCpp(Near) ||
      (Aspect != "fp64" && Aspect != "atomic64"))
    return false;
  const ASTContext &AST = Near->getASTContext();
  auto Find = [&](const DeclContext *Scope, StringRef Name) {
    auto Found = Scope->lookup(&AST.Idents.get(Name));
    return Found.empty() ? nullptr : Found.front()->getUnderlyingDecl();
  };
  const DeclContext *Scope = Near->getDeclContext();
  const CXXRecordDecl *Device = nullptr;
  for (; Scope && !Device; Scope = Scope->getParent())
    if (Scope->isNamespace())
      Device = dyn_cast_or_null<CXXRecordDecl>(Find(Scope, "device"));
  const NamedDecl *Has = Device ? Find(Device, "has") : nullptr;
  bool AsksDevice = false;
  forEachPart(Has ? Has->getBody() : nullptr, AST, [&](const Stmt *S) {
    const auto *If = dyn_cast<IfStmt>(S);
    const auto *Test =
        If ? dyn_cast_or_null<BinaryOperator>(If->getCond()) : nullptr;
    if (Test && checks::aspectOf(Test->getRHS(), AST) == Aspect)
      forEachPart(If->getThen(), AST,
                  [&](const Stmt *Part) { AsksDevice |= isa<CallExpr>(Part); });
  });
  return !AsksDevice;
}

/// What E tests for being zero, or else E.
const Expr *testedAgainstZero(const Expr *E, const ASTContext &AST) {
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_IntegralToBoolean)
    return Cast->getSubExpr()->IgnoreParenImpCasts();
  if (const auto *Test = dyn_cast<BinaryOperator>(E);
      Test && Test->isComparisonOp() &&
      isa<CallExpr>(Test->getLHS()->IgnoreParenImpCasts()) &&
      fold(Test->getRHS(), AST) == 0)
    return Test->getLHS()->IgnoreParenImpCasts();
  return E;
}

/// A vector width is zero for a missing type, but mostly serves for tuning.
StringRef featureOfDescriptor(StringRef Name, bool IsTestedAgainstZero) {
  if (IsTestedAgainstZero && Name.ends_with("vector_width_double"))
    return "fp64";
  if (IsTestedAgainstZero && Name.ends_with("vector_width_half"))
    return "fp16";
  if (Name.starts_with("usm_"))
    return Name;
  return llvm::StringSwitch<StringRef>(Name)
      .Case("double_fp_config", "fp64")
      .Case("half_fp_config", "fp16")
      .Case("sub_group_sizes", feature::SubGroup)
      .Case("max_work_group_size", feature::WorkGroup)
      .Case("max_work_item_sizes", feature::WorkGroup)
      .Case("work_group_size", feature::WorkGroup)
      .Case("local_mem_size", feature::LocalMemory)
      .Default({});
}

} // namespace

void findSelection(const UserCode &Code, Record &Result) {
  for (auto [What, In] : Code.Uses) {
    if (!Code.isLive(In))
      continue;
    if (const auto *Made = dyn_cast<CXXConstructExpr>(What)) {
      addConstruction(Made->getConstructor()->getParent(), argumentsOf(Made),
                      Result);
    } else if (const auto *Call = dyn_cast<CallExpr>(What)) {
      if (const FunctionDecl *Callee = Call->getDirectCallee())
        if (const CXXRecordDecl *Class = classMadeBy(Callee))
          addConstruction(Class, argumentsOf(Call), Result);
      if (!listsDevices(Call))
        continue;
      Result.PicksDevices = true;
      for (const Expr *Argument : Call->arguments())
        addType(enumeratorOf(Argument->getType(),
                             fold(Argument, Code.AST).value_or(-1)),
                Result);
    } else if (const ValueDecl *Named = cast<DeclRefExpr>(What)->getDecl();
               checks::isInSycl(Named)) {
      addSelector(checks::identifierOf(Named), Result);
    } else if (const auto *Function = dyn_cast<FunctionDecl>(Named)) {
      Result.PicksDevices |=
          scoresDevices(Function) && Code.isAddressTaken(Function);
    }
  }
  // A class derived from SYCL 1.2.1's device_selector.
  for (const FunctionDecl *Function : Code.Functions)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      Result.PicksDevices |=
          llvm::any_of(Method->overridden_methods(), [](const auto *Base) {
            return checks::isInSycl(Base) && scoresDevices(Base);
          });
}

std::string allocatedAspectOf(const Expr *E, const Constants &Sizes) {
  StringRef Kind;
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    Kind = checks::syclCalleeOf(Call);
    if (!Kind.consume_front("malloc") && !Kind.consume_front("aligned_alloc"))
      return {};
    Kind.consume_front("_");
    for (const Expr *Argument : Call->arguments())
      if (Argument->getType()->isEnumeralType())
        Kind = enumeratorOf(Argument->getType(),
                            Sizes.certainInteger(Argument).value_or(-1));
  } else if (checks::syclClassOf(E->getType()) == "usm_allocator") {
    if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            E->getType()->getAsCXXRecordDecl());
        Class && Class->getTemplateArgs().size() > 1)
      Kind = enumeratorOf(Class->getTemplateArgs()[1]);
  }
  if (Kind != "device" && Kind != "host" && Kind != "shared")
    return {};
  return ("usm_" + Kind + "_allocations").str();
}

StringRef askedFeatureOf(const Expr *E, const ASTContext &AST) {
  if (const auto *Text = dyn_cast<StringLiteral>(E))
    return llvm::StringSwitch<StringRef>(Text->getBytes().trim())
        .Case("cl_khr_fp64", "fp64")
        .Case("cl_khr_fp16", "fp16")
        .Case("cl_khr_int64_base_atomics", "atomic64")
        .Default({});
  StringRef Feature;
  const Decl *Declared = nullptr;
  const Expr *Asked = testedAgainstZero(E, AST);
  if (std::optional<checks::Query> Query = checks::queryOf(Asked)) {
    Declared = Query->Declaration;
    Feature = featureOfDescriptor(checks::identifierOf(Query->Declaration),
                                  Asked != E);
  } else if (E->getType()->isEnumeralType()) {
    Declared = E->getType()->getAsTagDecl();
    Feature = checks::aspectOf(E, AST);
  }
  return Feature.empty() || isAlwaysGranted(Feature, Declared) ? "" : Feature;
}

} // namespace syclect::requirements
