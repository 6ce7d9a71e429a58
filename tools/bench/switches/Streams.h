//===- Streams.h - Sequences of keys to look up -----------------*- C++ -*-===//

#ifndef BENCH_SWITCHES_STREAMS_H
#define BENCH_SWITCHES_STREAMS_H

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

/// Too long for a branch predictor to learn.
constexpr size_t StreamLength = size_t(1) << 17;

struct KeySet {
  unsigned Width = 0;
  std::vector<uint64_t> Keys;
  /// If there are none, the neighbours of the keys serve.
  std::vector<uint64_t> Misses;
};

/// Reads a width and then the keys, all in decimal. A slash and the misses may
/// follow.
KeySet readKeySet(const std::string &Path);

/// Returns the stream called \p Name, the same on every run, or nothing if
/// \p Set has no such stream.
std::vector<uint64_t> makeStream(const KeySet &Set, const std::string &Name);

} // namespace bench

#endif // BENCH_SWITCHES_STREAMS_H
