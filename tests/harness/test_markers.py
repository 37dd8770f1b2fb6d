import json
import subprocess
import sys

from tests.support import write_plugin


def test_paths_start_from_the_test_file(pytester, run_tests):
    write_plugin(pytester.path / "deep" / "dist", template="<p>found</p>")
    (pytester.path / "deep" / "s.yaml").write_text("description: beside")
    result = run_tests(
        """
@pytest.mark.fakegateway("s.yaml")
def test_it(fake_gateway):
    assert fake_gateway.scenario.description == "beside"
    assert fake_gateway.load_plugin("dist").text("p") == "found"
    assert fake_gateway.case is None
""",
        at="deep/test_inner",
    )
    result.assert_outcomes(passed=1)


def test_a_tests_marker_adds_to_its_modules(run_tests):
    result = run_tests("""
pytestmark = pytest.mark.fakegateway("plain-answer", used=1, balance_points=7)

@pytest.mark.fakegateway(used=2)
def test_it(fake_gateway):
    assert fake_gateway.toolzen.account.used == 2
    assert fake_gateway.pluginx.account.balance_points == 7
    assert fake_gateway.scenario.turns
""")
    result.assert_outcomes(passed=1)


def test_the_fixture_can_be_parametrized_with_scenarios(run_tests):
    result = run_tests("""
@pytest.mark.fakegateway(daily_limit=60)
@pytest.mark.parametrize(
    ("fake_gateway", "left"), [("quota-spent", 10), ({}, 60)], indirect=["fake_gateway"]
)
def test_it(fake_gateway, left):
    assert fake_gateway.toolzen.api().all_ai_models()[0].remaining == left
""")
    result.assert_outcomes(passed=2)


def test_a_failing_test_shows_its_transcript_and_keeps_its_own_error(run_tests):
    result = run_tests("""
@pytest.mark.fakegateway("plain-answer")
def test_it(fake_gateway):
    fake_gateway.toolzen.api().ai(HI).result()
    fake_gateway.toolzen.api().ai(HI)
    assert 1 == 2
""")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        [
            "E * assert 1 == 2",
            "*- fakegateway transcript -*",
            "request 1: toolzen:plugin -> zen-chat",
            "  user        Hi",
            "  model       Hello from the fake gateway.",
        ]
    )


def test_a_swallowed_mistake_fails_that_test_only(run_tests):
    result = run_tests("""
def test_undriven(fake_gateway):
    fake_gateway.toolzen.api().ai(HI)

def test_next(fake_gateway):
    assert fake_gateway.transcript.requests == []
""")
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["E *MistakeError: An ai() call was never driven*"])


def test_an_error_while_the_plugin_exits_is_reported(pytester, run_tests):
    write_plugin(pytester.path / "dist", "api.onPluginOut(() => null.x)")
    result = run_tests("def test_it(fake_gateway): fake_gateway.load_plugin('dist')")
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*Uncaught in the plugin: TypeError*"])


def test_a_bad_marker_is_one_clear_error(pytester, run_tests):
    pytester.makefile(".yaml", s="turns:\n  - contnt: A")
    result = run_tests("""
@pytest.mark.fakegateway("s.yaml")
@pytest.mark.fakegateway_faults
def test_file(fake_gateway): ...

@pytest.mark.fakegateway(loged_in=False)
def test_key(fake_gateway): ...

def test_fine(fake_gateway): ...
""")
    result.assert_outcomes(errors=2, passed=1)
    result.stdout.fnmatch_lines(
        [
            "*s.yaml:2: turns[[]0].contnt: unknown key. Did you mean 'content'?",
            "There is no account key 'loged_in'. Did you mean 'logged_in'?",
        ]
    )
    result.stdout.no_fnmatch_line("*Traceback*")


def test_the_plugin_imports_nothing_until_it_is_used():
    script = (
        "import json, sys, pytest; before = set(sys.modules); import fakegateway.pytest_plugin;"
        "print(json.dumps(sorted(set(sys.modules) - before)))"
    )
    imported = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert imported == ["fakegateway", "fakegateway.pytest_plugin"]
