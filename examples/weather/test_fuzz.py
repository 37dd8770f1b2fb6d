from fakegateway.fuzz import check_plugin


def is_a_plausible_forecast(arguments, forecast):
    assert forecast["unit"] in ("celsius", "fahrenheit")
    assert -90 < forecast["temperature"] < 140


def test_no_arguments_trip_the_handler():
    check_plugin("dist", invariant=is_a_plausible_forecast)
