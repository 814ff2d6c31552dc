// Adapting, as against throwing, exiting or printing, across two files. Each
// case asks about an aspect of its own.
//
// RUN: %outline %s -o %t/main.o
// RUN: %outline %s -o %t/other.o -DOTHER
// RUN: ar rc %t/program.a %t/main.o %t/other.o
// RUN: %expect %s %t/program.a
//
// KERNEL inFloats:
// KERNEL inDoubles: fp64

#define ASPECTS                                                                \
  either, optional, early, saved, member, global, helper, chosen, skipped,     \
      caught, ignored, output, object, next, unknown, captured, switched,      \
      throws, exits, asserts, returns, inverted, prints, warns, label, dies,   \
      required, listed, status, tested, savedThrows, uncaught, flag, logs,     \
      fallsToError, filled
#include <program.h>

struct Facts {
  Facts();
  bool Member, Saved;
};
struct Solver {
  virtual void run() = 0;
};
extern bool Global;
bool supports(aspect);
void require(bool), die(const char *), report(const char *), query(bool &);
int start(), tryStart();
void withoutRecord(bool);

#ifdef OTHER

bool Global;
Facts::Facts() : Member(Device.has(aspect::member)) {
  Saved = Device.has(aspect::savedThrows);
  Global = Device.has(aspect::global);
}
bool supports(aspect What) { return Device.has(What); }
void report(const char *Text) { fprintf(stderr, "%s\n", Text); }
void die(const char *Text) {
  report(Text);
  exit(2);
}
void require(bool Holds) {
  if (!Holds)
    die("unsupported");
}
void query(bool &Has) { Has = Device.has(aspect::output); }
int start() {
  if (!Device.has(aspect::status))
    return -1;
  inDoubles();
  return 0;
}
int tryStart() {
  if (!Device.has(aspect::ignored))
    return -1;
  inDoubles();
  return 0;
}

#else

static void skip() {
  if (!Device.has(aspect::early))
    return;
  inDoubles();
}
static void insist(aspect What) {
  if (!Device.has(What))
    throw 1;
}
static void insistOnAll(std::initializer_list<aspect> All) {
  for (aspect One : All)
    insist(One);
}
static bool fill(int &Count) {
  Count = 4;
  return Device.has(aspect::filled);
}
static void failLast() {
  if (Device.has(aspect::fallsToError))
    return inDoubles();
  throw 1;
}

static void adapt(Facts &Known, Solver *Exact, Solver *Rough) {
  // ADAPTS: either
  if (Device.has(aspect::either))
    inDoubles();
  else
    inFloats();
  // ADAPTS: optional
  if (Device.has(aspect::optional))
    inDoubles();
  // ADAPTS: early
  skip();
  // ADAPTS: saved
  bool UseFloats = false;
  if (!Device.has(aspect::saved))
    UseFloats = true;
  UseFloats ? inFloats() : inDoubles();
  // ADAPTS: member
  if (Known.Member)
    inDoubles();
  // ADAPTS: global
  if (Global)
    inDoubles();
  // ADAPTS: helper
  if (supports(aspect::helper))
    inDoubles();
  // ADAPTS: chosen
  (Device.has(aspect::chosen) ? inDoubles : inFloats)();
  // ADAPTS: object
  (Device.has(aspect::object) ? Exact : Rough)->run();
  // ADAPTS: skipped
  if (!Device.has(aspect::skipped))
    report("skipping");
  else
    inDoubles();
  // ADAPTS: caught
  try {
    if (!Device.has(aspect::caught))
      throw 1;
    inDoubles();
  } catch (int) {
    inFloats();
  }
  // ADAPTS: ignored
  tryStart();
  // ADAPTS: output
  bool Has;
  query(Has);
  if (Has)
    inDoubles();
  // ADAPTS: next
  for (int Round = 0; Round < 2; ++Round) {
    if (Round == 1 && !Device.has(aspect::next))
      continue;
    inDoubles();
  }
  // ADAPTS: unknown
  withoutRecord(Device.has(aspect::unknown));
  // ADAPTS: captured
  bool Captured = Device.has(aspect::captured);
  [&] { Captured ? inDoubles() : inFloats(); }();
  // ADAPTS: switched
  switch (Device.has(aspect::switched) ? 8 : 4) {
  case 8:
    return inDoubles();
  case 4:
    return inFloats();
  default:
    throw 1;
  }
}

static void doNotAdapt(Facts &Known) {
  if (!Device.has(aspect::throws))
    throw 1;
  if (!Device.has(aspect::exits))
    exit(0);
  assert(Device.has(aspect::asserts));
  if (Device.has(aspect::inverted))
    inDoubles();
  else
    abort();
  printf("%s\n", Device.has(aspect::prints) ? "yes" : "no");
  if (!Device.has(aspect::warns))
    puts("this may not work");
  if (!Device.has(aspect::logs))
    report("this may not work");
  const char *Label = "no";
  if (Device.has(aspect::label))
    Label = "yes";
  report(Label);
  if (!Device.has(aspect::dies))
    die("no");
  require(Device.has(aspect::required));
  insistOnAll({aspect::listed});
  if (!supports(aspect::tested) || !Known.Saved)
    throw 1;
  bool Fits = true;
  if (!Device.has(aspect::flag))
    Fits = false;
  require(Fits);
  failLast();
  int Count;
  require(fill(Count));
  while (Count--)
    inDoubles();
}

int main() {
  Facts Known;
  if (!Device.has(aspect::returns)) {
    report("no");
    return 1;
  }
  if (int Status = start())
    return Status;
  adapt(Known, nullptr, nullptr);
  try {
    insist(aspect::uncaught);
    doNotAdapt(Known);
  } catch (int) {
    report("failed");
  }
}

#endif
