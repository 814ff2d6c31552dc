// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// libexec/syclect-check, which serves `syclect check`, `syclect lsp` and the
/// plugin's front.

#include "front/Verdict.h"
#include "tool/Check.h"
#include "tool/Forwarded.h"
#include "tool/LanguageServer.h"

#include <CLI/CLI.hpp>

using namespace syclect;

namespace {

int fail(const std::string &Message) {
  std::fprintf(stderr, "syclect: %s\n", Message.c_str());
  return 2;
}

void addCheckLists(CLI::App &App, CheckOptions &Options) {
  for (auto [Name, Purpose] :
       {std::pair("disable", "Turn these checks off"),
        std::pair("enable", "Turn these checks on"),
        std::pair("error", "Report these checks as errors")})
    App.add_option_function<std::string>(
           std::string("--") + Name,
           [&Options, Key = std::string(Name) + "="](const std::string &List) {
             Options.PluginOptions.push_back(Key + List);
           },
           Purpose)
        ->trigger_on_parse()
        ->type_name("LIST");
}

int parseAndRun(CLI::App &App, int Count, char **Arguments,
                const std::function<int()> &Run) {
  try {
    App.parse(Count, Arguments);
  } catch (const CLI::Success &Done) {
    return App.exit(Done);
  } catch (const CLI::ParseError &Failure) {
    return fail(std::string(Failure.what()) + "; see --help");
  }
  return Run();
}

int runCheck(int Count, char **Arguments) {
  CheckOptions Options;
  CLI::App App("Run the checks over a compilation database", "syclect check");
  App.footer("Examples:\n"
             "  syclect check -p build\n"
             "  syclect check -p build --disable legacy,unit --fix src/gpu\n"
             "  syclect check -p build --sarif > known.sarif\n"
             "  syclect check -p build --baseline known.sarif\n\n"
             "Exit codes:\n"
             "  0  there is no new finding, or none is left\n"
             "  1  there are new findings\n"
             "  2  bad arguments, or a file that cannot be parsed");
  App.add_option("PATH", Options.Paths,
                 "Only these files and folders; for a header, the files that "
                 "include it")
      ->type_name("");
  App.add_option("-p", Options.Database,
                 "The folder of compile_commands.json; by default, this one")
      ->type_name("FOLDER");
  addCheckLists(App, Options);
  App.add_option("-j,--jobs", Options.Jobs, "Parse N files at once")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  App.add_option("--baseline", Options.Baseline,
                 "Fail only on findings that this SARIF file lacks")
      ->type_name("FILE");
  CLI::Option *Fix = App.add_flag("--fix", Options.Fix,
                                  "Write the safe fix-its into the files");
  CLI::Option *Json = App.add_flag("--json", Options.Json, "Print JSON");
  // After a fix, the log's places would be out of date.
  App.add_flag("--sarif", Options.Sarif, "Print SARIF")->excludes(Fix, Json);
  return parseAndRun(App, Count, Arguments, [&] { return check(Options); });
}

int runServer(int Count, char **Arguments) {
  CheckOptions Options{.Database = ""};
  CLI::App App("Show the findings in an editor, as a language server",
               "syclect lsp");
  App.footer("Your editor starts this command, and speaks with it on standard "
             "input and output.");
  App.add_option("-p", Options.Database,
                 "The folder of compile_commands.json; by default, the nearest "
                 "above each file, or its build/")
      ->type_name("FOLDER");
  addCheckLists(App, Options);
  // Some editors add it.
  App.add_flag("--stdio")->group("");
  return parseAndRun(App, Count, Arguments,
                     [&] { return serveEditor(Options); });
}

} // namespace

int main(int Count, char **Arguments) try {
  // A long command line from the front arrives as "@file".
  std::vector<std::string> Given =
      expandResponseFiles({Arguments + 1, Arguments + Count});
  const std::string Mode = Given.empty() ? "" : Given.front();
  if (Mode == "check" || Mode == "lsp")
    return (Mode == "check" ? runCheck : runServer)(Count - 1, Arguments + 1);
  if (Mode != ForwardedFlag && Mode != HastyFlag)
    return fail("this program is run by 'syclect check' and 'syclect lsp'");
  auto Job = FrontendJob::from({Given.begin() + 1, Given.end()});
  if (!Job)
    return fail("--forwarded takes the command line of a Clang job");
  serveFront(*Job, Mode == HastyFlag);
  return 0;
} catch (const std::exception &Failure) {
  return fail(Failure.what());
}
