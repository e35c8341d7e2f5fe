// The serial line, in both directions.
//
//   to the host:    $MYTH,<boot>,<seq>,<event>,<attack>,<defense>,<health>*<XX>
//   from the host:  $MYTH,SET,<attack>,<defense>,<health>*<XX>
#pragma once

#include <Arduino.h>

#include "config.h"
#include "totals.h"

class Link {
 public:
  void begin() { Serial.begin(9600); }

  void report(uint16_t boot, const char *event, const Totals &totals) {
    const int length = sprintf(last, "$MYTH,%04X,%lu,%s,%d,%d,%d", boot, seq++, event,
                               totals.attack, totals.defense, totals.health);
    sprintf(last + length, "*%02X\r\n", checksum(last));
    send();
  }

  void repeatWhenIdle() {
    if (millis() - sentAt >= REPEAT_MS) send();
  }

  // True when the host has sent new totals. Anything else on the line is ignored.
  bool received(Totals &totals) {
    while (Serial.available()) {
      const char next = Serial.read();
      if (next == '$') filled = 0;
      if (next == '\r' || next == '\n') {
        incoming[filled] = '\0';
        filled = 0;
        if (parse(totals)) return true;
      } else if (filled < sizeof incoming - 1) {
        incoming[filled++] = next;
      }
    }
    return false;
  }

 private:
  void send() {
    Serial.print(last);
    sentAt = millis();
  }

  bool parse(Totals &totals) const {
    long attack, defense, health;
    unsigned sum;
    char extra;
    const int fields = sscanf(incoming, "$MYTH,SET,%6ld,%6ld,%6ld*%2x%c", &attack, &defense,
                              &health, &sum, &extra);
    if (fields != 4 || sum != checksum(incoming)) return false;
    if (min(attack, defense) < 0 || max(attack, defense) > MAX_POINTS) return false;
    if (labs(health) > MAX_HEALTH) return false;
    totals = {uint8_t(attack), uint8_t(defense), int16_t(health)};
    return true;
  }

  static uint8_t checksum(const char *line) {
    uint8_t sum = 0;
    while (*++line && *line != '*') sum ^= *line;
    return sum;
  }

  char last[56];
  char incoming[40];
  uint8_t filled = 0;
  uint32_t seq = 0;
  uint32_t sentAt = 0;
};
