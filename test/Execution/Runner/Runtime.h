//===- Runtime.h - What generated functions run against ---------*- C++ -*-===//
//
// A test function reports what it does by calling the observe_* functions and
// by writing to its memory. Two runs agree if all of that agrees, in order.
//
//===----------------------------------------------------------------------===//

#ifndef TEST_EXECUTION_RUNNER_RUNTIME_H
#define TEST_EXECUTION_RUNNER_RUNTIME_H

#include <cstdint>
#include <utility>
#include <vector>

namespace switchdiff {

__extension__ using Key = unsigned __int128;

/// The condition is made of Low and High. Other is an unrelated value and
/// Memory has 64 bytes, aligned to 64.
using TestFunction = uint64_t(uint64_t Low, uint64_t High, uint64_t Other,
                              void *Memory);

struct Outcome {
  /// A hash of everything the function did.
  uint64_t Trace;
  /// Why it could not finish, or null.
  const char *Fault;
};

/// Turns crashes and endless loops inside run() into outcomes.
void catchFaults();

Outcome run(TestFunction *Function, Key Input);

/// The symbols that modules may use, by name.
std::vector<std::pair<const char *, void *>> runtimeSymbols();

} // namespace switchdiff

#endif // TEST_EXECUTION_RUNNER_RUNTIME_H
