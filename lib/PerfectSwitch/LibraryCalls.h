//===- LibraryCalls.h - Which calls a rewrite may add -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_LIBRARYCALLS_H
#define PERFECTSWITCH_LIBRARYCALLS_H

#include "PerfectSwitch/Options.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace perfectswitch {

/// Whether \p Caller may gain a call at all. One in a Windows exception handler
/// must name its funclet.
bool canAddCalls(const llvm::Function &Caller);

/// Whether \p Caller may gain a call of \p Routine, an ISO C function that LLVM
/// itself adds calls of, such as memchr or memcmp.
///
/// \p Name is passed because TargetLibraryInfo::getName reads data that other
/// LLVM versions lack: the wrong host would fail before the plugin could say
/// so.
bool canCall(llvm::LibFunc Routine, llvm::StringRef Name,
             const llvm::Function &Caller,
             const llvm::TargetLibraryInfo &Library, const Options &Opts);

} // namespace perfectswitch

#endif // PERFECTSWITCH_LIBRARYCALLS_H
