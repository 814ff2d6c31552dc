# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A lit test format in which every command is an assertion.

lit's own format joins the RUN lines with `&&`. That switches bash's errexit off, so of a loop, a
function or a group only the last command can fail a test. This format runs them under errexit.
"""

import re
import shlex
from pathlib import Path

import lit.formats
import lit.util
from lit import TestRunner
from lit.Test import FAIL, PASS, UNRESOLVED, Result

QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|\[\[ .*? \]\]""")
UNCHECKED_LIST = re.compile(r"(&&|(^|[;{]|\bdo)\s*! )((?!\|\|)[^;])*;\s*[^\s}]")


def drops_a_failure(command):
    """Even under errexit, bash forgets the failure of `a` in `a && b; c` and in `! a; c`."""
    text = QUOTED.sub("x", command)
    # The status of a subshell does count, so each is judged by itself.
    while inner := re.search(r"\(([^()]*)\)", text):
        if UNCHECKED_LIST.search(inner[1]):
            return True
        text = f"{text[: inner.start()]}x{text[inner.end() :]}"
    return bool(UNCHECKED_LIST.search(text))


class StrictShTest(lit.formats.ShTest):
    def execute(self, test, lit_config):
        lines = TestRunner.parseIntegratedTestScript(test)
        if isinstance(lines, Result):
            return lines
        folder, base = TestRunner.getTempPaths(test)
        lines = TestRunner.applySubstitutions(
            [f"%dbg(preamble) {line}" for line in self.preamble_commands] + lines,
            TestRunner.getDefaultSubstitutions(test, folder, base),
        )

        script = ["set -o errexit -o pipefail", "shopt -s inherit_errexit"]
        for line in lines:
            place, command = re.fullmatch(TestRunner.kPdbgRegex, line).groups()
            if drops_a_failure(command):
                return Result(UNRESOLVED, f"{place}: write ';' for '&&', and 'not' for '!'")
            script += [
                f"echo {shlex.quote(f'{place}: {command.strip()}')} >&2; set -x",
                command,
                "{ lit_status=$?; set +x; } 2>/dev/null; ((lit_status == 0)) || exit $lit_status",
            ]
        path = Path(f"{base}.script")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(script) + "\n")

        out, err, status = lit.util.executeCommand(
            ["bash", str(path)], cwd=path.parent.parent, env=test.config.environment
        )
        return Result(FAIL if status else PASS, f"Exit code: {status}\n{out}\n{err}")
