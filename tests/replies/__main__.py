"""`python -m tests.replies` rewrites the recorded replies. Read the difference before you commit it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.replies.scripts import SCRIPTS, play
from tests.replies.transcripts import FOLDER

texts = {}
for script in SCRIPTS:
    with TemporaryDirectory() as scratch:
        texts |= play(script, Path(scratch))
for old in FOLDER.glob("*.txt"):
    old.unlink()
for name, text in texts.items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
