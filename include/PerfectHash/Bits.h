//===- Bits.h - Arithmetic on bit patterns of 1 to 64 bits ------*- C++ -*-===//

#ifndef PERFECTHASH_BITS_H
#define PERFECTHASH_BITS_H

#include <cstdint>

namespace perfecthash {

/// The \p Width low bits set, for a width of 1 to 64.
constexpr uint64_t lowMask(unsigned Width) {
  return ~uint64_t(0) >> (64 - Width);
}

/// The number of bits up to the highest one set; 0 for 0.
constexpr unsigned bitWidth(uint64_t Bits) {
  return Bits ? 64 - __builtin_clzll(Bits) : 0;
}

/// The least k for which 2^k >= \p Count.
constexpr unsigned log2Ceil(uint64_t Count) {
  return Count ? bitWidth(Count - 1) : 0;
}

constexpr bool isPowerOf2(uint64_t Count) {
  return Count && !(Count & (Count - 1));
}

constexpr uint64_t powerOf2Ceil(uint64_t Count) {
  return uint64_t(1) << log2Ceil(Count);
}

/// \p Bits is nonzero.
constexpr unsigned trailingZeros(uint64_t Bits) {
  return __builtin_ctzll(Bits);
}

/// The eight bytes at \p P, the first least significant. It compiles to a load.
constexpr uint64_t readLittleEndian(const uint8_t *P) {
  return uint64_t(P[0]) | uint64_t(P[1]) << 8 | uint64_t(P[2]) << 16 |
         uint64_t(P[3]) << 24 | uint64_t(P[4]) << 32 | uint64_t(P[5]) << 40 |
         uint64_t(P[6]) << 48 | uint64_t(P[7]) << 56;
}

} // namespace perfecthash

#endif // PERFECTHASH_BITS_H
