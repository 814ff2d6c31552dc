// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The command line's syntax and help.

#include "Commands.h"
#include "Output.h"
#include "settings/Wishes.h"
#include "support/Text.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <fmt/core.h>

using namespace syclect::tool;

namespace {

syclect::Query subjectOf(const syclect::Query &Asked) {
  syclect::Expected<syclect::Query> Found = withSubject(Asked);
  if (!Found)
    throw std::invalid_argument(Found.error().Message);
  return *Found;
}

class CommandLine {
public:
  CommandLine();
  int run(int Count, char **Arguments);

private:
  /// Adds a command that calls Action with the options that were parsed.
  template <class Options>
  std::pair<CLI::App &, Options &> add(const char *Name, const char *Purpose,
                                       const std::string &Examples,
                                       int (*Action)(const Options &)) {
    auto Parsed = std::make_shared<Options>();
    CLI::App *Command = App.add_subcommand(Name, Purpose);
    Command->footer("Examples:\n" + Examples);
    Command->callback([this, Parsed, Action] {
      if constexpr (requires { Parsed->Asked; })
        Parsed->Asked.Arguments = ProgramArguments;
      else if constexpr (requires { Parsed->Arguments; })
        Parsed->Arguments = ProgramArguments;
      // These two may start just what they are given.
      if constexpr (requires { Parsed->Asked; } &&
                    !std::is_same_v<Options, RunOptions> &&
                    !std::is_same_v<Options, DoctorOptions>)
        Parsed->Asked = subjectOf(Parsed->Asked);
      else if constexpr (std::is_same_v<Options, syclect::Query>)
        *Parsed = subjectOf(*Parsed);
      Status = Action(*Parsed);
    });
    return {*Command, *Parsed};
  }

  void addDeviceCommands();
  void addProgramCommands();
  void addBuildCommands();

  CLI::App App{"Makes a SYCL program land on a device that can run it, and "
               "says why when none can.",
               "syclect"};
  std::vector<std::string> ProgramArguments;
  int Status = Success;
};

void addJson(CLI::App &Command, bool &Json) {
  Command.add_flag("--json", Json, "Print JSON");
}

CLI::Option *addTimeout(CLI::App &Command, std::optional<unsigned> &Seconds,
                        const char *Purpose) {
  return Command.add_option("--timeout", Seconds, Purpose)
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86400).description(""));
}

void addKernelFilter(CLI::App &Command, std::string &Name, bool &All) {
  Command.add_option("--kernel", Name, "Only kernels whose name has this text")
      ->type_name("NAME");
  Command.add_flag("--all", All, "List each kernel, however many there are");
}

/// For the Python package, and left out of the help.
void addProcess(CLI::App &Command, syclect::Query &Asked) {
  Command.add_option("--process", Asked.Process)->group("");
}

void addFor(CLI::App &Command, syclect::Query &Asked) {
  addProcess(Command, Asked);
  Command.add_option("--for", Asked.Program, "Use this program's SYCL stack")
      ->type_name("PROGRAM");
}

void addProgram(CLI::App &Command, syclect::Query &Asked) {
  addProcess(Command, Asked);
  Command
      .add_option("PROGRAM", Asked.Program,
                  "A binary, or a Python interpreter, script or package")
      ->type_name("");
}

void addSource(CLI::App &Command, syclect::Query &Asked) {
  CLI::Option *File = Command.add_option("--machine", Asked.MachineFile,
                                         "Answer from a saved 'syclect scan'");
  File->type_name("FILE");
  Command
      .add_flag("--rescan", Asked.How.Rescan, "Ask the drivers, not the cache")
      ->excludes(File);
}

/// An option that stands for a variable sets it, so that a program under 'run'
/// and its children have it too.
void setWish(std::string_view Key, const std::string &Value) {
  const syclect::WishKind &What = *syclect::findWishKind(Key);
  if (syclect::Expected<> Valid = What.check(Value); !Valid)
    throw std::invalid_argument(
        fmt::format("bad {}: {}", Key, Valid.error().Message));
  setenv(std::string(What.Variable).c_str(), Value.c_str(), 1);
}

