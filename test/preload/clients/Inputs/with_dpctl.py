import os
import sys

if len(sys.argv) > 1:
    os.environ["ONEAPI_DEVICE_SELECTOR"] = sys.argv[1]

import dpctl  # noqa: E402

print("devices:", [device.name for device in dpctl.get_devices()])
print("default:", dpctl.SyclQueue().sycl_device.name)
