// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// legacy: SYCL 1.2.1's spellings, and deprecated or removed descriptors.

#include "checks/CheckContext.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace syclect::checks {
namespace {

/// The query's own way to name SYCL's namespace: "sycl::", "cl::sycl::" or "".
StringRef syclPrefixOf(const CheckContext &File, const Query &Asked) {
  const StringRef Text = File.Edit.textOf(Asked.Written->getSourceRange());
  const size_t Info = Text.find("info::");
  const StringRef Prefix = Text.take_front(Info);
  return Info == 0 || (Info != StringRef::npos && Prefix.ends_with("::"))
             ? Prefix
             : "sycl::";
}

std::string describe(const Descriptor &What) {
  std::string Text = "'" + What.fullName() + "' ";
  if (What.Status == DescriptorStatus::Removed)
    Text += "was removed in SYCL 2020";
  else if (What.Status == DescriptorStatus::Deprecated)
    Text += "is deprecated in SYCL 2020";
  else
    Text += "is deprecated";
  if (What.Replacement.empty())
    return Text + " and has no replacement; remove the query";
  return Text + "; use '" + std::string(What.Replacement) + "'";
}

/// A pragma around the query shows that the author knows.
bool isAcknowledged(const Query &Asked, const DiagnosticsEngine &Engine) {
  const SourceManager &Sources = Engine.getSourceManager();
  return Engine.isIgnored(diag::warn_deprecated, Asked.MemberLocation) &&
         !Engine.isIgnored(diag::warn_deprecated, Sources.getLocForStartOfFile(
                                                      Sources.getMainFileID()));
}

void addFixes(const CheckContext &File, const Query &Asked, Finding &Found) {
  const Descriptor &What = *Asked.What;
  const StringRef Prefix = syclPrefixOf(File, Asked);
  const SourceRange Call(Asked.MemberLocation, Asked.Call->getEndLoc());
  StringRef New = What.Replacement;
  if (!New.contains('*') && New.consume_front("has(aspect::")) {
    const FixItHint Fix =
        File.Edit.replace(Call, "has(" + Prefix + "aspect::" + New);
    // DPC++ answers no to aspect::image on devices that have image_support.
    if (What.Name == "image_support")
      Found.note(Asked.MemberLocation, "ask for the aspect", {Fix});
    else
      Found.fix(Fix);
  } else if (New.starts_with("get_")) {
    Found.fix(File.Edit.replace(Call, New));
  } else if (New.contains("info::")) {
    const FixItHint Fix =
        File.Edit.replace(Asked.Written->getSourceRange(), Prefix + New);
    if (What.family() == "kernel_work_group")
      Found.fix(File.Edit.replace(Asked.MemberLocation, "get_info")).fix(Fix);
    else if (What.Status == DescriptorStatus::DeprecatedExtension)
      Found.fix(Fix);
    else if (Asked.Class == "device")
      Found.note(Asked.Written->getLocation(),
                 "its answer differs, so the code that reads it must change",
                 {Fix});
  }
}

void checkAccepted(CheckContext &File, const Query &Asked) {
  if (!Asked.What || isAcknowledged(Asked, File.AST.getDiagnostics()))
    return;
  const Descriptor &What = *Asked.What;
  const bool IsOwn = StringRef(What.owner()) == Asked.Class;
  const bool MayFix = IsOwn && File.isWrittenOut(Asked);
  if (Asked.Member == "get_backend_info") {
    Finding &Found = File.report(Check::Legacy, Asked,
                                 "'" + What.fullName() +
                                     "' is no back end's descriptor; ask for "
                                     "it with 'get_info' on the " +
                                     StringRef(What.owner()));
    if (MayFix)
      Found.fix(File.Edit.replace(Asked.MemberLocation, "get_info"));
  } else if (IsOwn && What.Status != DescriptorStatus::Current &&
             What.Status != DescriptorStatus::Extension) {
    Finding &Found = File.report(Check::Legacy, Asked, describe(What));
    if (MayFix)
      addFixes(File, Asked, Found);
  } else if (What.family() == "kernel_device_specific" &&
             Asked.Arguments.size() == 2) {
    File.report(Check::Legacy, Asked,
                "SYCL 2020 has no query by work-group size; pass only the "
                "device");
  }
}

void checkRejected(CheckContext &File, const Query &Asked) {
  if (!Asked.What || !isa<ClassTemplateDecl>(Asked.Declaration) ||
      Asked.What->Name != "max_work_item_sizes")
    return;
  File.report(Check::Legacy, Asked,
              "'max_work_item_sizes' is a template in SYCL 2020; write "
              "'max_work_item_sizes<3>'")
      .fix(File.Edit.surround("", Asked.Written->getTemplateNameLoc(), "<3>"));
}

/// Rest starts with `info::param_traits`.
void reportParamTraits(CheckContext &File, ArrayRef<Spelling> Rest) {
  Finding &Found = File.report(
      Check::Legacy, Rest[0].Parts.back().Where,
      "'info::param_traits' was removed in SYCL 2020; use the descriptor's own "
      "'return_type'");
  const auto Follows = [&](size_t I, tok::TokenKind Separator) {
    const auto Next = Lexer::findNextToken(Rest[I - 1].NextLocation,
                                           File.AST.getSourceManager(),
                                           File.AST.getLangOpts());
    return Rest[I - 1].Next == Separator && Next &&
           Next->getLocation() == Rest[I].range().getBegin();
  };
  if (Rest.size() >= 3 && Follows(1, tok::less) && Follows(2, tok::comma) &&
      Rest[2].Next == tok::greater)
    Found.fix(
        File.Edit.replace({Rest[0].range().getBegin(), Rest[2].NextLocation},
                          File.Edit.textOf(Rest[2].range())));
}

/// For names that these headers do not have, and that are so not in the AST.
void checkSpelling(CheckContext &File, ArrayRef<Spelling> Rest) {
  const Spelling &Name = Rest.front();
  const auto Path = Name.belowInfo(File.Code);
  if (Path.empty())
    return;
  const StringRef Family = Path.front().Text;
  const bool HasOldMember =
      isOneOf(Name.Member.Text, {"get_work_group_info", "get_sub_group_info"});
  const FixItHint NewMember = File.Edit.replace(Name.Member.Where, "get_info");
  if (isDeclaredInInfo(Path, File.AST)) {
    if (Path.size() == 1 && isFamily(Family) && Name.Next == tok::identifier)
      File.report(Check::Legacy, Name.Parts.back().Where,
                  "'info::" + Family +
                      "' is a namespace in SYCL 2020, and descriptors are "
                      "types; take one as a 'typename' parameter");
    else if (HasOldMember && Family == "kernel_device_specific")
      File.report(Check::Legacy, Name.Member.Where,
                  "'" + Name.Member.Text +
                      "' was removed in SYCL 2020; use 'get_info'")
          .fix(NewMember);
  } else if (Family == "param_traits") {
    reportParamTraits(File, Rest);
  } else if (isOneOf(Family, {"kernel_work_group", "kernel_sub_group"})) {
    Finding &Found =
        File.report(Check::Legacy, Name.Parts.back().Where,
                    "'info::" + Family +
                        "' was removed in SYCL 2020; use "
                        "'info::kernel_device_specific' with 'get_info'");
    if (findDescriptor("info::kernel_device_specific", Path.back().Text))
      Found.fix(File.Edit.replace(Path[0].Where, "kernel_device_specific"));
    if (HasOldMember && !Found.Main.Fixes.empty())
      Found.fix(NewMember);
  } else if (const Descriptor *What =
                 findDescriptor(("info::" + Family).str(), Path.back().Text);
             What && What->Status == DescriptorStatus::Removed) {
    Finding &Found =
        File.report(Check::Legacy, Name.Parts.back().Where, describe(*What));
    StringRef New = What->Replacement;
    New.consume_front("kernel_bundle::");
    if (New.starts_with("get_") && Name.Next == tok::greater)
      Found.fix(File.Edit.replace({Name.Member.Where, Name.NextLocation},
                                  New.split('(').first));
  }
}

} // namespace

void checkLegacy(CheckContext &File) {
  for (const Query &Asked : File.Code.Queries)
    checkAccepted(File, Asked);
  for (const Query &Asked : File.Code.RejectedQueries)
    checkRejected(File, Asked);
  if (File.AST.getDiagnostics().hasUncompilableErrorOccurred())
    for (ArrayRef Rest = File.Spelled.Names; !Rest.empty();
         Rest = Rest.drop_front())
      checkSpelling(File, Rest);
}

} // namespace syclect::checks