void addWishes(CLI::App &Command) {
  Command
      .add_option("--prefer",
                  "Take these devices if there are any: 'discrete,fastest'")
      ->type_name("LIST")
      ->each([](const std::string &List) { setWish("prefer", List); });
  Command
      .add_option("--require",
                  "Take only devices that have all this: 'fp64,memory>=8GiB'")
      ->type_name("LIST")
      ->each([](const std::string &List) { setWish("require", List); });
  Command.add_flag("--per-rank")
      ->description("Give each local rank its own device; also =tiles, =peers")
      ->each([](const std::string &Mode) {
        setWish("per_rank", Mode == "true" ? "1" : Mode);
      });
}

CommandLine::CommandLine() {
  App.set_version_flag("--version", "syclect " SYCLECT_VERSION);
  App.require_subcommand(0, 1);
  App.footer("Examples:\n"
             "  syclect ls\n"
             "  syclect run -- ./nbody\n"
             "  syclect explain --help\n\n"
             "Exit codes:\n"
             "  0  success\n"
             "  1  the answer is no: no device, a failed probe, a finding\n"
             "  2  bad arguments, or input that cannot be read\n"
             "  'run' exits as its program does, or with 126 or 127 if that "
             "cannot start.");
  addDeviceCommands();
  addProgramCommands();
  addBuildCommands();
}

void CommandLine::addDeviceCommands() {
  auto [Ls, List] = add("ls", "List the devices and their labels",
                        "  syclect ls\n  syclect ls -v --for ./nbody", list);
  Ls.add_flag("-v,--verbose", List.Verbose, "Print every descriptor");
  addFor(Ls, List.Asked);
  addSource(Ls, List.Asked);
  addJson(Ls, List.Json);

  auto [Probe, Probing] =
      add("probe", "Run kernels to measure what drivers only claim",
          "  syclect probe opencl:0\n"
          "  syclect probe opencl:0 --spirv step.spv --kernel step",
          probe);
  Probe
      .add_option("LABEL", Probing.Label,
                  "A label or selector; by default, the selected devices")
      ->type_name("");
  CLI::Option *Module = Probe.add_option("--spirv", Probing.SpirvFile,
                                         "Answer for a kernel of this module");
  Module->type_name("FILE");
  Probe.add_option("--kernel", Probing.Kernel, "That kernel's name")
      ->type_name("NAME")
      ->needs(Module);
  addTimeout(Probe, Probing.Timeout, "The deadline for each device");
  Probe.add_flag("--no-cache", Probing.NoCache, "Measure again");
  addFor(Probe, Probing.Asked);
  addJson(Probe, Probing.Json);

  auto [Scan, Saved] = add("scan", "Print this machine as a file for --machine",
                           "  srun syclect scan > node.json", scan);
  addFor(Scan, Saved);

  auto [Doctor, Exam] =
      add("doctor", "Find why a program has no device or fails, and the fix",
          "  syclect doctor\n  syclect doctor ./nbody\n"
          "  syclect doctor --try -- python app.py",
          doctor);
  addProgram(Doctor, Exam.Asked);
  CLI::Option *Try = Doctor.add_flag(
      "--try", Exam.Try,
      "Run it, and if it fails, again with one change at a time");
  Try->needs("PROGRAM");
  addTimeout(Doctor, Exam.Timeout,
             "With --try, the silence that counts as a hang (120)")
      ->needs(Try);
  Doctor.add_option("--runs", Exam.Runs, "With --try, the most runs (100)")
      ->type_name("N")
      ->check(CLI::Range(1, 10000).description(""))
      ->needs(Try);
  addJson(Doctor, Exam.Json);
  Doctor
      .add_flag("--report", Exam.Report,
                "Print Markdown to paste into a bug report")
      ->excludes("--json");
}

