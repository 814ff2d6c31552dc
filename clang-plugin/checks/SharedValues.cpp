// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "checks/SharedValues.h"

#include "ast/Flow.h"
#include "ast/Magnitudes.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace syclect::checks {
namespace {

using namespace ast;

/// Absolute; empty for text that is in no file.
std::string pathOf(SourceLocation Where, const SourceManager &Sources) {
  const FileEntry *File =
      Sources.getFileEntryForID(Sources.getFileID(Sources.getFileLoc(Where)));
  return File ? File->tryGetRealPathName().str() : "";
}

/// Loads the other file, so that a note can quote it.
SourceLocation placeOfQuery(const SharedValue &Value, SourceManager &Sources) {
  const auto File = Sources.getFileManager().getOptionalFileRef(Value.File);
  if (!File || static_cast<off_t>(Value.Offset) >= File->getSize())
    return {};
  return Sources.getComposedLoc(
      Sources.getOrCreateFileID(*File, SrcMgr::C_User), Value.Offset);
}

/// By the Where of the write that stores each or, for one that is returned or
/// passed, by its expression.
llvm::DenseMap<const Expr *, SharedValue>
storedAnswersIn(const AnalyzedFile &File, const SharedValues &Given) {
  const SourceManager &Sources = File.AST.getSourceManager();
  llvm::DenseMap<const Expr *, SharedValue> Found;
  for (const Answer &Each : allAnswersIn(File, Given)) {
    if (Each.AskedAt.isInvalid())
      continue;
    const std::string Path = pathOf(Each.AskedAt, Sources);
    const unsigned Offset =
        Sources.getFileOffset(Sources.getFileLoc(Each.AskedAt));
    for (const TrackedValue &Number :
         follow(File, Each.Source, {.Scaled = true, .Untested = true})) {
      const auto [By, Operand] = File.Code.useOf(Number.Value);
      const Expr *Where = lastingStoreOf(File.Code, Number).Where;
      // What came in by a parameter differs from call to call.
      if (!Where && (Number.Calls.empty() || isa_and_nonnull<CallExpr>(By)))
        Where = Operation(By).Kind == BO_Assign ? unwrap(Operation(By).Left)
                                                : Operand;
      Found[Where] = {Each.What, Number.Scale, Number.ZeroBelow, Path, Offset};
    }
  }
  return Found;
}

/// Each file sees all of a header's inline functions, but runs only some.
bool isInUnusedFunction(const Index &Code, const Stmt *S) {
  const FunctionDecl *Function = Code.functionOf(S);
  return Function && !Function->isUsed() && !isExported(Function) &&
         Function->isExternallyVisible();
}

std::string pathOfOnlyDefinition(const ValueDecl *Variable, ASTContext &AST) {
  const auto *Global = dyn_cast<VarDecl>(Variable);
  const VarDecl *Definition = Global ? Global->getDefinition() : nullptr;
  if (!Definition ||
      AST.GetGVALinkageForVariable(Definition) != GVA_StrongExternal)
    return {};
  return pathOf(Definition->getLocation(), AST.getSourceManager());
}

void addStore(SharedUse &Use, const SharedValue &Value) {
  if (!Use.Stored)
    Use.Stored = Value;
  Use.StoresOtherValues |=
      Use.Stored->What != Value.What || Use.Stored->Scale != Value.Scale;
}

/// The same in all files. Empty unless Variable is a number, or a table of
/// numbers, that other files can name.
std::string sharedNameOf(const ValueDecl *Variable) {
  const ASTContext &AST = Variable->getASTContext();
  QualType Type = AST.getBaseElementType(Variable->getType());
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
      identifierOf(Class) == "array" && Class->isInStdNamespace())
    Type = typeArgumentOf(Class);
  if (Type.isNull() || !Type->isArithmeticType() || isLocal(Variable) ||
      Variable->isInvalidDecl() || !Variable->isExternallyVisible() ||
      !isUserCode(Variable))
    return {};
  std::string Name = Variable->getQualifiedNameAsString();
  if (!isa<FieldDecl>(Variable))
    return Name;
  // Two programs of one database may have classes of one name.
  return Name + " in " +
         pathOf(Variable->getLocation(), AST.getSourceManager());
}

/// Something that holds a number, as one file sees it.
struct Place {
  std::string Name;
  /// As in SharedUse.
  std::string DefinedIn;
  std::vector<const Expr *> Reads;
  /// As storedAnswersIn() knows them.
  std::vector<const Expr *> Stores;
  /// It is an argument, so what other calls pass makes no difference.
  bool IsPerCall = false;
};

std::vector<const Expr *> storesOf(const AnalyzedFile &File,
                                   const ValueDecl *Variable) {
  std::vector<const Expr *> Stores;
  for (const Write &W : File.Written.of(Variable)) {
    const bool IsDefault = File.Written.isPlaceholder(W) ||
                           (W.isInitial() && !File.Code.functionOf(W.Where) &&
                            constantOf(W.Value, File.AST));
    if (!IsDefault)
      Stores.push_back(W.Where);
  }
  return Stores;
}

