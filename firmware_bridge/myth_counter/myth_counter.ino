// The MYTH counter, for an Arduino Uno or Nano. README.md has the parts and the wiring.

#include <avr/sleep.h>

#include "buttons.h"
#include "config.h"
#include "link.h"
#include "store.h"

Buttons buttons;
Link host;
Store store;
Saved state;

// The line takes 30 ms to leave, by interrupts, and the save is made meanwhile.
void announce(const char *event) {
  host.report(state.boot, event, state.totals);
  store.save(state);
}

void step(uint8_t &points, bool down) {
  if (down && points > 0) points--;
  if (!down && points < MAX_POINTS) points++;
}

void endRound(Totals &totals) {
  const int16_t damage = max(0, totals.attack - totals.defense);
  totals = {0, 0, int16_t(max(-MAX_HEALTH, totals.health - damage))};
}

void press(uint8_t chord) {
  switch (chord) {
    case GREEN:
    case GREEN | BLUE:
      step(state.totals.attack, chord & BLUE);
      return announce("attack");
    case RED:
    case RED | BLUE:
      step(state.totals.defense, chord & BLUE);
      return announce("defense");
    case GREEN | RED:
      endRound(state.totals);
      return announce("apply");
  }
}

// From the hum on an open pin, so that two new boards do not number their starts alike.
uint16_t firstBoot() {
  uint16_t noise = 0;
  for (uint8_t n = 0; n < 64; n++) noise = noise * 31 + analogRead(A0);
  return noise;
}

void setup() {
  if (!store.load(state)) state = {firstBoot(), {0, 0, STARTING_HEALTH}};
  state.boot++;
  buttons.begin();
  host.begin();
  announce("start");
}

void loop() {
  press(buttons.poll(millis()));
  if (host.received(state.totals)) announce("set");
  host.repeatWhenIdle();
  // The timer behind millis() wakes the chip every millisecond.
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_mode();
}
