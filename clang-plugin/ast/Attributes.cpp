// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Attributes.h"

#include "clang/AST/Stmt.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace syclect::ast {

std::optional<KernelAttribute::Meaning>
KernelAttribute::meaningOf(StringRef Name) {
  Name = Name.trim('_');
  Name.consume_front("intel_");
  Name.consume_front("reqd_");
  return llvm::StringSwitch<std::optional<Meaning>>(Name)
      .Case("sub_group_size", SubGroupSize)
      .Case("work_group_size", WorkGroupSize)
      .Case("device_has", DeviceHas)
      .Default(std::nullopt);
}

void KernelAttributes::observe(Token &Next) {
  tok::TokenKind Kind = Next.getKind();
  if (Nesting > 0)
    observeInAttribute(Next);
  else if (Kind == tok::l_square && Previous == tok::l_square)
    Nesting = 2;
  else if (Kind == tok::l_paren && Previous == tok::kw___attribute)
    Nesting = 1;
  else if (Kind == tok::semi || Kind == tok::l_brace || Kind == tok::r_brace)
    endDeclaration(Next);
  Previous = Kind;
}

void KernelAttributes::observeInAttribute(Token &Next) {
  if (Next.is(tok::semi))
    Nesting = 0;
  else if (Next.isOneOf(tok::l_paren, tok::l_square))
    ++Nesting;
  else if (Next.isOneOf(tok::r_paren, tok::r_square))
    --Nesting;

  if (Reading) {
    if (Nesting <= *Reading)
      Reading.reset();
    else if (Nesting > *Reading + 1 || Next.isNot(tok::l_paren))
      Found.back().Arguments +=
          Next.isAnnotation() ? "?" : Source.getSpelling(Next);
    return;
  }
  if (Nesting != 2 || Next.isNot(tok::identifier))
    return;
  auto Meaning =
      KernelAttribute::meaningOf(Next.getIdentifierInfo()->getName());
  if (!Meaning)
    return;
  Found.push_back({*Meaning, Next.getLocation(), {}, Boundary, {}});
  Reading = Nesting;
  if (Source.getLangOpts().isSYCL() && Previous != tok::coloncolon)
    Next.setIdentifierInfo(Source.getIdentifierInfo("sycl_kernel_attribute"));
}

void KernelAttributes::endDeclaration(const Token &End) {
  Boundary = End.getLocation();
  for (; Ended < Found.size(); ++Ended) {
    Found[Ended].End = End.getLocation();
    Found[Ended].IsOnDefinition = End.is(tok::l_brace);
    enter(Ended);
  }
}

void KernelAttributes::enter(size_t Index) {
  if (Found[Index].IsOnDefinition)
    ByBody[Found[Index].End].push_back(Index);
  else
    OnPrototypes.push_back(Index);
}

void KernelAttributes::add(KernelAttribute Attribute) {
  Found.push_back(std::move(Attribute));
  enter(Found.size() - 1);
}

SmallVector<const KernelAttribute *, 2>
KernelAttributes::of(const FunctionDecl *Function) const {
  SmallVector<const KernelAttribute *, 2> Result;
  if (Found.empty())
    return Result;
  if (const Stmt *Body = Function->getBody())
    for (size_t Index : ByBody.lookup(Body->getBeginLoc()))
      Result.push_back(&Found[Index]);

  if (const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
    Function = Pattern;
  const SourceManager &Sources = Source.getSourceManager();
  for (size_t Index : OnPrototypes)
    for (const FunctionDecl *Declared : Function->redecls()) {
      const KernelAttribute &Attribute = Found[Index];
      SourceLocation Name = Declared->getLocation();
      if (Name.isValid() && Attribute.Start.isValid() &&
          Sources.isPointWithin(Name, Attribute.Start, Attribute.End))
        Result.push_back(&Attribute);
    }
  return Result;
}

} // namespace syclect::ast
