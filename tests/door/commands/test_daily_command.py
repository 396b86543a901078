import json
from datetime import date

import pytest

from engine.flut.record import replay
from engine.samotnik.samfile import parse_sam
from engine.store.boards import published_daily
from engine.store.flut_puzzles import daily_puzzle
from tests.door.commands.in_process import complaint_of, output_of
from tests.support.processes import flutdoor


def test_samotnik_prints_a_line_a_day_and_needs_no_store(tmp_path):
    output = flutdoor("daily", "samotnik", "--date", "2028-02-28", "--days", 3, cwd=tmp_path).stdout
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line["date"] for line in lines] == ["2028-02-28", "2028-02-29", "2028-03-01"]
    for line in lines:
        assert list(line) == ["date", "start", "target"]
        rows = line["start"] + line["target"]
        assert [len(row) for row in rows] == [7] * 14
        puzzle = parse_sam("\n".join(rows).encode(), "output").puzzle
        assert puzzle == published_daily(date.fromisoformat(line["date"])).puzzle
    assert not list(tmp_path.iterdir())


def test_the_default_is_today():
    before = date.today()
    line = json.loads(output_of("daily", "samotnik"))
    assert before <= date.fromisoformat(line["date"]) <= date.today()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--date 2027-02-29", "not a date"),
        ("--date 2027-W01-1", "not a date"),
        ("--days 0", "not a number of days"),
        ("--days many", "not a number of days"),
        ("--date 9999-12-31 --days 2", "past the last date"),
    ],
)
def test_a_bad_date_or_count_is_refused(flags, cause):
    assert cause in complaint_of("daily", "samotnik", *flags.split())


def test_flut_prints_records_that_replay_to_the_days_puzzle(tmp_path):
    output = flutdoor("daily", "flut", "--date", "2028-02-28", "--days", 7, cwd=tmp_path).stdout
    lines = [json.loads(line) for line in output.splitlines()]
    assert len(lines) == 7
    for line in lines:
        assert list(line) == ["date", "record", "seat"]
        play = daily_puzzle(date.fromisoformat(line["date"])).play
        assert replay(json.dumps(line["record"]).encode(), "output") == play.position
        assert (line["seat"], line["record"]["rules"]) == (play.seat, 1)
    assert not list(tmp_path.iterdir())
