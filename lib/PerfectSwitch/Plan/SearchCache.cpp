//===- SearchCache.cpp - One search for equal key sets --------------------===//

#include "Plan/SearchCache.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace perfecthash;
using namespace perfectswitch;

SearchCache::Settings SearchCache::getSettings(const SearchOptions &Options) {
  // A new option breaks this binding, and so cannot be forgotten.
  const auto &[Only, Minimal, PreferSize, WordBits, VectorBits, HasFastPext,
               NeedsSlots] = Options;
  return {Only,       Minimal,     PreferSize, WordBits,
          VectorBits, HasFastPext, NeedsSlots};
}

const std::vector<Function> &
SearchCache::getFunctions(std::vector<uint64_t> Keys, unsigned Width,
                          const SearchOptions &Options) {
  auto [Answer, IsNew] =
      Answers.try_emplace({std::move(Keys), Width, getSettings(Options)});
  if (!IsNew)
    return Answer->second;
  for (Method M : AllMethods) {
    if (Options.Only && M != *Options.Only)
      continue;
    llvm::TimeTraceScope Scope("PerfectSwitchSearch", getName(M));
    llvm::append_range(
        Answer->second,
        searchVariants(std::get<0>(Answer->first), Width, M, Options));
  }
  return Answer->second;
}

template <class Function, class Builder>
const Function *
SearchCache::search(std::map<StringQuery, std::optional<Function>> &Known,
                    const StringKey &Key, const SearchOptions &Options,
                    Builder Build) {
  bool IsTerminated = Key.End == StringKey::Ending::Terminated;
  auto [Answer, IsNew] = Known.try_emplace(
      {Key.Words, Key.IgnoresCase, IsTerminated, getSettings(Options)});
  if (IsNew) {
    llvm::TimeTraceScope Scope("PerfectSwitchSearch", "strings");
    if (Result<Function> Built =
            Build({Key.Words.begin(), Key.Words.end()}, IsTerminated))
      Answer->second = std::move(*Built);
  }
  return Answer->second ? &*Answer->second : nullptr;
}

const StringFunction *
SearchCache::getWordFunction(const StringKey &Key,
                             const SearchOptions &Options) {
  return search(Words, Key, Options,
                [&](std::vector<std::string_view> Keys, bool IsTerminated) {
                  for (std::string_view &Word : Keys)
                    Word.remove_suffix(IsTerminated);
                  return StringFunction::build(Keys, Options, Key.IgnoresCase);
                });
}

const PrefixFunction *
SearchCache::getPrefixFunction(const StringKey &Key,
                               const SearchOptions &Options) {
  return search(
      Prefixes, Key, Options,
      [&](const std::vector<std::string_view> &Keys, bool IsTerminated) {
        return PrefixFunction::build(Keys, Options,
                                     {Key.IgnoresCase, IsTerminated});
      });
}
