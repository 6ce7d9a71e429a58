//===- Table.cpp - A constant array at its narrowest width ----------------===//

#include "PerfectHash/Table.h"
#include <algorithm>

using namespace perfecthash;

static unsigned entryBytesFor(unsigned Bits) {
  return Bits <= 8 ? 1 : Bits <= 16 ? 2 : Bits <= 32 ? 4 : 8;
}

Table::Format Table::Format::narrowest(const std::vector<uint64_t> &Values,
                                       unsigned Width) {
  // The highest bit that differs from its neighbour is the last to need room
  // in a signed entry.
  uint64_t AnyBit = 0, AnyChange = 0;
  for (uint64_t Value : Values) {
    AnyBit |= Value;
    AnyChange |= Value ^ Value << 1;
  }
  unsigned Unsigned = entryBytesFor(bitWidth(AnyBit));
  unsigned Signed = entryBytesFor(bitWidth(AnyChange & lowMask(Width)));
  return {std::min(Unsigned, Signed), Signed < Unsigned};
}

Table::Table(const char *Name, size_t Size, Format F, uint64_t Fill)
    : Name(Name), Size(Size), EntryBytes(F.Bytes),
      EntryMask(lowMask(8 * F.Bytes)),
      SignBit(uint64_t(F.IsSigned) << (8 * F.Bytes - 1)) {
  // The last word is the padding that reads may touch.
  size_t NumWords = (bytes() + 7) / 8 + 1;
  std::shared_ptr<uint64_t[]> Words(new uint64_t[NumWords]);
  auto *Bytes = reinterpret_cast<uint8_t *>(Words.get());
  for (unsigned Byte = 0; Byte != 8; ++Byte)
    Bytes[Byte] = static_cast<uint8_t>(Fill >> (8 * (Byte % F.Bytes)));
  std::fill_n(Words.get(), NumWords, uint64_t(*Words.get()));
  Data = {Words, Bytes};
}

Table Table::narrowest(const char *Name, const std::vector<uint64_t> &Values,
                       unsigned Width) {
  return copyOf(Name, Values, Format::narrowest(Values, Width));
}

Table Table::withEntryBytes(const char *Name,
                            const std::vector<uint64_t> &Values,
                            unsigned EntryBytes) {
  return copyOf(Name, Values, {EntryBytes, /*IsSigned=*/false});
}
