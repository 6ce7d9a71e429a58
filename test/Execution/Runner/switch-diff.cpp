//===- switch-diff.cpp - Compare functions before and after the pass ------===//
//
// Runs the test functions of a module as they are, and again after the pass
// under each set of options. Prints one line an event, with tabs between:
//
//   remark|agreed|failed  OPTIONS  FUNCTION  text, or the number of inputs
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
#include "Instrument.h"
#include "Probes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace switchdiff;

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<module>"));
static cl::list<std::string> OptionSets(cl::Positional,
                                        cl::desc("<options of the pass>..."));
static cl::opt<std::string> PluginPath("plugin", cl::Required,
                                       cl::desc("The plugin to load"));
static cl::opt<bool>
    Optimize("then-optimize",
             cl::desc("Follow the pass with -O2 in place of the checks"));
static cl::opt<Fault> PlantedFault(
    "plant", cl::desc("Spoil the pass's output"),
    cl::values(
        clEnumValN(Fault::DropMissTest, "drop-miss-test", "Every key hits"),
        clEnumValN(Fault::NarrowTable, "narrow-table", "Halve each entry"),
        clEnumValN(Fault::ShortenTable, "shorten-table", "Drop the last entry"),
        clEnumValN(Fault::LosePhiEntry, "lose-phi-entry", "Drop the first"),
        clEnumValN(Fault::ForbidWrapping, "forbid-wrapping", "Multiply nsw"),
        clEnumValN(Fault::Overalign, "overalign", "Align loads to 64")));

static void report(StringRef Event, StringRef Options, StringRef Function,
                   const Twine &Text) {
  outs() << Event << '\t' << Options << '\t' << Function << '\t' << Text
         << '\n';
}

namespace {

struct RemarkPrinter : DiagnosticHandler {
  explicit RemarkPrinter(StringRef Options) : Options(Options) {}

  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Pass == "perfect-switch";
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return isPassedOptRemarkEnabled(Pass);
  }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    if (Remark && Remark->isEnabled())
      report("remark", Options, Remark->getFunction().getName(),
             Remark->getMsg());
    return Remark;
  }

  StringRef Options;
};

/// A test function as it was before the pass.
struct Reference {
  const Function *Source;
  TestFunction *Code = nullptr;
  std::vector<Key> Probes = {};
  std::vector<uint64_t> Traces = {};
};

/// The same function after it.
struct Candidate {
  const Reference *Before;
  std::vector<Key> TableProbes;
};

} // namespace

static uint64_t fingerprint(const Function &F) {
  return StructuralHash(F, /*DetailedHash=*/true);
}

static std::string describe(Key Input, const char *Fault) {
  return std::string(Fault) + " on input 0x" + utohexstr(Input >> 64) +
         utohexstr(Input, /*LowerCase=*/false, /*Width=*/16);
}

/// Returns the first difference, or nothing.
static std::string compare(const Candidate &C, TestFunction *Code) {
  auto Differ = [&](Key Input, uint64_t Expected) {
    Outcome After = run(Code, Input);
    if (!After.Fault && After.Trace == Expected)
      return std::string();
    return describe(Input, After.Fault ? After.Fault : "different result");
  };
  for (auto [Input, Trace] : zip(C.Before->Probes, C.Before->Traces))
    if (std::string Difference = Differ(Input, Trace); !Difference.empty())
      return Difference;
  for (Key Input : C.TableProbes)
    if (std::string Difference =
            Differ(Input, run(C.Before->Code, Input).Trace);
        !Difference.empty())
      return Difference;
  return {};
}