/// One side of a parameter: that of the definition if the file has it, and else
/// that of the calls.
void describeParameter(const AnalyzedFile &File, const ParmVarDecl *Parameter,
                       bool IsDefined, Place &Result) {
  const QualType Pointee = Parameter->getType()->getPointeeType();
  Result.IsPerCall = Pointee.isNull() || Pointee.isConstQualified();
  if (IsDefined) {
    if (Result.IsPerCall)
      Result.Reads = readsAfter(File, Parameter, nullptr);
    else
      Result.Stores = storesOf(File, Parameter);
    return;
  }
  for (const Expr *Argument : File.Code.argumentsFor(Parameter))
    if (Result.IsPerCall && !File.Tested.isCaught(Argument))
      Result.Stores.push_back(Argument);
    else if (!Result.IsPerCall && variableOf(Argument))
      llvm::append_range(Result.Reads, readsAfter(File, variableOf(Argument),
                                                  unwrap(Argument)));
}

void addPlacesOf(const AnalyzedFile &File, const FunctionDecl *Function,
                 std::vector<Place> &Found) {
  if (!isUserCode(Function) || !isExported(Function) || isVirtual(Function))
    return;
  const bool IsDefined = Function->hasBody();
  const Place Whole{
      Function->getQualifiedNameAsString() + " " +
          Function->getType().getCanonicalType().getAsString(),
      IsDefined ? pathOf(Function->getLocation(), File.AST.getSourceManager())
                : ""};
  if (Function->getReturnType()->isArithmeticType()) {
    Place &Result = Found.emplace_back(Whole);
    Result.Stores = File.Code.valuesReturnedBy(Function);
    if (!IsDefined)
      Result.Reads = File.Code.callsOf(Function);
  }
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    const QualType Pointee = Parameter->getType()->getPointeeType();
    if (!(Pointee.isNull() ? Parameter->getType() : Pointee)->isIntegerType())
      continue;
    Place &Result = Found.emplace_back(Whole);
    Result.Name += " " + std::to_string(Parameter->getFunctionScopeIndex());
    describeParameter(File, Parameter, IsDefined, Result);
  }
}

std::vector<Place> placesIn(const AnalyzedFile &File) {
  std::vector<Place> Found;
  for (const ValueDecl *Variable : File.Code.NonLocals)
    if (std::string Name = sharedNameOf(Variable); !Name.empty())
      Found.push_back({std::move(Name),
                       pathOfOnlyDefinition(Variable, File.AST),
                       readsOf(File, Variable), storesOf(File, Variable)});
  llvm::SetVector<const FunctionDecl *> Functions = File.Code.Functions;
  for (const Expr *Call : File.Code.Calls)
    if (!CallSite(Call).Callee->hasBody())
      Functions.insert(CallSite(Call).Callee);
  for (const FunctionDecl *Function : Functions)
    addPlacesOf(File, Function, Found);
  return Found;
}

} // namespace

std::vector<Answer> allAnswersIn(const AnalyzedFile &File,
                                 const SharedValues &Given) {
  std::vector<Answer> Found = answersIn(File);
  if (Given.empty())
    return Found;
  for (const Place &Each : placesIn(File)) {
    const auto Known = Given.find(Each.Name);
    if (Known == Given.end())
      continue;
    const SharedValue &Value = Known->second;
    const SourceLocation AskedAt =
        placeOfQuery(Value, File.AST.getSourceManager());
    for (const Expr *Read : Each.Reads)
      Found.push_back({Value.What,
                       {Read, Value.Scale, {}, Value.ZeroBelow},
                       "'" + std::string(Value.What->Name) + "'",
                       AskedAt});
  }
  return Found;
}

SharedUses findSharedUses(const AnalyzedFile &File, const SharedValues &Given) {
  const auto Answers = storedAnswersIn(File, Given);
  const auto IsUsed = [&](const Expr *E) {
    return !isInUnusedFunction(File.Code, E);
  };
  SharedUses Found;
  for (const Place &Each : placesIn(File)) {
    SharedUse &Use = Found[Each.Name];
    Use.DefinedIn = Each.DefinedIn;
    Use.Reads |= llvm::any_of(Each.Reads, IsUsed);
    for (const Expr *Where : llvm::make_filter_range(Each.Stores, IsUsed))
      if (const auto Answer = Answers.find(Where); Answer != Answers.end())
        addStore(Use, Answer->second);
      else
        Use.StoresOtherValues |= !Each.IsPerCall;
  }
  return Found;
}

std::vector<SharedValues> link(ArrayRef<SharedUses> Files) {
  SharedUses Whole;
  for (const SharedUses &File : Files)
    for (const auto &[Name, Use] : File) {
      SharedUse &Sum = Whole[Name];
      if (Use.Stored)
        addStore(Sum, *Use.Stored);
      Sum.StoresOtherValues |= Use.StoresOtherValues;
      // Two definitions mean two programs, and we cannot tell whose a file is.
      if (Sum.DefinedIn.empty())
        Sum.DefinedIn = Use.DefinedIn;
      else if (!Use.DefinedIn.empty() && Use.DefinedIn != Sum.DefinedIn)
        Sum.StoresOtherValues = true;
    }

  std::vector<SharedValues> Given(Files.size());
  for (const auto &[File, Values] : llvm::zip(Files, Given))
    for (const auto &[Name, Use] : File)
      if (const SharedUse &Sum = Whole[Name];
          Use.Reads && !Use.Stored && Sum.Stored && !Sum.StoresOtherValues)
        Values[Name] = *Sum.Stored;
  return Given;
}

} // namespace syclect::checks
