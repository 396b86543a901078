import json
import tomllib
from pathlib import Path

import msgspec
import pytest

from door.arguments import TERMINALS
from door.config import Config, TerminalPorts, load_config
from engine.errors import BadInput
from screens.terminal.kinds import KINDS
from tests.support.systems import not_on_windows

ROOT = Path(__file__).parents[2]


def written(path, text):
    path.write_text(text)
    return path


def test_every_terminal_can_be_named_in_a_flag_and_given_a_port():
    assert TERMINALS == TerminalPorts.__struct_fields__ == tuple(KINDS)


def test_config_toml_has_every_key_with_its_default():
    defaults = json.loads(msgspec.json.encode(Config()))
    assert tomllib.loads((ROOT / "config.toml").read_text()) == defaults


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("[telnet]\nprot = 23", r"unknown key 'prot' in \[telnet\]; did you mean port\?"),
        ("idle_minutes = 5", r"move it under \[limits\]"),
        ("[art]\ndata = 'x'", "move it above the first"),
        ("[limit]\nconnections = 5", "did you mean limits"),
        (
            "[telnet]\nport = '23'",
            "telnet.port: expected a whole number, got text in quotes; the default is port = 2323",
        ),
        ("[telnet]\nport = 70000", "telnet.port: .*<= 65535"),
        ("editor = 'yes'", "expected true or false"),
        ("language = 'fr'", "use one of en, de, pl"),
        ("timezone = 'Mars/Olympus'", "Europe/Warsaw"),
        ("language = de", "line 1.*put text in quotes"),
        ("[telnet]\ntls_port = 992", "tls_certificate"),
        ("[telnet.terminal_ports]\npetscii = 2323", "given twice"),
        ("[rlogin]\nport = 513", "add a host"),
        ("[rlogin]\nhosts = [{tag = 'net', secret = 'long enough secret'}]", "not net or bbs"),
        ("[rlogin]\nhosts = [{tag = 'north', secret = 'short'}]", "12 characters"),
        ("[rlogin]\nhosts = [{tag = 'north'}]", "each entry needs a secret"),
        ("[limits]\nexempt_addresses = ['localhost']", "192.0.2.7"),
        ("[limits]\nexempt_addresses = [1]", r"exempt_addresses\[0\]: expected text in quotes, got a whole"),
        ("[limits]\nidle_minutes = nan", "expected a number > 0 and <= 1000000; the default is"),
        ("[limits]\nconnections = 1.5", "expected a whole number, got a number"),
        ("telnet = 23", r"telnet: expected a \[section\], got a whole number$"),
        ("timezone = 2026-01-01", "got a date or time"),
        ('[telnet]\nhost = "127.0.0.1\\u0000x"', "telnet.host: .* is not like"),
        ("port = 23", r"move it under \[telnet\]"),
        ("[[rlogin.hosts]]\nport = 23", "use one of tag, secret"),
        ("[rlogin]\nport = 2323", "given twice"),
        ('data = "D:\\bbs\\flut"', "data: .* control character; write a path's"),
        ('[telnet]\ntls_key = "a\\u0000"', "telnet.tls_key: .* control character"),
        pytest.param(
            "[art]\ntitle = '~no such user/x'",
            "art.title: there is no home folder",
            marks=not_on_windows("there any user's home is taken to lie beside ours"),
        ),
        pytest.param("editor = " + "9" * 5000, "not valid TOML", id="endless digits"),
    ],
)
def test_a_mistake_in_the_config_is_named_with_its_fix(tmp_path, text, fix):
    with pytest.raises(BadInput, match=f"config.toml: .*{fix}"):
        load_config(written(tmp_path / "config.toml", text))


def test_a_system_without_time_zones_is_told_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr("zoneinfo.available_timezones", set)
    with pytest.raises(BadInput, match="no time zone data; run apt install tzdata"):
        load_config(written(tmp_path / "config.toml", "timezone = 'Mars/Olympus'"))


def test_a_config_reads_as_notepad_saves_it_and_its_paths_start_from_it(tmp_path):
    (tmp_path / "config.toml").write_bytes('# Kübel\r\ndata = "store"\r\n'.encode("utf-8-sig"))
    assert load_config(tmp_path / "config.toml").data == str(tmp_path / "store")
    assert load_config(tmp_path / "config.toml", tmp_path / "other").data == str(tmp_path / "other")
