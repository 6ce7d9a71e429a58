//===- Guesses.h - What a search may be looking up --------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_GUESSES_H
#define PERFECTSWITCH_EXPLORE_GUESSES_H

#include "Explore/Machine.h"

namespace perfectswitch {

/// The keys that the tests of a run with no key suggest, the likeliest first.
/// There are none for fewer than \p MinTests.
llvm::SmallVector<KeyGuess, 4> guessKeys(Machine &Scout, unsigned MinTests);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_GUESSES_H
