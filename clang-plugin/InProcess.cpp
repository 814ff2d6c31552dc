// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The plugin proper, which the front loads into the Clang it was built for.

#include "Analysis.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace syclect {
namespace {

class Consumer : public ASTConsumer {
public:
  Consumer(CompilerInstance &Compiler, const checks::Options &Chosen)
      : Work(Compiler.getPreprocessor(), Chosen) {}

  void HandleTranslationUnit(ASTContext &AST) override { Work.run(AST); }

private:
  Analysis Work;
};

class Action : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
    for (const std::string &Argument : Arguments)
      if (Expected<> Applied = Chosen.apply(Argument); !Applied)
        Diagnostics.Report(Diagnostics.getCustomDiagID(
            DiagnosticsEngine::Error, "%0 [syclect-options]"))
            << Applied.error().Message;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<Consumer>(Compiler, Chosen);
  }

  checks::Options Chosen;
};

const FrontendPluginRegistry::Add<Action>
    Registration("syclect", "Checks SYCL queries and records kernels' needs");

} // namespace
} // namespace syclect