/// Runs the originals, with the checks, since a test must itself be defined.
static std::vector<Reference> runOriginals(Compiler &Host, const Module &M) {
  std::unique_ptr<Module> Checked = CloneModule(M);
  std::vector<Reference> References;
  for (const Function &F : M) {
    if (!F.hasFnAttribute("keys"))
      continue;
    References.push_back({&F});
    addChecks(*Checked->getFunction(F.getName()));
  }
  orc::JITDylib &Library = Host.load(*Checked);
  for (Reference &R : References) {
    R.Code = Host.find(Library, R.Source->getName());
    R.Probes = probesFromKeys(*R.Source);
    for (Key Input : R.Probes) {
      Outcome Before = run(R.Code, Input);
      if (Before.Fault) {
        report("failed", "", R.Source->getName(),
               "before the pass: " + describe(Input, Before.Fault));
        break;
      }
      R.Traces.push_back(Before.Trace);
    }
  }
  return References;
}

/// Deletes the test functions that are unchanged or invalid; returns the rest.
static std::vector<Candidate>
keepRewritten(Module &M, ArrayRef<Reference> References, StringRef Options) {
  std::vector<Candidate> Candidates;
  for (const Reference &R : References) {
    Function &F = *M.getFunction(R.Source->getName());
    if (fingerprint(F) != fingerprint(*R.Source)) {
      plantFault(F, PlantedFault);
      std::string Complaint;
      raw_string_ostream Stream(Complaint);
      if (!verifyFunction(F, &Stream)) {
        Candidates.push_back({&R, probesFromTables(F)});
        continue;
      }
      report("failed", Options, F.getName(),
             "verifier: " + StringRef(Complaint).split('\n').first);
    }
    F.deleteBody();
  }
  return Candidates;
}

/// A rewritten switch can leave a simpler search around it, which a second run
/// takes. Nothing may be left for a third.
static void checkSettles(Compiler &Host, Module &M, StringRef Pipeline,
                         StringRef Options) {
  auto First = map_to_vector(M, fingerprint);
  Host.runPasses(M, Pipeline);
  auto Second = map_to_vector(M, fingerprint);
  if (Second == First)
    return;
  Host.runPasses(M, Pipeline);
  for (auto [F, Fingerprint] : zip(M, Second))
    if (fingerprint(F) != Fingerprint)
      report("failed", Options, F.getName(), "a third run changed it");
}

static void testOptions(Compiler &Host, const Module &Original,
                        ArrayRef<Reference> References, StringRef Options) {
  std::unique_ptr<Module> M = CloneModule(Original);
  LLVMContext &Context = M->getContext();
  std::string Pipeline = ("perfect-switch<" + Options + ">").str();
  Context.setDiagnosticHandler(std::make_unique<RemarkPrinter>(Options));
  Host.runPasses(*M, Pipeline);
  Context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());

  std::vector<Candidate> Candidates = keepRewritten(*M, References, Options);
  checkSettles(Host, *M, Pipeline, Options);
  if (Optimize)
    Host.runPasses(*M, "default<O2>");
  if (verifyModule(*M, &errs()))
    return report("failed", Options, "", "verifier: the module is invalid");
  // Optimized code may compute poison that it does not use.
  if (!Optimize)
    for (const Candidate &C : Candidates)
      addChecks(*M->getFunction(C.Before->Source->getName()));

  orc::JITDylib &Library = Host.load(*M);
  for (const Candidate &C : Candidates) {
    StringRef Name = C.Before->Source->getName();
    std::string Difference = compare(C, Host.find(Library, Name));
    if (Difference.empty())
      report("agreed", Options, Name,
             Twine(C.Before->Probes.size() + C.TableProbes.size()));
    else
      report("failed", Options, Name, Difference);
  }
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseIRFile(InputPath, Error, Context);
  if (!M)
    Error.print(argv[0], errs());
  if (!M || verifyModule(*M, &errs()))
    return 1;

  Compiler Host(PluginPath, Optimize);
  Host.setTarget(*M);
  catchFaults();
  std::vector<Reference> References = runOriginals(Host, *M);
  for (const std::string &Options : OptionSets)
    testOptions(Host, *M, References, Options);
  return 0;
}
