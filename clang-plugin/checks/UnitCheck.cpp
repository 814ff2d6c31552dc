// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// unit: bits taken for bytes, and bytes for elements.

#include "checks/CheckContext.h"

using namespace clang;

namespace syclect::checks {
namespace {

bool isAlignmentArgument(const Use &U) {
  const CallSite Call(U.By);
  if (!Call.Callee || isUserCode(Call.Callee))
    return false;
  if (U.Operand->getType()->isAlignValT())
    return true;
  if (isOneOf(Call.name(), {"posix_memalign", "_aligned_malloc", "_mm_malloc"}))
    return Call.positionOf(U.Operand) == 1U;
  return (Call.name().starts_with("aligned_alloc") ||
          isOneOf(Call.name(), {"align", "memalign"})) &&
         Call.positionOf(U.Operand) == 0U;
}

/// The other operand is an address, or a sizeof or alignof.
bool meetsBytes(CheckContext &File, const Use &U) {
  const Operation Op(U.By);
  if (!Op.isComparison() && Op.Kind != BO_Rem)
    return false;
  const Expr *Other = Op.operandBeside(U.Operand);
  if (const Expr *Value = File.Written.soleValueOf(variableOf(Other));
      Value && !variableOf(Other)->getType()->isPointerType())
    Other = Value;
  Other = Other->IgnoreParenCasts();
  return Op.Kind == BO_Rem ? Other->getType()->isPointerType()
                           : isa<UnaryExprOrTypeTraitExpr>(Other);
}

void checkBits(CheckContext &File, const Query &Asked) {
  for (const TrackedValue &Bits : follow(File, {Asked.Call})) {
    const Use U = File.Code.useOf(Bits.Value);
    const auto Words =
        wordsOf(identifierOf(destinationOf(File.Code, Bits.Value)));
    const bool IsNamedBytes =
        File.JudgesByName && llvm::is_contained(Words, "bytes");
    if (!IsNamedBytes && !isAlignmentArgument(U) && !meetsBytes(File, U))
      continue;
    // `Bytes = Bits; Bytes /= 8;`
    if (IsNamedBytes &&
        !File.Written.soleValueOf(destinationOf(File.Code, Bits.Value)))
      continue;
    Finding &Found =
        File.report(Check::Unit, Asked, Bits,
                    quotedName(Asked) +
                        " is in bits, but is used as bytes; divide it by 8");
    // A member or a parameter may hold bytes at other times.
    if (isAlignmentArgument(U) &&
        File.Written.resolve(Bits.Value) == Asked.Call)
      Found.fix(File.Edit.surround("", Bits.Value->getSourceRange(), " / 8"));
    if (IsNamedBytes)
      return;
  }
}

/// The element type, if E is the count of an allocation in the device's memory.
QualType countedBy(const Index &Code, const Expr *E) {
  const auto [By, Operand] = Code.useOf(E);
  const CallSite Call(By);
  const auto Position = Call.positionOf(Operand);
  if (!Position || !Call.isSycl())
    return {};
  if (const auto *Made = dyn_cast<CXXConstructExpr>(By)) {
    const StringRef Class = syclClassOf(Made->getType());
    const bool Counts =
        Class == "buffer" ||
        (isOneOf(Class, {"local_accessor", "accessor"}) && Position == 0U);
    return Counts ? typeArgumentOf(Made->getConstructor()->getParent())
                  : QualType();
  }
  const bool IsAligned = Call.name().starts_with("aligned_alloc_");
  const bool Counts = (IsAligned || Call.name().starts_with("malloc_")) &&
                      !Call.name().ends_with("_host") &&
                      Position == (IsAligned ? 1U : 0U);
  return Counts ? typeArgumentOf(Call.Callee) : QualType();
}

/// The element type, if Bytes is compared with a variable that counts those.
QualType comparedWithCount(const Index &Code, const Expr *Bytes) {
  const auto [By, Operand] = Code.useOf(Bytes);
  const Operation Op(By);
  if (BinaryOperator::isRelationalOp(Op.Kind))
    for (const Expr *Read :
         Code.referencesTo(variableOf(Op.operandBeside(Operand))))
      if (const QualType Element = countedBy(Code, Read); !Element.isNull())
        return Element;
  return {};
}

void checkCapacity(CheckContext &File, const Query &Asked) {
  const auto Report = [&](const TrackedValue &Bytes, QualType Element,
                          StringRef Verb) {
    if (static_cast<double>(sizeOf(Element, File.AST)) * Bytes.Scale <= 1)
      return;
    const std::string Type = Element.getAsString(File.AST.getPrintingPolicy());
    File.report(Check::Unit, Asked, Bytes,
                quotedName(Asked) + " is in bytes, but is " + Verb +
                    " a count of '" + Type + "'; divide it by 'sizeof(" + Type +
                    ")'");
  };
  // A test that expects the allocation to fail is right to ask for too much.
  for (const TrackedValue &Bytes :
       follow(File, {Asked.Call}, {.Scaled = true, .Clamped = true}))
    if (!File.Tested.isCaught(Bytes.Value) || Bytes.Scale <= 1) {
      Report(Bytes, countedBy(File.Code, Bytes.Value), "used as");
      Report(Bytes, comparedWithCount(File.Code, Bytes.Value), "compared with");
    }
}

} // namespace

void checkUnit(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries) {
    if (!Asked.What)
      continue;
    if (Asked.What->Unit == DescriptorUnit::Bits)
      checkBits(File, Asked);
    else if (isOneOf(Asked.What->Name, {"local_mem_size", "global_mem_size",
                                        "max_mem_alloc_size", "free_memory"}))
      checkCapacity(File, Asked);
  }
}

} // namespace syclect::checks
