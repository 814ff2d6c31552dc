"""Runs each argument as a cell of a real Jupyter kernel, and prints what it shows."""

import os
import sys
import tempfile

from jupyter_client import KernelManager


def show(message):
    content = message["content"]
    if message["msg_type"] == "execute_result":
        print("text:", content["data"]["text/plain"])
        print("html:", content["data"].get("text/html"))
    elif message["msg_type"] == "error":
        print(f"{content['ename']}: {content['evalue']}")


with tempfile.TemporaryDirectory() as folder:
    os.environ["IPYTHONDIR"] = folder
    manager = KernelManager(transport="ipc", ip=f"{folder}/kernel")
    manager.start_kernel()
    try:
        client = manager.client()
        client.start_channels()
        client.wait_for_ready(timeout=300)
        for cell in sys.argv[1:]:
            client.execute_interactive(cell, output_hook=show, timeout=300)
    finally:
        manager.shutdown_kernel(now=True)
