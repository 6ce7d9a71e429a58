//===- ParsedModule.h - A module from its text ------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_TEST_PARSEDMODULE_H
#define PERFECTSWITCH_TEST_PARSEDMODULE_H

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

namespace perfectswitch {

/// Stops the tests if the text is no valid IR.
class ParsedModule {
public:
  explicit ParsedModule(const std::string &Text) {
    llvm::SMDiagnostic Error;
    M = llvm::parseAssemblyString(Text, Error, Context);
    if (!M)
      Error.print("test", llvm::errs());
    if (!M || llvm::verifyModule(*M, &llvm::errs()))
      llvm::report_fatal_error(llvm::Twine("invalid IR:\n") + Text);
  }

  llvm::Module &operator*() { return *M; }
  llvm::Module *operator->() { return M.get(); }

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_TEST_PARSEDMODULE_H
