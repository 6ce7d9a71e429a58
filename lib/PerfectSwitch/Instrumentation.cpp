//===- Instrumentation.cpp - Tools that watch the comparisons -------------===//

#include "Instrumentation.h"
#include "Compat.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
struct Tool {
  /// Part of the class name of its pass.
  StringLiteral Pass;
  /// How the names of the symbols that it adds begin.
  StringLiteral Prefix;
  const Refusal *Why;

  /// The metadata that says that its pass is still to come.
  std::string getNotice() const {
    return ("perfect.switch.awaits." + Pass).str();
  }
};

struct AnnounceToolPass : PassInfoMixin<AnnounceToolPass> {
  explicit AnnounceToolPass(const Tool &T) : Notice(T.getNotice()) {}
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    M.getOrInsertNamedMetadata(Notice);
    return PreservedAnalyses::all();
  }

  std::string Notice;
};
} // namespace

static constexpr Tool Tools[] = {
    {"SanitizerCoverage", "__sanitizer_cov_", &refusal::Fuzzing},
    {"SanitizerCoverage", "__sancov_", &refusal::Fuzzing},
    {"DataFlowSanitizer", "__dfsan_", &refusal::TracksValues},
    {"NumericalStabilitySanitizer", "__nsan_", &refusal::TracksValues},
    {"TypeSanitizer", "__tysan_", &refusal::TracksValues}};

static void announceTools(ModulePassManager &MPM) {
  std::string Pipeline = compat::listPasses(MPM);
  for (const Tool &T : Tools)
    if (StringRef(Pipeline).contains(T.Pass))
      compat::prependPass(MPM, AnnounceToolPass(T));
}

void perfectswitch::watchForInstrumentation(PassBuilder &PB) {
  // A host registers its callbacks after those of its plugins. One that is
  // registered while a pipeline is being built comes later still.
  PB.registerOptimizerEarlyEPCallback(
      [&PB, IsWatching = false](auto &&...) mutable {
        if (!std::exchange(IsWatching, true))
          PB.registerOptimizerLastEPCallback(
              [](ModulePassManager &MPM, auto...) { announceTools(MPM); });
      });
}

const Refusal *perfectswitch::findInstrumentation(const Module &M) {
  // Rust's fuzzers append the pass to a finished pipeline, and set this flag.
  if (const cl::Option *Level =
          cl::getRegisteredOptions().lookup("sanitizer-coverage-level");
      Level && Level->getNumOccurrences())
    return &refusal::Fuzzing;
  for (const Tool &T : Tools)
    if (M.getNamedMetadata(T.getNotice()))
      return T.Why;
  for (const GlobalValue &GV : M.global_values())
    for (const Tool &T : Tools)
      if (GV.getName().starts_with(T.Prefix) && !GV.use_empty())
        return T.Why;
  return nullptr;
}

bool perfectswitch::getsHooks(const Function &F) {
  return any_of(std::array{"instrument-function-entry-inlined",
                           "instrument-function-exit-inlined", "fentry-call",
                           "function-instrument", "xray-instruction-threshold",
                           "patchable-function", "patchable-function-entry"},
                [&](StringRef Kind) { return F.hasFnAttribute(Kind); });
}
