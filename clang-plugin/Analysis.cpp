// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis.h"

#include "checks/CheckContext.h"
#include "record/Collect.h"

#include "llvm/Support/TimeProfiler.h"

namespace syclect {

Analysis::Analysis(clang::Preprocessor &Source, const checks::Options &Chosen)
    : Chosen(Chosen), Spelled(Source), Attributes(Source) {
  // The preprocessor takes one watcher, and hands it the parser's own token.
  Source.setTokenWatcher([this](const clang::Token &Next) {
    Spelled.observe(Next);
    Attributes.observe(const_cast<clang::Token &>(Next));
  });
}

Record Analysis::run(clang::ASTContext &AST, checks::Exchange *Others) const {
  const llvm::TimeTraceScope Timer("Syclect");
  const ast::Index Code(AST);
  ast::Writes Written(Code);
  ast::Conditions Tested(Code);
  const std::vector<ast::Launch> Launches = findLaunches(Code, Attributes);
  const ast::AnalyzedFile File{AST, Code, Written, Tested, Launches};

  // Clang cannot be trusted to mangle or lay out what has errors.
  Record Result;
  if (!AST.getDiagnostics().hasUncompilableErrorOccurred())
    Result = record::collectRecord(File);
  checks::runChecks(File, Spelled, Chosen,
                    Others ? Others->Given : checks::SharedValues());
  if (Others) {
    Others->Found = checks::findSharedUses(File, Others->Given);
    Others->UnanalysedKernels = countUnanalysed(Code, Launches);
  }
  record::checkDeclarations(Code);
  return Result;
}

} // namespace syclect
