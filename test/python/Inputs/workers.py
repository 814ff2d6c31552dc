"""Only the parent calls enable(). Each worker learns its rank from its launcher."""

import multiprocessing
import os
import sys

import syclect


def work(rank):
    os.environ.update(LOCAL_RANK=str(rank), LOCAL_WORLD_SIZE="2")
    import dpctl

    names = [device.name for device in dpctl.get_devices()]
    print(rank, *names, os.environ["ONEAPI_DEVICE_SELECTOR"], flush=True)


if __name__ == "__main__":
    syclect.enable(selector="opencl:1,3", per_rank=True)
    assert len(syclect.devices()) == 2
    if sys.argv[1] != "fork":
        work(1)
    for rank in range(2):
        worker = multiprocessing.get_context(sys.argv[1]).Process(target=work, args=(rank,))
        worker.start()
        worker.join()
