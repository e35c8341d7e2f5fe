// From three bouncing contacts to presses and chords.
#pragma once

#include <Arduino.h>

#include "config.h"

enum : uint8_t { GREEN = 1, RED = 2, BLUE = 4 };

class Button {
 public:
  Button(uint8_t pin, uint8_t colour) : colour(colour), pin(pin) {}

  // A button that is held while the board starts is no press.
  void begin() {
    pinMode(pin, INPUT_PULLUP);
    delay(1);
    down = contact = digitalRead(pin) == LOW;
  }

  // True once for each press, when its bouncing has stopped.
  bool pressed(uint32_t now) {
    const bool closed = digitalRead(pin) == LOW;
    if (closed != contact) {
      if (!bouncing) touchedAt = now;
      bouncing = true;
      contact = closed;
      changedAt = now;
    }
    if (!bouncing || now - changedAt < DEBOUNCE_MS) return false;
    bouncing = false;
    const bool wasDown = down;
    down = contact;
    return down && !wasDown;
  }

  bool goingDown() const { return bouncing && !down; }

  const uint8_t colour;
  bool down = false;
  // The first contact. Chords are timed from here, so a long bounce cannot split one.
  uint32_t touchedAt = 0;

 private:
  const uint8_t pin;
  bool contact = false;
  bool bouncing = false;
  uint32_t changedAt = 0;
};

class Buttons {
 public:
  void begin() {
    for (Button &button : buttons) button.begin();
  }

  // The colours of a finished press or chord, or 0. Letting go never counts.
  uint8_t poll(uint32_t now) {
    uint8_t finished = 0;
    for (Button &button : buttons) {
      if (button.pressed(now)) finished |= add(button);
    }
    if (!finished && chord && now - beganAt > CHORD_MS && !anotherIsJoining()) return take();
    return finished;
  }

 private:
  // Returns the chord before, if this press cannot be part of it.
  uint8_t add(const Button &button) {
    // Blue does nothing by itself, so it may be held like a shift key, and opens no chord.
    if (button.colour == BLUE) {
      if (chord && inTime(button)) chord |= BLUE;
      blueAt = button.touchedAt;
      blueIsFree = !(chord & BLUE);
      return 0;
    }
    const uint8_t finished = (chord & button.colour) || !inTime(button) ? take() : 0;
    if (!chord) beganAt = button.touchedAt;
    chord |= button.colour;
    if (blue().down || (blueIsFree && int32_t(beganAt - blueAt) <= CHORD_MS)) chord |= BLUE;
    blueIsFree = false;
    return finished;
  }

  uint8_t take() {
    const uint8_t finished = chord;
    chord = 0;
    return finished;
  }

  bool inTime(const Button &button) const { return int32_t(button.touchedAt - beganAt) <= CHORD_MS; }

  bool anotherIsJoining() const {
    for (const Button &button : buttons) {
      if (button.goingDown() && inTime(button)) return true;
    }
    return false;
  }

  const Button &blue() const { return buttons[2]; }

  Button buttons[3] = {{GREEN_PIN, GREEN}, {RED_PIN, RED}, {BLUE_PIN, BLUE}};
  uint8_t chord = 0;
  uint32_t beganAt = 0;
  // The last press of blue, and whether a chord has yet to use it.
  uint32_t blueAt = 0;
  bool blueIsFree = false;
};
