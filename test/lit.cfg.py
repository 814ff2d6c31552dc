# ruff: noqa: F821 (lit provides `config`)
"""What all lit suites share. A suite's own settings are in its lit.local.cfg."""

import os
import site

site.addsitedir(f"{config.source}/test")
from strict_format import StrictShTest  # noqa: E402

config.name = "Syclect"
config.suffixes = [".cpp", ".test"]
config.excludes = ["Inputs", "bench", "fuzz", "machines", "mocks", "unit"]
config.test_source_root = f"{config.source}/test"
config.test_exec_root = f"{config.build}/test"

# Each test starts with an empty %t and a cache and settings of its own.
config.test_format = StrictShTest(
    preamble_commands=[
        "rm -rf %t && mkdir -p %t && export XDG_CACHE_HOME=%t/cache XDG_CONFIG_HOME=%t/config"
    ],
)

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build}/bin", config.llvm_tools, os.environ["PATH"]]
)

config.substitutions += [
    ("%build", config.build),
    ("%root", config.source),
    ("%bed", config.sycl),
    ("%deps", f"{config.source}/.deps"),
    ("%llvm", config.llvm_tools),
    ("%icpx", f"{config.sycl}/bin/icpx -fsycl -Wl,-rpath,{config.sycl}/lib"),
    ("%plugin", f"{config.build}/lib/libsyclect-plugin.so"),
    ("%runtime", f"-L{config.build}/lib -Wl,-rpath,{config.build}/lib -lsyclect"),
    ("%programs", f"{config.build}/test/programs"),
    ("%machines", f"{config.source}/test/machines"),
    ("%mock", f"{config.source}/test/mocks/install {config.build}/test/mocks"),
]
