//===- Table.h - A constant array at its narrowest width --------*- C++ -*-===//

#ifndef PERFECTHASH_TABLE_H
#define PERFECTHASH_TABLE_H

#include "PerfectHash/Bits.h"
#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace perfecthash {

/// An immutable array of integers with entries of 1, 2, 4 or 8 bytes. Copies
/// share their storage.
class Table {
public:
  /// How entries are stored.
  struct Format {
    unsigned Bytes;
    bool IsSigned;

    /// The narrowest entries that give back \p Values, bit patterns of \p Width
    /// bits, when zero- or sign-extended to that width.
    static Format narrowest(const std::vector<uint64_t> &Values,
                            unsigned Width);
  };

  class Builder;

  Table() = default;

  /// Stores \p Values, bit patterns of \p Width bits, in the narrowest entries.
  /// \p Name is a C identifier that outlives the table.
  static Table narrowest(const char *Name, const std::vector<uint64_t> &Values,
                         unsigned Width);

  /// Stores \p Values, which must fit, as unsigned entries of \p EntryBytes.
  static Table withEntryBytes(const char *Name,
                              const std::vector<uint64_t> &Values,
                              unsigned EntryBytes);

  /// Stores \p Values, which must fit, in entries of format \p F.
  template <class Integer>
  static Table copyOf(const char *Name, const std::vector<Integer> &Values,
                      Format F);

  const char *name() const { return Name; }
  /// The entries, each in little-endian order.
  const uint8_t *data() const { return Data.get(); }
  size_t size() const { return Size; }
  size_t bytes() const { return Size * EntryBytes; }
  unsigned entryBytes() const { return EntryBytes; }
  bool isSigned() const { return SignBit != 0; }
  bool isSameStorage(const Table &Other) const { return Data == Other.Data; }

  /// The entry, extended to 64 bits.
  uint64_t operator[](size_t Index) const {
    assert(Index < Size && "load out of bounds");
    // One load serves every width and host byte order: the storage is
    // little-endian and padded.
    uint64_t Word = readLittleEndian(Data.get() + Index * EntryBytes);
    return ((Word & EntryMask) ^ SignBit) - SignBit;
  }

private:
  Table(const char *Name, size_t Size, Format F, uint64_t Fill);

  const char *Name = "";
  std::shared_ptr<const uint8_t[]> Data;
  size_t Size = 0;
  size_t EntryBytes = 1;
  uint64_t EntryMask = 0;
  /// An entry's top bit if entries are signed, otherwise 0.
  uint64_t SignBit = 0;
};

/// Fills a table in any order, in place.
class Table::Builder {
public:
  /// Each of the \p Size entries starts as \p Fill.
  Builder(const char *Name, size_t Size, Format F, uint64_t Fill)
      : Built(Name, Size, F, Fill),
        Entries(const_cast<uint8_t *>(Built.data())), EntryBytes(F.Bytes) {}

  void set(size_t Index, uint64_t Value) {
    withEntryBytes([&](auto Bytes) { store(Bytes, Index, Value); });
  }

  /// As set(). Returns whether all the bits of the entry were ones before.
  bool replaceOnes(size_t Index, uint64_t Value) {
    return withEntryBytes([&](auto Bytes) {
      uint64_t Old = 0;
      for (unsigned Byte = 0; Byte != Bytes; ++Byte)
        Old |= uint64_t(Entries[Index * Bytes + Byte]) << (8 * Byte);
      store(Bytes, Index, Value);
      return Old == lowMask(8 * Bytes);
    });
  }

  /// Sets the entries from the first on.
  template <class Integer> void setAll(const std::vector<Integer> &Values) {
    withEntryBytes([&, Local = *this](auto Bytes) mutable {
      size_t Index = 0;
      for (Integer Value : Values)
        Local.store(Bytes, Index++, Value);
    });
  }

  Table finish() const { return Built; }

private:
  template <unsigned Bytes>
  using Constant = std::integral_constant<unsigned, Bytes>;

  /// Calls \p Body with the size of an entry as a constant.
  template <class Fn>
  std::invoke_result_t<Fn, Constant<1>> withEntryBytes(Fn Body) const {
    switch (EntryBytes) {
    case 1:
      return Body(Constant<1>());
    case 2:
      return Body(Constant<2>());
    case 4:
      return Body(Constant<4>());
    default:
      return Body(Constant<8>());
    }
  }

  template <unsigned Bytes>
  void store(Constant<Bytes>, size_t Index, uint64_t Value) {
    assert(Index < Built.Size && "store out of bounds");
    uint8_t *Entry = Entries + Index * Bytes;
    for (unsigned Byte = 0; Byte != Bytes; ++Byte)
      Entry[Byte] = static_cast<uint8_t>(Value >> (8 * Byte));
  }

  Table Built;
  uint8_t *Entries;
  unsigned EntryBytes;
};

template <class Integer>
Table Table::copyOf(const char *Name, const std::vector<Integer> &Values,
                    Format F) {
  Builder Entries(Name, Values.size(), F, 0);
  Entries.setAll(Values);
  return Entries.finish();
}

} // namespace perfecthash

#endif // PERFECTHASH_TABLE_H
