#include <inttypes.h>
#include <stdio.h>
#include <syclect/syclect.h>

int main(int argc, char **argv) {
  const syclect_device *device;
  const char *name;
  uint64_t memory;
  if (syclect_select_device(argc > 1 ? argv[1] : "gpu,cpu", &device) ||
      syclect_device_get_string(device, "name", &name) ||
      syclect_device_get_number(device, "global_mem_size", &memory)) {
    fprintf(stderr, "%s\n", syclect_error_message());
    return 1;
  }
  printf("%s has %" PRIu64 " MiB\n", name, memory >> 20);
}
