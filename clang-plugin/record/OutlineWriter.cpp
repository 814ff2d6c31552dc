// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "record/OutlineWriter.h"

#include "llvm/Support/xxhash.h"

using namespace clang;

namespace syclect::record {
namespace {

/// The names of D and of the scopes around it. Instances of a template share
/// it, which only makes them look alike.
std::string pathOf(const NamedDecl *D) {
  std::string Path = D->getNameAsString();
  for (const auto *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope))
      Path += "." + Named->getNameAsString();
  return Path;
}

} // namespace

void OutlineWriter::leaf(Op Kind, uint32_t Operand) {
  Steps.push_back({Kind, Operand, 1});
}

void OutlineWriter::ask(StringRef Feature) {
  auto Found = llvm::find(Result.Features, Feature);
  leaf(Op::Ask, Found - Result.Features.begin());
  if (Found == Result.Features.end())
    Result.Features.push_back(Feature.str());
}

void OutlineWriter::node(Op Kind, uint32_t Operand, Filler Fill) {
  size_t At = Steps.size();
  leaf(Kind, Operand);
  ++Depth;
  Fill();
  --Depth;
  Steps[At].Size = Steps.size() - At;
}

bool OutlineWriter::nodeIfFilled(Op Kind, uint32_t Operand, Filler Fill) {
  size_t At = Steps.size();
  node(Kind, Operand, Fill);
  if (Steps[At].Size == 1)
    Steps.pop_back();
  return Steps.size() > At;
}

void OutlineWriter::unwrap(size_t At) { Steps.erase(Steps.begin() + At); }

void OutlineWriter::one(Filler Fill) {
  size_t At = Steps.size();
  node(Op::All, 0, Fill);
  if (Steps[At].Size > 1 && Steps[At + 1].Size == Steps[At].Size - 1)
    unwrap(At);
}

void OutlineWriter::unused(Filler Fill) {
  size_t Kept = Steps.size();
  Fill();
  for (size_t At = Kept; At < Steps.size();) {
    Outline::Step Next = Steps[At];
    if (Next.Kind != Op::Local) {
      if (Kept != At)
        std::copy_n(Steps.begin() + At, Next.Size, Steps.begin() + Kept);
      Kept += Next.Size;
    }
    At += Next.Size;
  }
  Steps.resize(Kept);
}

void OutlineWriter::valueless(Filler Fill) {
  nodeIfFilled(Op::Block, 0, [&] { unused(Fill); });
}

void OutlineWriter::branch(Filler Condition, size_t Arms,
                           llvm::function_ref<void(size_t)> FillArm) {
  size_t At = Steps.size(), FirstArm = 0;
  auto IsEmpty = [](const Outline::Step &Step) {
    return Step.Kind == Op::All && Step.Size == 1;
  };
  node(Op::Branch, 0, [&] {
    one(Condition);
    FirstArm = Steps.size();
    for (size_t I = 0; I < Arms; ++I)
      one([&] { FillArm(I); });
  });
  if (!std::all_of(Steps.begin() + FirstArm, Steps.end(), IsEmpty))
    return;
  Steps.resize(FirstArm);
  unwrap(At);
  if (Steps[At].Kind == Op::All)
    unwrap(At);
}

void OutlineWriter::branch(Filler Condition, Filler Then, Filler Else) {
  branch(Condition, 2, [&](size_t Arm) { Arm == 0 ? Then() : Else(); });
}

void OutlineWriter::maybe(Filler Fill) {
  size_t At = Steps.size();
  branch([] {}, Fill, [] {});
  // What only computes a value may as well always run.
  if (Steps.size() == At ||
      std::any_of(Steps.begin() + At + 1, Steps.end(), [](const auto &Step) {
        return Step.Kind != Op::All && Step.Kind != Op::Local &&
               Step.Kind != Op::Shared && Step.Kind != Op::Ask;
      }))
    return;
  Steps.pop_back();
  Steps.erase(Steps.begin() + At, Steps.begin() + At + 2);
}

void OutlineWriter::breakable(bool IsLoop, Filler Fill) {
  size_t At = Steps.size();
  Breakables.push_back({IsLoop});
  node(Op::Breakable, 0, Fill);
  if (!Breakables.back().IsNeeded)
    unwrap(At);
  Breakables.pop_back();
}

void OutlineWriter::leave(bool OnlyLoop) {
  for (auto [Passed, Around] : llvm::enumerate(llvm::reverse(Breakables))) {
    Around.IsNeeded = true;
    if (Around.IsLoop || !OnlyLoop)
      return leaf(Op::Break, Passed);
  }
}

uint64_t OutlineWriter::hashOf(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return isExported(Function) ? llvm::xxh3_64bits(Names.getName(D))
                                : Outline::Private;

  if (!D->isExternallyVisible() || D->getParentFunctionOrMethod())
    return Outline::Private;
  return llvm::xxh3_64bits(pathOf(D));
}

uint32_t OutlineWriter::symbolOf(const NamedDecl *D) {
  auto [Entry, IsNew] =
      Direct.try_emplace(D->getCanonicalDecl(), Result.Symbols.size());
  if (IsNew)
    Result.Symbols.push_back(hashOf(D));
  return Entry->second;
}

uint32_t OutlineWriter::outputSymbolOf(const FunctionDecl *Function,
                                       unsigned Position) {
  uint32_t Owner = symbolOf(Function);
  auto [Entry, IsNew] =
      Outputs.try_emplace({Owner, Position}, Result.Symbols.size());
  if (uint64_t Hash = Result.Symbols[Owner]; IsNew)
    Result.Symbols.push_back(Hash == Outline::Private ? Hash
                                                      : Hash + 1 + Position);
  return Entry->second;
}

uint32_t OutlineWriter::dispatchSymbolOf(const CXXMethodDecl *Method) {
  auto [Entry, IsNew] =
      Dispatched.try_emplace(Method->getCanonicalDecl(), Result.Symbols.size());
  if (IsNew)
    Result.Symbols.push_back(
        Method->isExternallyVisible()
            ? llvm::xxh3_64bits("virtual " + pathOf(Method))
            : Outline::Private);
  return Entry->second;
}

void OutlineWriter::function(Outline::Role Kind, std::vector<uint32_t> Symbols,
                             Filler Fill) {
  Steps.clear();
  one(Fill);
  if (Kind != Outline::Role::Initializer) {
    Result.Functions.push_back(
        {Kind, std::move(Symbols), {Steps.begin(), Steps.end()}});
  } else if (Steps.size() > 1 || Steps[0].Kind != Op::All) {
    uint32_t Nameless = Result.Symbols.size();
    Result.Symbols.push_back(Outline::Private);
    Result.Functions.push_back(
        {Kind, {Nameless}, {Steps.begin(), Steps.end()}});
  }
}

} // namespace syclect::record
