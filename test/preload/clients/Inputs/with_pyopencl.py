import sys

import numpy
import pyopencl
import pyopencl.array

devices = [d for platform in pyopencl.get_platforms() for d in platform.get_devices()]
print("devices:", [device.name for device in devices])
if "--compute" in sys.argv:
    queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
    values = pyopencl.array.to_device(queue, numpy.arange(4, dtype=numpy.int32))
    print(queue.device.platform.name, (values + values).get())
