//===- Explorer.h - Finding a chain by running it ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_EXPLORER_H
#define PERFECTSWITCH_STRINGS_EXPLORER_H

#include "Strings/Chain.h"

namespace perfectswitch::strings {

class Region;

/// What the explorations of one function share.
struct Exploration {
  const Region &Flow;
  const ComparisonIndex &Index;
  llvm::FunctionAnalysisManager &Analyses;
  TermPool &Terms;
  /// A path ends where it stands when these run out.
  uint64_t &StepsLeft;
};

/// The chain that begins at \p Root, if it has a word that is
/// not empty. Changes nothing.
std::optional<Chain> findChain(llvm::Instruction &Root,
                               const Exploration &Context);

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_EXPLORER_H
