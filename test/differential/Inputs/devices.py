"""What devices.cpp prints, through dpctl."""

import dpctl

devices = dpctl.get_devices()
for device in devices:
    print("sees", device.backend.name, device.name)
if devices:
    default = dpctl.select_default_device()
    print("takes", default.backend.name, default.name)
