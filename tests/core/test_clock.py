from datetime import UTC, datetime, timedelta, timezone

import pytest
from freezegun import freeze_time

from fakegateway import Gateway

START = datetime(2026, 1, 15, 4, tzinfo=UTC)


def test_the_clock_stands_still_until_moved():
    clock = Gateway().clock
    assert clock.now() == clock.now() == START
    clock.advance(timedelta(microseconds=1))
    assert clock.now() == START + timedelta(microseconds=1)
    clock.move_to(datetime(2020, 1, 1, 8, tzinfo=timezone(timedelta(hours=8))))
    assert clock.now() == datetime(2020, 1, 1, tzinfo=UTC)


def test_a_scenario_sets_the_start():
    gateway = Gateway({"now": "2026-03-01T09:00:00+08:00"})
    assert gateway.clock.now() == datetime(2026, 3, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize("tz_offset", [0, 8])
def test_it_follows_a_freeze_and_moves_it(tz_offset):
    clock = Gateway().clock
    with freeze_time("2030-05-01", tz_offset=tz_offset) as frozen:
        frozen.tick(60)
        assert clock.now() == datetime(2030, 5, 1, 0, 1, tzinfo=UTC)
        clock.advance(timedelta(hours=1))
        assert frozen() == datetime(2030, 5, 1, 1, 1)
    assert clock.now() == START


def test_ambiguous_moves_are_refused():
    clock = Gateway().clock
    with pytest.raises(ValueError, match="time zone"):
        clock.move_to(datetime(2026, 1, 1))
    with pytest.raises(ValueError, match="move_to"):
        clock.advance(timedelta(seconds=-1))
    with pytest.raises(ValueError, match="timedelta"):
        clock.advance(5)
