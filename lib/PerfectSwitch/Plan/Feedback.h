//===- Feedback.h - Lookups that wait for themselves ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_FEEDBACK_H
#define PERFECTSWITCH_PLAN_FEEDBACK_H

namespace llvm {
class BasicBlock;
class LoopInfo;
class Value;
} // namespace llvm

namespace perfectswitch {

/// Whether the next key follows from the result of the lookup at \p Site and
/// from nothing else that changes, as in a state machine with no input. The
/// keys then repeat, and each lookup must wait for the last.
bool feedsItself(const llvm::BasicBlock &Site, const llvm::Value *Key,
                 const llvm::LoopInfo &Loops);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_FEEDBACK_H
