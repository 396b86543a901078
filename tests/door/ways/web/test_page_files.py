import re
from pathlib import Path

from screens.text.words import words_in

FOLDER = Path(__file__).parents[4] / "door/ways/web/page"
SOURCE = "".join(path.read_text("utf-8") for path in FOLDER.iterdir())


def test_the_page_is_under_60_kb_in_all():
    assert len(SOURCE.encode()) < 60_000


def test_every_word_that_the_page_asks_for_is_in_the_language_files():
    wanted = set(re.findall(r'(?:\bword\(|data-word=)"(\w+)"', SOURCE))
    assert len(wanted) > 10 and wanted <= words_in("en").table("browser").keys()
