//===- SearchCache.cpp - One search for equal key sets --------------------===//

#include "Plan/SearchCache.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using namespace perfecthash;
using namespace perfectswitch;

/// Up to this size, a string's tables are not worth another load to shrink.
static constexpr size_t SmallTableBytes = 3 * 1024;
/// Beyond this they show in the size of a program, and the search that they
/// replace is so slow that a few cycles do not.
static constexpr size_t LargeTableBytes = 6 * 1024;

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

static std::vector<StringFunction>
searchLayouts(const std::vector<std::string_view> &Keys, bool IgnoreCase,
              const SearchOptions &Options) {
  using Storage = StringHash::Storage;
  std::vector<StringFunction> Layouts;
  // The quickest comes first, and each of the others has to save memory.
  for (Storage Stored : {Storage::Words, Storage::Rows, Storage::Text}) {
    Result<StringFunction> Built =
        StringFunction::build(Keys, Options, IgnoreCase, Stored);
    if (!Built)
      break;
    size_t Bytes = Built->tableBytes();
    llvm::erase_if(Layouts, [&](const StringFunction &Quicker) {
      return Quicker.tableBytes() >
             std::max(LargeTableBytes, Bytes + Bytes / 2);
    });
    if (Layouts.empty() || Bytes < Layouts.back().tableBytes())
      Layouts.push_back(std::move(*Built));
    if (!Options.PreferSize && Bytes <= SmallTableBytes)
      break;
  }
  return Layouts;
}

const std::vector<StringFunction> &
SearchCache::getWordFunctions(const StringKey &Key, bool CountsNul,
                              const SearchOptions &Options) {
  bool DropsNul = Key.End == StringKey::Ending::Terminated && !CountsNul;
  auto [Answer, IsNew] = Words.try_emplace(
      {Key.Words, Key.IgnoresCase, DropsNul, getSettings(Options)});
  if (IsNew) {
    llvm::TimeTraceScope Scope("PerfectSwitchSearch", "strings");
    std::vector<std::string_view> Keys(Key.Words.begin(), Key.Words.end());
    for (std::string_view &Word : Keys)
      Word.remove_suffix(DropsNul);
    Answer->second = searchLayouts(Keys, Key.IgnoresCase, Options);
  }
  return Answer->second;
}

const PrefixFunction *
SearchCache::getPrefixFunction(const StringKey &Key,
                               const SearchOptions &Options) {
  bool IsTerminated = Key.End == StringKey::Ending::Terminated;
  auto [Answer, IsNew] = Prefixes.try_emplace(
      {Key.Words, Key.IgnoresCase, IsTerminated, getSettings(Options)});
  if (IsNew) {
    llvm::TimeTraceScope Scope("PerfectSwitchSearch", "strings");
    if (Result<PrefixFunction> Built =
            PrefixFunction::build({Key.Words.begin(), Key.Words.end()}, Options,
                                  {Key.IgnoresCase, IsTerminated}))
      Answer->second = std::move(*Built);
  }
  return Answer->second ? &*Answer->second : nullptr;
}
