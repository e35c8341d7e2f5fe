// What a builder may want to change. Each button goes between its pin and GND.
#pragma once

#ifndef GREEN_PIN
#define GREEN_PIN 2
#endif
#ifndef RED_PIN
#define RED_PIN 3
#endif
#ifndef BLUE_PIN
#define BLUE_PIN 4
#endif

const int16_t STARTING_HEALTH = 80;

// A contact counts once it has been still for this long.
const uint8_t DEBOUNCE_MS = 10;
// Buttons that go down within 80 ms are one chord. millis() can be 2 ms out at either end.
const uint8_t CHORD_MS = 80 + 4;
// An idle counter says its last line again this often.
const uint16_t REPEAT_MS = 1000;
