/* A libFuzzer harness: any text, read as .bench and as Verilog, is refused or gives a circuit in
   which every gate comes after those that drive its pins. */
#include "harness.h"

#include "base/job.h"
#include "netlist/netlist.h"

typedef struct {
  void (*reader)(netlist *, span);
  span text;
  pool memory;
} trial;

/* Reads the culprit, so that a sanitizer sees it if it is out of bounds. */
static void check_complaint(const complaint *why) {
  require(why->line > 0 && span_equal(why->culprit, why->culprit));
}

static void read_and_check(void *argument) {
  trial *job = argument;
  netlist circuit = {.memory = &job->memory, .complain = check_complaint};
  job->reader(&circuit, job->text);
  bool *placed = NEW(&job->memory, bool, circuit.nets.size);
  for (size_t n = 0; n < circuit.nets.size; n++)
    placed[n] = circuit.nets.at[n].kind > GATE_LUT && circuit.nets.at[n].kind != DRIVER_NONE;
  for (size_t i = 0; i < circuit.gates.size; i++) {
    const net *gate = &circuit.nets.at[circuit.gates.at[i]];
    for (uint32_t pin = 0; pin < gate->pin_count; pin++)
      require(placed[circuit.pins.at[gate->first_pin + pin]]);
    require(!placed[circuit.gates.at[i]]);
    placed[circuit.gates.at[i]] = true;
  }
  for (size_t n = 0; n < circuit.nets.size; n++)
    require(placed[n]);
}

static void try_reader(void (*reader)(netlist *, span), span text) {
  job_control limits = {0};
  trial job = {.reader = reader, .text = text};
  job_guard(&limits, true, read_and_check, &job);
  pool_clear(&job.memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  span text = {(const char *)data, size};
  try_reader(netlist_read_bench, text);
  try_reader(netlist_read_verilog, text);
  return 0;
}
