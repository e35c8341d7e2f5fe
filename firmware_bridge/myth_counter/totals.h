// The three numbers that a counter holds.
#pragma once

#include <stdint.h>

const uint8_t MAX_POINTS = 255;
const int16_t MAX_HEALTH = 9999;

struct Totals {
  uint8_t attack;
  uint8_t defense;
  int16_t health;
};
