//===- Edges.h - Where each key of a switch goes ----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_RECOGNIZE_EDGES_H
#define PERFECTSWITCH_RECOGNIZE_EDGES_H

#include "Describe/Partition.h"

namespace perfectswitch {

/// A switch, together with the further tests of its value that its default
/// makes. The condition of \p SI has at most 64 bits.
Partition describeSwitch(llvm::SwitchInst &SI);

} // namespace perfectswitch

#endif // PERFECTSWITCH_RECOGNIZE_EDGES_H
