//===- Chain.h - One string tested against literals -------------*- C++ -*-===//
//
// There is no point in the pipeline at which a chain has one shape. By the time
// its wrappers are inlined, LLVM has sorted it by length, turned short literals
// into tests of bytes, threaded jumps and made selects. So a chain is not
// matched but run: from a root, on a symbolic string, forking at each test,
// until a side effect or a branch on something else. What comes out is where
// each string goes and what it takes there.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_STRINGS_CHAIN_H
#define PERFECTSWITCH_STRINGS_CHAIN_H

#include "Strings/Knowledge.h"
#include "llvm/ADT/SetVector.h"

namespace perfectswitch::strings {

/// A place in the original code from which execution can carry on.
struct Exit {
  llvm::BasicBlock *Block;
  /// Null for the top of the block, before its phis.
  llvm::Instruction *Before;
  /// The results of the chain's instructions that are needed from here on.
  llvm::SmallVector<llvm::Instruction *, 2> Live;
};

struct Outcome {
  /// A position in Chain::Exits.
  unsigned ExitId;
  /// One for each phi if the exit is at the top, then one for each live value.
  llvm::SmallVector<const Term *, 2> Values;
};

/// What the original code does for some strings before they reach their exit.
struct Work {
  unsigned Calls = 0;
  unsigned Branches = 0;
  bool IsThroughLoop = false;
  /// The product of the branch probabilities that a profile gives.
  double Probability = 1;
};

/// Where some strings go.
struct Route {
  /// A position in Chain::Outcomes.
  unsigned OutcomeId = 0;
  Work Skipped;
};

struct Word : Route {
  std::string Text;
};

/// Where the strings that are no word go. Mostly that is one place, but code
/// may also test the length, or the first bytes of a terminated string.
struct Misses : Route {
  /// The value that leads here from the parent: a length or the next byte.
  uint64_t Key = 0;
  std::vector<Misses> Exceptions;
};

struct Chain {
  size_t getMaxLength() const {
    size_t Longest = 0;
    for (const Word &W : Words)
      Longest = std::max(Longest, W.Text.size());
    return Longest;
  }

  /// The instruction before which a lookup would go.
  llvm::Instruction *Root = nullptr;
  Subject String;
  std::vector<Word> Words;
  Misses Others;
  std::vector<Exit> Exits;
  std::vector<Outcome> Outcomes;
  /// The terminators that some string passes on the way to its exit.
  llvm::SmallSetVector<llvm::Instruction *, 16> Covered;
  /// The terms that the root's block has computed anyway.
  llvm::DenseMap<const Term *, llvm::Instruction *> Computed;
  /// Whether every path reads as much of the string as a lookup would.
  bool IsReadable = true;
  /// Whether some miss skips a whole loop.
  bool SearchesTable = false;
  bool HasProfile = false;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_CHAIN_H
