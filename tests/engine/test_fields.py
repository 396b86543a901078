import pytest

from engine.fields import Field


@pytest.mark.parametrize(("name", "x", "y"), [("a1", 0, 0), ("c4", 2, 3), ("p16", 15, 15), ("z99", 25, 98)])
def test_a_name_is_column_letter_and_row_number(name, x, y):
    assert str(Field(x, y)) == name
    assert Field.parse(name) == Field.parse(f" {name.upper()}\n") == Field(x, y)


@pytest.mark.parametrize(
    "name", ["", "c", "4", "4c", "c0", "c04", "c100", "cc4", "c 4", "c4x", "ć4", "c²", "c٤"]
)
def test_anything_else_is_refused_by_name(name):
    with pytest.raises(ValueError, match=f"'{name}' is not a field"):
        Field.parse(name)
