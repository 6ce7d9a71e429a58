//===- Compiler.cpp - Run the pass and load the result --------------------===//

#include "Compiler.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;
using namespace switchdiff;

static const ExitOnError OrExit("switch-diff: ");

Compiler::Compiler(std::string PluginPath, bool OptimizeCode)
    : PluginPath(std::move(PluginPath)) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  orc::JITTargetMachineBuilder Machine{Triple(sys::getProcessTriple())};
  Machine.setCodeModel(CodeModel::Small);
  Machine.setCodeGenOptLevel(OptimizeCode ? CodeGenOptLevel::Default
                                          : CodeGenOptLevel::None);
  Static =
      OrExit(Machine.setRelocationModel(Reloc::Static).createTargetMachine());
  PIC = OrExit(Machine.setRelocationModel(Reloc::PIC_).createTargetMachine());
  JIT = OrExit(orc::LLJITBuilder().create());

  orc::SymbolMap Symbols;
  for (auto [Name, Address] : runtimeSymbols())
    Symbols[JIT->mangleAndIntern(Name)] = {orc::ExecutorAddr::fromPtr(Address),
                                           JITSymbolFlags::Exported};
  OrExit(JIT->getMainJITDylib().define(orc::absoluteSymbols(Symbols)));
}

Compiler::~Compiler() = default;

void Compiler::setTarget(Module &M) const {
  M.setDataLayout(PIC->createDataLayout());
  using TripleType = std::decay_t<decltype(M.getTargetTriple())>;
  M.setTargetTriple(TripleType(PIC->getTargetTriple().str()));
}

void Compiler::runPasses(Module &M, StringRef Pipeline) const {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  PassBuilder Builder((M.getPICLevel() ? PIC : Static).get());
  OrExit(PassPlugin::Load(PluginPath)).registerPassBuilderCallbacks(Builder);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(SCCs);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  ModulePassManager Passes;
  OrExit(Builder.parsePassPipeline(Passes, Pipeline));
  Passes.run(M, Modules);
}

orc::JITDylib &Compiler::load(Module &M) {
  orc::JITDylib &Library =
      OrExit(JIT->createJITDylib(std::to_string(NumLibraries++)));
  Library.addToLinkOrder(JIT->getMainJITDylib());
  OrExit(JIT->addObjectFile(Library, OrExit(orc::SimpleCompiler(*PIC)(M))));
  return Library;
}

TestFunction *Compiler::find(orc::JITDylib &Library, StringRef Name) {
  return OrExit(JIT->lookup(Library, Name)).toPtr<TestFunction>();
}