void CommandLine::addProgramCommands() {
  auto [Run, Launch] = add("run", "Run a program with the runtime preloaded",
                           "  syclect run -- ./nbody --steps 100\n"
                           "  syclect run --prefer discrete -- ./nbody\n"
                           "  syclect run --claim --wait -- ./nbody\n"
                           "  mpirun -n 4 syclect run --per-rank -- ./nbody",
                           syclect::tool::run);
  addWishes(Run);
  Run.add_flag("--claim")
      ->description("Take a device that no other job has claimed; also =N")
      ->each([&Launch = Launch](const std::string &Count) {
        setWish("claim", Count == "true" ? "1" : Count);
        Launch.Claims = true;
      });
  Run.add_flag("--wait")
      ->description("Claim, and wait for its turn; =10m gives up after that")
      ->each([&Launch = Launch](const std::string &Limit) {
        Launch.Wait = Limit == "true" ? "wait" : "wait=" + Limit;
        Launch.Claims = true;
      });
  Run.add_flag("--verify", Launch.Verify,
               "Build its kernels first, and avoid a driver that cannot");
  Run.add_flag("--retry", Launch.Retry,
               "If it fails after a refusal, start it again with the remedy");
  // Only the first word gets here; run() keeps the others from the parser.
  Run.add_option("COMMAND", Launch.Asked.Program,
                 "The program, then its arguments")
      ->type_name("...")
      ->required();

  for (auto [Name, Purpose, Action] :
       {std::tuple{
            "enable",
            "Have every process of a Python environment follow the settings",
            &enable},
        {"disable", "Undo 'enable'", &disable}}) {
    auto [Switch, Where] =
        add(Name, Purpose,
            fmt::format("  syclect {0}\n  syclect {0} .venv", Name), Action);
    Switch
        .add_option("ENVIRONMENT", Where.Environment,
                    "A venv or conda environment; by default, the active one")
        ->type_name("");
  }

  auto [Explain, Question] =
      add("explain", "Show which devices a program would see, and why",
          "  syclect explain ./nbody\n"
          "  syclect explain ./nbody --machine node.json --ranks 8",
          explain);
  addProgram(Explain, Question.Asked);
  Explain
      .add_option("--ranks", Question.Ranks, "Show the map of N local ranks")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
  addWishes(Explain);
  addSource(Explain, Question.Asked);
  addJson(Explain, Question.Json);

  auto [Env, Exports] =
      add("env", "Print the plan as variables, where preloading is impossible",
          "  (eval \"$(syclect env ./nbody)\" && ./nbody)", env);
  addProgram(Env, Exports.Asked);
  addWishes(Env);
  addJson(Env, Exports.Json);

  auto [Inspect, Subject] =
      add("inspect", "Show what a file's kernels need, without running it",
          "  syclect inspect ./nbody\n  syclect inspect step.spv", inspect);
  Inspect
      .add_option("FILE", Subject.File,
                  "An executable, library, object, archive, SPIR-V module or "
                  "Python package")
      ->type_name("")
      ->required();
  addKernelFilter(Inspect, Subject.Kernel, Subject.All);
  addJson(Inspect, Subject.Json);

  auto [Verify, Trial] = add(
      "verify", "Build a program's kernels on each device, without running it",
      "  syclect verify ./nbody\n  syclect verify libggml-sycl.so --kernel "
      "rope\n  syclect verify ./nbody --on arc-a770,max-1550,h100\n  syclect "
      "verify build --on intel --sarif > gpus.sarif",
      verify);
  Verify
      .add_option("PROGRAM", Trial.Programs,
                  "Executables, libraries, Python packages or build folders")
      ->type_name("")
      ->required();
  addKernelFilter(Verify, Trial.Kernel, Trial.All);
  addTimeout(Verify, Trial.Timeout, "The deadline for each build");
  Verify.add_flag("--no-cache", Trial.NoCache, "Build again");
  CLI::Option *On =
      Verify
          .add_option("--on", Trial.On,
                      "Judge it against GPUs that need not be here: their "
                      "names, 'intel', 'nvidia', 'amd' or 'all'")
          ->type_name("LIST")
          ->multi_option_policy(CLI::MultiOptionPolicy::Join)
          ->delimiter(',');
  Verify
      .add_option("--baseline", Trial.Baseline,
                  "Fail only on what this earlier --json lacks")
      ->type_name("FILE")
      ->needs(On);
  CLI::Option *Build = Verify
                           .add_flag("--build", Trial.Build,
                                     "Build with ocloc, however long it takes")
                           ->needs(On);
  Verify.add_flag("--no-build", Trial.NoBuild, "Do not build with ocloc")
      ->needs(On)
      ->excludes(Build);
  addJson(Verify, Trial.Json);
  Verify.add_flag("--sarif", Trial.Sarif, "Print SARIF")->excludes("--json");
}

