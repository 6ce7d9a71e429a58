//===- Table.cpp - A constant array at its narrowest width ----------------===//

#include "PerfectHash/Table.h"

using namespace perfecthash;

static unsigned entryBytesFor(unsigned Bits) {
  return Bits <= 8 ? 1 : Bits <= 16 ? 2 : Bits <= 32 ? 4 : 8;
}

Table Table::narrowest(const char *Name, const std::vector<uint64_t> &Values,
                       unsigned Width) {
  uint64_t AnyBit = 0;
  uint64_t AnyMagnitudeBit = 0;
  for (uint64_t Value : Values) {
    AnyBit |= Value;
    uint64_t Extended = signExtend(Value, Width);
    AnyMagnitudeBit |= Extended >> 63 ? ~Extended : Extended;
  }
  unsigned UnsignedBytes = entryBytesFor(bitWidth(AnyBit));
  unsigned SignedBytes = entryBytesFor(bitWidth(AnyMagnitudeBit) + 1);
  if (UnsignedBytes <= SignedBytes)
    return withEntryBytes(Name, Values, UnsignedBytes);

  Table Signed = withEntryBytes(Name, Values, SignedBytes);
  Signed.SignBit = uint64_t(1) << (8 * SignedBytes - 1);
  return Signed;
}

Table Table::withEntryBytes(const char *Name,
                            const std::vector<uint64_t> &Values,
                            unsigned EntryBytes) {
  std::shared_ptr<uint8_t[]> Data(
      new uint8_t[Values.size() * EntryBytes + sizeof(uint64_t)]());
  uint8_t *Entry = Data.get();
  for (uint64_t Value : Values) {
    // The next entry, or the padding, absorbs the excess bytes.
    for (unsigned Byte = 0; Byte != sizeof(uint64_t); ++Byte)
      Entry[Byte] = static_cast<uint8_t>(Value >> (8 * Byte));
    Entry += EntryBytes;
  }

  Table Result;
  Result.Name = Name;
  Result.Data = std::move(Data);
  Result.Size = Values.size();
  Result.EntryBytes = EntryBytes;
  Result.EntryMask = lowMask(8 * EntryBytes);
  return Result;
}
