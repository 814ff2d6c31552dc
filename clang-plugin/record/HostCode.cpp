// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "record/HostCode.h"

#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace syclect::record {
namespace {

bool scoresDevices(const FunctionDecl *Function) {
  return Function->getNumParams() == 1 &&
         syclClassOf(Function->getParamDecl(0)->getType()) == "device" &&
         Function->getReturnType()->isIntegerType();
}

bool isSelector(QualType Type) {
  if (Type->isFunctionPointerType())
    Type = Type->getPointeeType();
  if (const auto *Function = Type->getAs<FunctionType>())
    return Function->getReturnType()->isIntegerType();
  return syclClassOf(Type).ends_with("selector") ||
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

/// An object of this class of SYCL's stands for a choice of devices.
bool isSelected(StringRef Class) {
  return isOneOf(Class, {"queue", "device", "platform", "context"});
}

void addConstruction(const CXXRecordDecl *Owner,
                     ArrayRef<const Expr *> Arguments, Record &Result) {
  StringRef Class = isInSycl(Owner) ? identifierOf(Owner) : "";
  addSelector(Class, Result);
  Result.PicksDevices |= identifierOf(Owner) == "device_or_filter" &&
                         isInNamespace(Owner, "syclect");
  bool Selects = isSelected(Class);
  bool IsTold = false;
  for (const Expr *Argument : Arguments) {
    // A score can also reach SYCL inside a std::function.
    for (const FunctionDecl *Callback : callbacksOf(Argument))
      Result.PicksDevices |=
          scoresDevices(Callback) && (Selects || Owner->isInStdNamespace());
    if (!Selects || isa<CXXDefaultArgExpr>(Argument))
      continue;
    QualType Type = Argument->getType();
    IsTold |= isSelector(Type) || Type->isPointerType() ||
              isSelected(syclClassOf(Type)) ||
              syclClassOf(typeArgumentOf(Type)) == "device";
  }
  Result.UsesDefaultSelector |= Selects && !IsTold;
}

bool listsDevices(const CallSite &Call) {
  const StringRef Name = Call.name();
  if (isInNamespace(Call.Callee, "syclect"))
    return isOneOf(Name, {"get_device", "get_queues", "filter_strings"});
  return Call.isSycl() && (listsRootDevices(Call) ||
                           isOneOf(Name, {"get_platforms", "make_device"}) ||
                           Name.ends_with("get_composite_devices"));
}

/// AdaptiveCpp's device::has() is a chain of `if (asp == aspect::x) return`,
/// and in 24.06 it returns true for these two on any device.
bool isAlwaysGranted(StringRef Aspect, const ASTContext &AST) {
  if (Aspect != "fp64" && Aspect != "atomic64")
    return false;
  const NamedDecl *Has = lookUpInSycl({"device", "has"}, AST);
  const auto AsksDevice = [&](const Stmt *S) {
    const Branch Fork = branchOf(S);
    const Expr *Tested = Operation(Fork.Test).Right;
    return Tested && aspectOf(Tested, AST) == Aspect &&
           anyWithin(Fork.IfTrue, AST,
                     [](const Stmt *Part) { return isa<CallExpr>(Part); });
  };
  return Has && isAdaptiveCpp(Has) &&
         !anyWithin(Has->getBody(), AST, AsksDevice);
}

} // namespace

void addSelection(const Index &Code, const Stmt *S, Record &Result) {
  if (const CallSite Call(S); Call.Callee) {
    if (const CXXRecordDecl *Class = classMadeBy(cast<Expr>(S)))
      addConstruction(Class, Call.Arguments, Result);
    if (!listsDevices(Call))
      return;
    Result.PicksDevices = true;
    for (const Expr *Argument : Call.Arguments)
      addType(enumeratorOf(Argument->getType()->getAsTagDecl(),
                           integerOf(Argument, Code.AST)),
              Result);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const ValueDecl *Named = Name->getDecl();
    if (Named->getDeclContext()->isNamespace() && isInSycl(Named))
      addSelector(identifierOf(Named), Result);
    else if (const auto *Function = dyn_cast<FunctionDecl>(Named))
      Result.PicksDevices |=
          scoresDevices(Function) && Code.mayBeCalledIndirectly(Function);
  }
}

bool overridesSelector(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method &&
         llvm::any_of(Method->overridden_methods(), [](const auto *Base) {
           return isInSycl(Base) && scoresDevices(Base);
         });
}

StringRef askedFeatureOf(const Expr *E, const ASTContext &AST) {
  if (const auto *Text = dyn_cast<StringLiteral>(E))
    return llvm::StringSwitch<StringRef>(Text->getBytes().trim())
        .Case("cl_khr_fp64", "fp64")
        .Case("cl_khr_fp16", "fp16")
        .Case("cl_khr_int64_base_atomics", "atomic64")
        .Default({});
  StringRef Feature = aspectOf(E, AST);
  // A list of all aspects is searched for one that the code names.
  if (const auto Asked = queryOf(E);
      Asked && Asked->What && Asked->What->Feature != Descriptor::AnyAspect)
    Feature = Asked->What->Feature;
  return isAlwaysGranted(Feature, AST) ? "" : Feature;
}

bool onlyTunes(const Index &Code, const Expr *E) {
  const auto Asked = queryOf(E);
  return Asked && Asked->What &&
         Asked->What->Name.find("_vector_width_") != std::string_view::npos &&
         Operation(Code.useOf(E).By).Kind == BO_Mul;
}

} // namespace syclect::record