void CommandLine::addBuildCommands() {
  // Listed for --help only: run() hands the arguments over unparsed.
  App.add_subcommand("check", "Run the checks over a compilation database");
  App.add_subcommand("lsp",
                     "Show the findings in an editor, as a language server");

  auto [Flags, Wanted] =
      add("flags", "Print the compiler and linker flags, for Makefiles",
          "  icpx -fsycl nbody.cpp $(syclect flags) -o nbody", flags);
  CLI::Option *Compile =
      Flags.add_flag("--cflags", Wanted.CompileOnly, "Only those to compile");
  Flags.add_flag("--libs", Wanted.LinkOnly, "Only those to link")
      ->excludes(Compile);
  Flags.add_option("--require", Wanted.Require, "Declare hard requirements")
      ->type_name("LIST");
  Flags.add_option("--prefer", Wanted.Prefer, "Declare a preference")
      ->type_name("LIST");
}

/// Takes the program's own arguments off the words, so that the parser does not
/// read them as ours.
std::vector<std::string> takeProgramArguments(std::vector<std::string> &Words) {
  auto Program = std::ranges::find(Words, "--");
  Program += Program != Words.end();
  bool TakesFor = Words[0] == "ls" || Words[0] == "scan";
  if (Words[0] == "run" ||
      (Words[0] == "doctor" &&
       std::find(Words.begin(), Program, "--try") != Program)) {
    // These need no dashes.
    const std::set<std::string> TakesValue{"--prefer", "--require", "--timeout",
                                           "--runs"};
    for (Program = Words.begin() + 1; Program != Words.end(); ++Program) {
      if (Program[-1] == "--claim" && syclect::parseDecimal(*Program)) {
        Program[-1] += "=" + *Program;
        Program = Words.erase(Program) - 1;
      } else if (!Program->starts_with('-') &&
                 !TakesValue.contains(Program[-1])) {
        break;
      }
    }
  } else if (!TakesFor && Words[0] != "explain" && Words[0] != "doctor" &&
             Words[0] != "env" && Words[0] != "verify") {
    return {};
  }
  if (Program == Words.end())
    return {};
  std::vector<std::string> Arguments(Program + 1, Words.end());
  Words.erase(Program + 1, Words.end());
  if (TakesFor) {
    Program->insert(0, "--for=");
    Words.erase(Program[-2] == "--for" ? Program - 2 : Program - 1, Program);
  }
  return Arguments;
}

int CommandLine::run(int Count, char **Arguments) {
  std::vector<std::string> Words(Arguments + 1, Arguments + Count);
  if (!Words.empty() && (Words[0] == "check" || Words[0] == "lsp"))
    return check(Words);
  if (!Words.empty())
    ProgramArguments = takeProgramArguments(Words);
  // CLI11 takes them from the back.
  std::ranges::reverse(Words);
  try {
    App.parse(Words);
  } catch (const CLI::Success &Done) {
    return App.exit(Done);
  } catch (const CLI::ParseError &Failure) {
    return fail({std::string(Failure.what()) + "; see --help"});
  }
  if (App.get_subcommands().empty()) {
    std::fputs(App.help().c_str(), stderr);
    return BadInput;
  }
  return Status;
}

} // namespace

int main(int Count, char **Arguments) try {
  int Status = CommandLine().run(Count, Arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    return fail({"cannot write the output"});
  return Status;
} catch (const std::exception &Failure) {
  return fail({Failure.what()});
}
