//===- Pipeline.cpp - Where the passes run --------------------------------===//

#include "Compat.h"
#include "Directive.h"
#include "Explore/ImportedBodies.h"
#include "Instrumentation.h"
#include "PerfectSwitch/Pass.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
/// Reports bad options in the host's own way. There is no context to report to
/// while a pipeline is being built.
struct OptionErrorPass : PassInfoMixin<OptionErrorPass> {
  explicit OptionErrorPass(Error E) : Message(toString(std::move(E))) {}
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    M.getContext().emitError(PerfectSwitchPass::name() + ": " + Message);
    return PreservedAnalyses::all();
  }

  std::string Message;
};
} // namespace

/// The text between the brackets, if \p Element is `Name` or `Name<...>`.
static std::optional<StringRef> matchPass(StringRef Element, StringRef Name) {
  if (!Element.consume_front(Name))
    return std::nullopt;
  if (Element.empty() ||
      (Element.consume_front("<") && Element.consume_back(">")))
    return Element;
  return std::nullopt;
}

template <class Pass, class Manager>
static bool addIfNamed(StringRef Element, Manager &Passes) {
  if (Element != Pass::name())
    return false;
  Passes.addPass(Pass());
  return true;
}

static void
registerNames(PassBuilder &PB,
              const std::function<Expected<Options>()> &GetOptions) {
  // For -print-before and -print-after.
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(PerfectSwitchPass::name(),
                            PerfectSwitchPass::name());
  PB.registerPipelineParsingCallback(
      [=](StringRef Element, ModulePassManager &MPM,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (addIfNamed<LowerAnnotationsPass>(Element, MPM) ||
            addIfNamed<KeepBodiesPass>(Element, MPM) ||
            addIfNamed<HideBodiesPass>(Element, MPM))
          return true;
        std::optional<StringRef> Parameters =
            matchPass(Element, PerfectSwitchPass::name());
        if (!Parameters)
          return false;
        Expected<Options> Inherited = GetOptions();
        Expected<Options> Opts = Inherited
                                     ? parseOptions(*Parameters, *Inherited)
                                     : Inherited.takeError();
        if (Opts)
          MPM.addPass(PerfectSwitchPass(*Opts));
        else
          MPM.addPass(OptionErrorPass(Opts.takeError()));
        return true;
      });
  PB.registerPipelineParsingCallback(
      [](StringRef Element, FunctionPassManager &FPM,
         ArrayRef<PassBuilder::PipelineElement>) {
        return addIfNamed<MarkSwitchesPass>(Element, FPM);
      });
}

void perfectswitch::registerPasses(
    PassBuilder &PB, const std::function<Expected<Options>()> &GetOptions) {
  registerNames(PB, GetOptions);
  watchForInstrumentation(PB);

  // The link step of ThinLTO has no start point, and LLVM 19 gives no other
  // sign of it.
  auto IsCompileStep = std::make_shared<bool>(false);
  PB.registerPipelineStartEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level) {
        *IsCompileStep = true;
        if (Level != OptimizationLevel::O0)
          MPM.addPass(LowerAnnotationsPass());
      });
  // This point follows the last pass that makes switches before a function is
  // inlined.
  PB.registerPeepholeEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel) {
        FPM.addPass(MarkSwitchesPass());
      });

  // No extension point lies between the inliner and the dropping of imported
  // bodies. But this one is handed the passes that follow the inliner.
  PB.registerOptimizerEarlyEPCallback([](ModulePassManager &MPM, auto...) {
    if (!StringRef(compat::listPasses(MPM)).contains("EliminateAvailable"))
      return;
    compat::prependPass(MPM, KeepBodiesPass());
    MPM.addPass(HideBodiesPass());
  });

  // By the end LLVM has vectorized what it can and made its own lookup tables.
  // The clang driver does not hand the plugin to the linker, so the pass runs
  // in the compile step of LTO too.
  auto AddRewrite = [=](ModulePassManager &MPM, OptimizationLevel Level,
                        bool IsPreLink, bool IsPostLink) {
    Expected<Options> Opts = GetOptions();
    if (!Opts)
      return MPM.addPass(OptionErrorPass(Opts.takeError()));
    Opts->PreLink |= IsPreLink;
    Opts->PostLink |= IsPostLink;
    if (Level != OptimizationLevel::O0)
      MPM.addPass(PerfectSwitchPass(*Opts));
  };
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, auto... Phase) {
        AddRewrite(MPM, Level, compat::isThinPreLink(MPM, Phase...),
                   !*IsCompileStep);
      });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level) {
        AddRewrite(MPM, Level, /*IsPreLink=*/false, /*IsPostLink=*/true);
      });
}
