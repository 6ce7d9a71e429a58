//===- SearchCache.h - One search for equal key sets ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_SEARCHCACHE_H
#define PERFECTSWITCH_PLAN_SEARCHCACHE_H

#include "Describe/Key.h"
#include "PerfectHash/PrefixFunction.h"
#include "PerfectHash/StringFunction.h"
#include <map>
#include <tuple>

namespace perfectswitch {

/// Lets inlined copies of a lookup share a search.
class SearchCache {
public:
  /// The functions worth pricing, of every method that \p Options allow.
  const std::vector<perfecthash::Function> &
  getFunctions(std::vector<uint64_t> Keys, unsigned Width,
               const perfecthash::SearchOptions &Options);
  /// The layouts worth pricing; none if the options allow no function. With
  /// \p CountsNul, the NUL that ends a word is part of its key.
  const std::vector<perfecthash::StringFunction> &
  getWordFunctions(const StringKey &Key, bool CountsNul,
                   const perfecthash::SearchOptions &Options);
  /// Null if the options allow no function.
  const perfecthash::PrefixFunction *
  getPrefixFunction(const StringKey &Key,
                    const perfecthash::SearchOptions &Options);

private:
  using Settings = std::tuple<std::optional<perfecthash::Method>, bool, bool,
                              unsigned, unsigned, bool, bool>;
  using StringQuery =
      std::tuple<std::vector<std::string>, bool, bool, Settings>;
  static Settings getSettings(const perfecthash::SearchOptions &Options);

  std::map<std::tuple<std::vector<uint64_t>, unsigned, Settings>,
           std::vector<perfecthash::Function>>
      Answers;
  std::map<StringQuery, std::vector<perfecthash::StringFunction>> Words;
  std::map<StringQuery, std::optional<perfecthash::PrefixFunction>> Prefixes;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_SEARCHCACHE_H
