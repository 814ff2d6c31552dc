"""Each link in the manual leads to a file, and to a heading in it."""

import re
import sys
from pathlib import Path


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


root = Path(sys.argv[1])
pages = sorted(root.glob("docs/*.md"))
faults = [
    f"README.md does not list {page.name}"
    for page in pages
    if f"(docs/{page.name})" not in (root / "README.md").read_text()
]
for page in [root / "README.md", *pages]:
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            faults.append(f"{page.name}: {file}#{anchor} leads nowhere")
sys.exit("\n".join(faults) or None)
