//===- Options.h - What the user asks of the pass ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_OPTIONS_H
#define PERFECTSWITCH_OPTIONS_H

#include "PerfectHash/Method.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace perfectswitch {

struct Options {
  /// The only method allowed.
  std::optional<perfecthash::Method> Method;
  /// Exactly one slot a key.
  bool Minimal = false;
  /// Overrides the cost model, never legality.
  bool Force = false;
  /// The vectorizer has yet to run, as in ThinLTO's compile step.
  bool PreLink = false;
  /// The linker has resolved symbols, as in the link step of LTO.
  bool PostLink = false;
  /// Each rewrite's partition and plan go to standard error.
  bool Print = false;
};

/// Applies the `;`-separated options in \p Text on top of \p Base.
llvm::Expected<Options> parseOptions(llvm::StringRef Text, Options Base = {});

/// Prints `<OPTIONS>` as a pass pipeline takes it, or nothing for the defaults.
void printPassParameters(llvm::raw_ostream &OS, const Options &Opts);

} // namespace perfectswitch

#endif // PERFECTSWITCH_OPTIONS_H
