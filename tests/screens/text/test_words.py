import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from engine.samotnik.solver import Proof
from screens.terminal import charsets
from screens.text.words import DATA, languages, words_in, wrapped

ROOT = Path(__file__).parents[3]
SOURCE = "".join(
    path.read_text("utf-8") for top in ("engine", "screens", "door") for path in (ROOT / top).rglob("*.py")
)
MESSAGES = ("login", "warning", "goodbye", "list", "form", "flut", "samotnik", "editor", "proof", "refused")


def entries(code):
    tables = tomllib.loads((DATA / "languages" / f"{code}.toml").read_text("utf-8"))
    return {f"{table}.{key}": entry for table, texts in tables.items() for key, entry in texts.items()}


def forms(entry):
    return entry if isinstance(entry, list) else [entry]


def facts(entry):
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms(entry)}


@pytest.mark.parametrize("code", languages()[1:])
def test_each_language_says_everything_with_the_same_facts(code, store):
    translated = entries(code)
    boards = {key for key in translated if key.startswith("boards.")}
    assert boards == {f"boards.{board.title}" for board in store.boards.boards()[0]}
    assert {key: facts(translated[key]) for key in translated.keys() - boards} == {
        key: facts(entry) for key, entry in entries("en").items()
    }


def test_everything_that_the_code_says_has_words():
    english = entries("en")
    tables = "|".join({key.partition(".")[0] for key in english})
    wanted = set(re.findall(rf"""["']((?:{tables})\.(?!json)\w+)["']""", SOURCE))
    wanted |= {f"refused.{reason}" for reason in re.findall(r'Refused\(\s*"(\w+)"', SOURCE)}
    wanted |= {f"goodbye.{reason}" for reason in re.findall(r'CallEnded\("(\w+)"', SOURCE)}
    wanted |= {f"proof.{proof}" for proof in Proof.__args__}
    assert len(wanted) > 150 and wanted - english.keys() == set()


@pytest.mark.parametrize("code", languages())
def test_a_message_fits_one_line_of_80_columns_or_two_of_40(code):
    samples = {"name": "x" * 12, "title": "x" * 12, "moves": "", "when": "tomorrow 12:00", "fields": "d2, d4"}
    for key, entry in entries(code).items():
        for form in forms(entry) if key.startswith(MESSAGES) and key not in ("flut.legend",) else ():
            text = re.sub(
                r"\{(\w+)\}",
                lambda fact: samples.get(fact[1], "d2-d4"[: 5 if fact[1] in ("jump", "example") else 3]),
                form,
            )
            assert len(wrapped(charsets.ASCII.spell(text), 37)) <= 2, key


@pytest.mark.parametrize(
    ("n", "words"), [(1, "1 ruch"), (3, "3 ruchy"), (5, "5 ruchów"), (12, "12 ruchów"), (22, "22 ruchy")]
)
def test_polish_plurals(n, words):
    assert words_in("pl")("common.moves", n=n) == words
