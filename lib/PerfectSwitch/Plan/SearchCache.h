//===- SearchCache.h - One search for equal key sets ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_SEARCHCACHE_H
#define PERFECTSWITCH_PLAN_SEARCHCACHE_H

#include "PerfectHash/Search.h"
#include <map>
#include <tuple>

namespace perfectswitch {

/// Lets inlined copies of a switch share a search.
class SearchCache {
public:
  /// The functions worth pricing, of every method that \p Options allow.
  const std::vector<perfecthash::Function> &
  getFunctions(std::vector<uint64_t> Keys, unsigned Width,
               const perfecthash::SearchOptions &Options);

private:
  using Query = std::tuple<std::vector<uint64_t>, unsigned,
                           std::optional<perfecthash::Method>, bool, bool,
                           unsigned, unsigned, bool, bool>;
  std::map<Query, std::vector<perfecthash::Function>> Answers;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_SEARCHCACHE_H
