//===- StringChains.h - Hashing chains of string compares -------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_STRINGCHAINS_H
#define PERFECTSWITCH_STRINGS_STRINGCHAINS_H

#include "PerfectSwitch/Options.h"
#include "llvm/IR/PassManager.h"

namespace perfectswitch {

/// Turns tests of one string against literals into a lookup and a dense switch,
/// which is left for the forms to finish. Returns whether it changed anything.
bool rewriteStringChains(llvm::Module &M, llvm::ModuleAnalysisManager &MAM,
                         const Options &Opts);

} // namespace perfectswitch

#endif // PERFECTSWITCH_STRINGS_STRINGCHAINS_H
