//===- SearchCache.cpp - One search for equal key sets --------------------===//

#include "Plan/SearchCache.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace perfecthash;
using namespace perfectswitch;

const std::vector<Function> &
SearchCache::getFunctions(std::vector<uint64_t> Keys, unsigned Width,
                          const SearchOptions &Options) {
  // A new option breaks this binding, and so cannot be forgotten.
  const auto &[Only, Minimal, PreferSize, WordBits, VectorBits, HasFastPext,
               NeedsSlots] = Options;
  auto [Answer, IsNew] =
      Answers.try_emplace({std::move(Keys), Width, Only, Minimal, PreferSize,
                           WordBits, VectorBits, HasFastPext, NeedsSlots});
  if (!IsNew)
    return Answer->second;
  for (Method M : AllMethods) {
    if (Only && M != *Only)
      continue;
    llvm::TimeTraceScope Scope("PerfectSwitchSearch", getName(M));
    llvm::append_range(
        Answer->second,
        searchVariants(std::get<0>(Answer->first), Width, M, Options));
  }
  return Answer->second;
}
