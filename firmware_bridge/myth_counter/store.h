// Keeps the totals in the EEPROM.
//
// A cell is good for 100,000 writes, so each save takes the next slot of a ring. A save that a
// pulled cable cuts short fails its CRC, and the one before it stands.
#pragma once

#include <EEPROM.h>
#include <util/crc16.h>

#include "totals.h"

struct Saved {
  uint16_t boot;
  Totals totals;
};

class Store {
 public:
  // False on a board that has never run this sketch.
  bool load(Saved &saved) {
    bool found = false;
    for (uint8_t index = 0; index < SLOTS; index++) {
      Slot slot;
      EEPROM.get(index * sizeof slot, slot);
      if (slot.crc != crcOf(slot) || (found && int8_t(slot.age - age) < 0)) continue;
      found = true;
      newest = index;
      age = slot.age;
      saved = slot.saved;
    }
    return found;
  }

  void save(const Saved &saved) {
    Slot slot = {saved, ++age, 0};
    slot.crc = crcOf(slot);
    newest = (newest + 1) % SLOTS;
    EEPROM.put(newest * sizeof slot, slot);
  }

 private:
  struct Slot {
    Saved saved;
    // Counts the saves, and wraps. With under 128 slots the newest can still be told.
    uint8_t age;
    uint16_t crc;
  };
  static const uint8_t SLOTS = 1024 / sizeof(Slot);
  static_assert(SLOTS < 128 && E2END >= 1023, "The ring does not fit this chip's EEPROM.");

  static uint16_t crcOf(const Slot &slot) {
    const uint8_t *bytes = reinterpret_cast<const uint8_t *>(&slot);
    uint16_t crc = 0xFFFF;
    for (uint8_t n = 0; n < offsetof(Slot, crc); n++) crc = _crc_ccitt_update(crc, bytes[n]);
    return crc;
  }

  uint8_t newest = SLOTS - 1;
  uint8_t age = 0;
};
