//===- Compiler.h - Run the pass and load the result ------------*- C++ -*-===//

#ifndef TEST_EXECUTION_RUNNER_COMPILER_H
#define TEST_EXECUTION_RUNNER_COMPILER_H

#include "Runtime.h"
#include "llvm/IR/Module.h"
#include <memory>

namespace llvm {
class TargetMachine;
namespace orc {
class JITDylib;
class LLJIT;
} // namespace orc
} // namespace llvm

namespace switchdiff {

/// Compiles for the host. Any error ends the process with a message.
class Compiler {
public:
  Compiler(std::string PluginPath, bool OptimizeCode);
  ~Compiler();

  void setTarget(llvm::Module &M) const;
  /// \p Pipeline is written as for `opt -passes`.
  void runPasses(llvm::Module &M, llvm::StringRef Pipeline) const;
  llvm::orc::JITDylib &load(llvm::Module &M);
  TestFunction *find(llvm::orc::JITDylib &Library, llvm::StringRef Name);

private:
  std::string PluginPath;
  /// The loader needs position-independent code; the pass is shown whichever
  /// model the module asks for.
  std::unique_ptr<llvm::TargetMachine> PIC, Static;
  std::unique_ptr<llvm::orc::LLJIT> JIT;
  unsigned NumLibraries = 0;
};

} // namespace switchdiff

#endif // TEST_EXECUTION_RUNNER_COMPILER_H
