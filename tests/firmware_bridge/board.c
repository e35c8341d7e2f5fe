/* An Uno in simavr: `board SKETCH.elf EEPROM.bin`.
 *
 * The UART is standard output, and reads from it too when that is a terminal. The EEPROM is kept
 * in its file. Standard input takes one command a line, and its end pulls the cable:
 *
 *   pin N LEVEL   drives digital pin N (0 to 7)
 *   wait MICROS   lets the chip run
 *   send TEXT     types a line into the UART
 *   pace 0|1      whether waiting keeps to the wall clock; with 1, the chip also runs unbidden
 *   mark          answers on standard error, with the most writes that any EEPROM cell has had
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <simavr/avr_eeprom.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { MHZ = 16, EEPROM_SIZE = 1024, EECR = 0x3F, EEARL = 0x41, EEARH = 0x42, EEPE = 2 };

static avr_t *avr;
static int paced, rung;
static long long wall_at_cycle_0;
static unsigned writes[EEPROM_SIZE], most_writes;

static long long wall_micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static int readable(int fd) {
  struct pollfd wanted = {fd, POLLIN, 0};
  return poll(&wanted, 1, 0) > 0;
}

static void transmit(avr_irq_t *irq, uint32_t value, void *unused) {
  /* A full port loses bytes, as a real one does. */
  if (write(STDOUT_FILENO, &(char){value}, 1) < 0) return;
}

static void receive(unsigned char byte) {
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
}

static void count_write(avr_t *avr, avr_io_addr_t address, uint8_t value, void *unused) {
  unsigned *cell = &writes[(avr->data[EEARH] << 8 | avr->data[EEARL]) % EEPROM_SIZE];
  if (value & EEPE && ++*cell > most_writes) most_writes = *cell;
}

static avr_cycle_count_t ring(avr_t *avr, avr_cycle_count_t when, void *unused) {
  rung = 1;
  return 0;
}

static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {}
static void skip_log(avr_t *avr, const int level, const char *format, va_list arguments) {}

static void run(long micros) {
  avr_cycle_count_t end = avr->cycle + micros * MHZ;
  while (avr->cycle < end) {
    avr_cycle_count_t left = end - avr->cycle;
    avr_cycle_timer_register(avr, left < 2000 * MHZ ? left : 2000 * MHZ, ring, NULL);
    for (rung = 0; !rung;)
      if (avr_run(avr) >= cpu_Done) exit(3);
    if (!paced) continue;
    unsigned char byte;
    if (readable(STDOUT_FILENO) && read(STDOUT_FILENO, &byte, 1) == 1) receive(byte);
    long long ahead = wall_at_cycle_0 + avr->cycle / MHZ - wall_micros();
    if (ahead > 0) usleep(ahead);
  }
}

static void obey(const char *command) {
  long first, second;
  if (sscanf(command, "pin %ld %ld", &first, &second) == 2) {
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), first), second);
  } else if (sscanf(command, "wait %ld", &first) == 1) {
    run(first);
  } else if (sscanf(command, "pace %d", &paced) == 1) {
    wall_at_cycle_0 = wall_micros() - avr->cycle / MHZ;
  } else if (!strncmp(command, "send ", 5)) {
    for (command += 5; *command; run(1100)) receive(*command++);
  } else if (!strcmp(command, "mark\n")) {
    fprintf(stderr, "%u\n", most_writes);
  } else {
    exit(2);
  }
}

int main(int count, char **arguments) {
  static elf_firmware_t firmware;
  avr_global_logger_set(skip_log);
  /* The loader talks on standard output, which is the UART's. */
  int uart = dup(STDOUT_FILENO);
  if (!freopen("/dev/null", "w", stdout)) return 2;
  if (count != 3 || elf_read_firmware(arguments[1], &firmware)) return 2;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = MHZ * 1000000;
  avr_load_firmware(avr, &firmware);
  fflush(stdout);
  dup2(uart, STDOUT_FILENO);

  avr->sleep = skip_sleep;
  /* Else simavr looks at D2 and D3 on every cycle while they are low, for unused interrupts. */
  avr_extint_set_strict_lvl_trig(avr, 0, 0);
  avr_extint_set_strict_lvl_trig(avr, 1, 0);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &(uint32_t){0});
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                          transmit, NULL);
  avr_register_io_write(avr, EECR, count_write, NULL);

  uint8_t cells[EEPROM_SIZE];
  avr_eeprom_desc_t eeprom = {cells, 0, EEPROM_SIZE};
  FILE *file = fopen(arguments[2], "r+b");
  if (!file || fread(cells, EEPROM_SIZE, 1, file) != 1) return 2;
  avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &eeprom);

  /* Unbuffered, so that poll() tells the truth about what is left to read. */
  setvbuf(stdin, NULL, _IONBF, 0);
  for (char command[400];; obey(command)) {
    while (paced && !readable(STDIN_FILENO)) run(2000);
    if (!fgets(command, sizeof command, stdin)) break;
  }

  avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
  rewind(file);
  return fwrite(cells, EEPROM_SIZE, 1, file) != 1 || fclose(file);
}
