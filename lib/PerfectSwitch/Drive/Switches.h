//===- Switches.h - Rewrites a function's switches --------------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_SWITCHES_H
#define PERFECTSWITCH_DRIVE_SWITCHES_H

#include "Drive/Judge.h"

namespace perfectswitch {

/// Returns whether any was rewritten.
bool rewriteSwitches(llvm::Function &F, Judge &J);

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_SWITCHES_H
