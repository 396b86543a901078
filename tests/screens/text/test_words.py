import re
import textwrap
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from engine.club.notices import NoticeKind
from engine.samotnik.solver import Proof
from engine.store.errors import StoreError
from screens.terminal import charsets
from screens.text import words
from screens.text.words import DATA, Words, languages, words_in, wrapped

ROOT = Path(__file__).parents[3]
SOURCE = "".join(
    path.read_text("utf-8") for top in ("engine", "screens", "door") for path in (ROOT / top).rglob("*.py")
)
MESSAGES = (
    "login",
    "warning",
    "notices",
    "goodbye",
    "list",
    "form",
    "flut",
    "ladder",
    "samotnik",
    "editor",
    "puzzle",
    "solved",
    "journey",
    "proof",
    "refused",
    "lesson",
    "review",
)
PARAGRAPHS = ("flut.legend", "puzzle.task")  # in those tables, but not for the message line


def entries(code):
    found = {}
    for file in (DATA / "languages" / code).glob("*.toml"):
        for table, texts in tomllib.loads(file.read_text("utf-8")).items():
            for key, entry in texts.items():
                assert f"{table}.{key}" not in found, f"{file.name} repeats {table}.{key}"
                found[f"{table}.{key}"] = entry
    return found


def forms(entry):
    return entry if isinstance(entry, list) else [entry]


def facts(entry):
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms(entry)}


@pytest.mark.parametrize("code", languages()[1:])
def test_each_language_says_everything_with_the_same_facts(code):
    assert {key: facts(entry) for key, entry in entries(code).items()} == {
        key: facts(entry) for key, entry in entries("en").items()
    }


def test_each_of_our_boards_has_its_title_in_english(store):
    titles = {key: entry for key, entry in entries("en").items() if key.startswith("boards.")}
    assert titles == {f"boards.{board.title}": board.title for board in store.boards.boards()[0]}


def test_everything_that_the_code_says_has_words():
    english = entries("en")
    tables = "|".join({key.partition(".")[0] for key in english})
    wanted = set(re.findall(rf"""["']((?:{tables})\.(?!json|toml)\w+)["']""", SOURCE))
    wanted |= {f"refused.{reason}" for reason in re.findall(r'Refused\(\s*"(\w+)"', SOURCE)}
    wanted |= {f"goodbye.{reason}" for reason in re.findall(r'CallEnded\("(\w+)"', SOURCE)}
    wanted |= {f"notices.{kind}" for kind in NoticeKind.__args__}
    for error in (StoreError, *StoreError.__subclasses__()):
        wanted |= {f"refused.{error.reason}", f"goodbye.{error.reason}"}
    wanted |= {f"proof.{proof}" for proof in Proof.__args__}
    assert len(wanted) > 150 and wanted - english.keys() == set()


@pytest.mark.parametrize("code", languages())
def test_a_message_fits_one_line_of_80_columns_or_two_of_40(code):
    samples = {"name": "x" * 12, "title": "x" * 12, "moves": "", "when": "tomorrow 12:00", "fields": "d2, d4"}
    for key, entry in entries(code).items():
        for form in forms(entry) if key.startswith(MESSAGES) and key not in PARAGRAPHS else ():
            text = re.sub(
                r"\{(\w+)\}",
                lambda fact: samples.get(fact[1], "d2-d4"[: 5 if fact[1] in ("jump", "example") else 3]),
                form,
            )
            assert len(wrapped(charsets.ASCII.spell(text), 37)) <= 2, key


@pytest.mark.parametrize(
    ("n", "text"), [(1, "1 ruch"), (3, "3 ruchy"), (5, "5 ruchów"), (12, "12 ruchów"), (22, "22 ruchy")]
)
def test_polish_plurals(n, text):
    assert words_in("pl")("common.moves", n=n) == text


@pytest.mark.parametrize("code", languages())
def test_every_entry_is_found_and_has_the_plural_forms_that_the_rule_picks(code):
    language = Words(code)
    picked = {language.plural_form(n) for n in range(200)}
    for key, entry in entries(code).items():
        assert language.has(key)
        assert isinstance(entry, str) or set(range(len(entry))) == picked, key


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("n > 1", "aabbbb"),  # French
        ("n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2", "cabccc"),  # Czech
        ("n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2", "cabcab"),
    ],
)
def test_a_language_brings_its_own_plural_rule(tmp_path, monkeypatch, rule, expected):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx/basics.toml").write_text(
        f'[ common ]  # any valid TOML\nplural_rule = "{rule}"\nmoves = ["a", "b", "c"]'
    )
    monkeypatch.setattr(words, "_LANGUAGES", tmp_path)
    assert "".join(Words("xx")("common.moves", n=n) for n in (0, 1, 2, 11, 21, 22)) == expected


@pytest.mark.parametrize("width", [12, 24, 37, 76])
def test_our_texts_wrap_as_the_standard_library_would(width):
    texts = [line for entry in entries("de").values() for form in forms(entry) for line in form.splitlines()]
    for text in texts:
        if text.strip() and max(map(len, text.split())) <= width:
            assert list(wrapped(text, width)) == textwrap.wrap(text, width, break_on_hyphens=False)


def test_a_word_that_is_longer_than_a_line_is_broken():
    assert wrapped("a Wasserstand b", 5) == ("a", "Wasse", "rstan", "d b")


def test_a_table_goes_on_in_any_file_of_the_folder(tmp_path, monkeypatch):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx/basics.toml").write_text('[keys]\nback = "Back"')
    (tmp_path / "xx/extra.toml").write_text('[keys]\nswim = "Swim"\nswim_typed = "Type to swim"')
    monkeypatch.setattr(words, "_LANGUAGES", tmp_path)
    language = Words("xx")
    assert language.has_typed_form("keys.swim") and not language.has_typed_form("keys.back")
    assert (language("keys.swim"), language("keys.back")) == ("Swim", "Back")
