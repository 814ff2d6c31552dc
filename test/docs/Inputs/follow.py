"""Follows a tutorial as its reader would, in the current folder.

    follow.py PAGE [ACTUAL=SHOWN...]

A block after "as `NAME`:" is saved under that name. In a console block, each
line after "$ " goes to one shell, and must print the lines below it. There
"..." stands for any text, spaces do not count, and ACTUAL is written as SHOWN.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

END = "-- end of the step --"

page, *aliases = sys.argv[1:]
script, steps = "", []
blocks = r"(?:as `(\S+)`:\n\n)?```(\w+)\n(.*?)```"
for name, language, body in re.findall(blocks, Path(page).read_text(), re.S):
    if name:
        script += f"mkdir -p $(dirname {name}); printf %s {shlex.quote(body)} > {name}\n"
    elif language == "console":
        for step in re.split(r"^\$ ", body, flags=re.M)[1:]:
            command, _, shown = step.partition("\n")
            steps.append((command, shown))
            script += f"{command}\nstatus=$?; echo {END}; (exit $status)\n"

output = subprocess.run(
    ["bash", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
).stdout
for alias in aliases:
    output = output.replace(*alias.split("="))

faults = [] if steps else ["the page has no commands"]
for (command, shown), actual in zip(steps, output.split(END + "\n")[:-1], strict=True):
    pattern = ".*".join(map(re.escape, "".join(shown.split()).split("...")))
    if not re.fullmatch(pattern, "".join(actual.split())):
        faults.append(f"$ {command}\n{actual}")
sys.exit("".join(faults) or None)
