"""Prints the list and then the choices, through dpctl. An argument is a preference."""

import sys

if sys.argv[1:]:
    import syclect

    syclect.enable(prefer=sys.argv[1])

import dpctl

choices = (dpctl.select_default_device(), dpctl.SyclQueue().sycl_device, dpctl.SyclDevice("gpu"))
print(*(each.name for each in dpctl.get_devices()), "|", *(each.name for each in choices))
