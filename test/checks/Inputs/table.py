"""Holds the descriptor table against DPC++'s headers.

table.py TABLE INFO_FOLDER OUTPUT prints the rows that only one side has, and
writes a C++ file that compiles only if the others agree.
"""

import re
import sys
from pathlib import Path

table_path, info, output = map(Path, sys.argv[1:])

table = {}
for scope, rows in re.findall(r'(?s)SCOPE "(.*?)"(.*?)#undef', table_path.read_text()):
    for name, *row in re.findall(r'(?s)R\((\w+),\s+"(.*?)",\s+(\w+)(.*?)\)\n', rows):
        table[f"{scope}::{name}"] = row

declared, deprecated = set(), set()
for path in info.glob("*_traits*.def"):
    text = re.sub(r"#define(.*\\\n)*.*|//.*", "", path.read_text())
    deprecated |= set(re.findall(r"_DEPRECATED\(\s*(\w+)", text))
    vendor = r"(?:(ext::[\w:]+),\s*)?"
    for space, family, name in re.findall(rf"_SPEC\w*\(\s*{vendor}(\w+),\s*(\w+)", text):
        declared.add(f"{space}::info::{family}::{name}".lstrip(":"))

for name in sorted(declared - table.keys()):
    print("not in the table:", name)
for name in sorted(table.keys() - declared):
    print("not in DPC++:", name)
for name in sorted(deprecated):
    if table[f"info::device::{name}"][1] in ("Current", "Extension"):
        print("deprecated only in DPC++:", name)

lines = ["#include <sycl/sycl.hpp>", "namespace sycl {", "using namespace std;"]
for name in sorted(declared & table.keys()):
    result, _, rest = table[name]
    argument = "<2>" if "<N>" in result else ""
    if name.endswith("_progress_capabilities"):
        argument = "<ext::oneapi::experimental::execution_scope::root_group>"
    result = result.replace("<N>", "<2>")
    result = re.sub(
        r"\b(\w+_(type|config|capability|property|domain|status))\b", r"info::\1", result
    )
    lines.append(f"static_assert(is_same_v<{name}{argument}::return_type, {result}>);")
    for aspect in re.findall(r'(?:Aspect = "|aspect::)(\w+)[")]', rest):
        lines.append(f"static_assert(sizeof(aspect::{aspect}) > 0);")
    for other in re.findall(r'Replacement = "([\w:]*info::.*?)"', rest):
        lines.append(f"static_assert(sizeof({other}) > 0);")
output.write_text("\n".join([*lines, "}", ""]))
print(len(declared & table.keys()), "rows compared")
