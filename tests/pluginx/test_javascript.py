"""P1, and what else only a script can show."""

import pytest

from fakegateway import MistakeError
from tests.pluginx.callers import PICTURE, ask

HINT = "LFModel exists only in a script that has the line: // @require model"


@pytest.fixture(params=["node", "chromium"])
def run(request, fake_gateway, tmp_path):
    """Runs a script until it logs a line, and gives what it logged."""
    page = request.getfixturevalue("next_tab")() if request.param == "chromium" else None

    def run(source):
        path = tmp_path / "script.js"
        path.write_text(source)
        if page is None:
            fake_gateway.load_plugin(path)
        else:
            # The page reports a line to the gateway before it passes it on to the console.
            with page.expect_console_message():
                page.goto(fake_gateway.serve_plugin(path))
        return fake_gateway.transcript.notes("console")

    return run


def test_p1_the_require_line_gives_lfmodel_and_await_works_at_the_top(run, transcript):
    source = "// @require model\nconsole.log((await LFModel.getBalance()).balance_points);"

    assert run(source) == ["1000"]
    assert transcript.warnings == []


@pytest.mark.parametrize("header", ["", "// @require storage", "// @require models"])
def test_p1_without_the_line_there_is_no_lfmodel(run, transcript, header):
    source = f"{header}\ntry {{ LFModel.chat(); }} catch (error) {{ console.log(error.name); }}"

    assert run(source) == ["ReferenceError"]
    assert transcript.warnings == [HINT]


@pytest.mark.parametrize("name", ["LFModel", "window.LFModel"])
def test_p1_an_uncaught_use_fails_the_test_with_a_hint(fake_gateway, tmp_path, name):
    (tmp_path / "script.js").write_text(f"await {name}.getBalance();")
    fake_gateway.load_plugin(tmp_path / "script.js")

    with pytest.raises(MistakeError, match=r"script\.js:1") as raised:
        fake_gateway.verify()
    assert str(raised.value).endswith(HINT)


@pytest.mark.fakegateway("empty-wallet")
def test_an_uncaught_lfmodel_error_shows_its_code(fake_gateway, tmp_path):
    (tmp_path / "script.js").write_text(f"// @require model\nawait LFModel.image({PICTURE});")
    fake_gateway.load_plugin(tmp_path / "script.js")

    with pytest.raises(MistakeError, match="errorCode: 'INSUFFICIENT_BALANCE', status: 402"):
        fake_gateway.verify()


def test_other_errors_get_no_hint(fake_gateway, tmp_path):
    (tmp_path / "script.js").write_text("// @require model\nLFModel.talk();")
    fake_gateway.load_plugin(tmp_path / "script.js")

    with pytest.raises(MistakeError, match=r"LFModel\.talk is not a function") as raised:
        fake_gateway.verify()
    assert HINT not in str(raised.value)


def test_p22_window_open_is_recorded(run, transcript):
    run('// @require model\nwindow.open(await LFModel.getPlansUrl(), "_blank"); console.log(1);')

    assert transcript.notes("open") == ["https://pluginx.invalid/plans"]


def test_a_payload_with_no_json_form_is_an_lfmodel_error(run):
    [line] = run("""// @require model
        const payload = {};
        payload.self = payload;
        await LFModel.chat(payload).catch((e) => console.log(e.name, e.message));""")

    assert line.startswith("LFModelError 'payload' cannot be sent as JSON")


@pytest.mark.fakegateway("held-stream")
def test_a_held_stream_goes_on_after_release(fake_gateway, script):
    plugin = fake_gateway.load_plugin(script)
    plugin.evaluate(f"""async () => {{
        for await (const {{data}} of LFModel.chatStream({ask()})) {{
          document.body.append(data?.choices[0].delta.content ?? "");
        }}
    }}""")

    assert plugin.text("body") == "Once upon"
    fake_gateway.release()
    assert plugin.text("body") == "Once upon a time."


@pytest.mark.fakegateway("held-stream")
def test_p14_a_throw_inside_the_loop_aborts_too(run, transcript):
    run("""// @require model
        const payload = {model: "chat-standard", messages: [{role: "user", content: "Hi"}]};
        try {
          for await (const item of LFModel.chatStream(payload)) throw new Error("Enough.");
        } catch (error) { console.log(error.message); }""")

    assert transcript.requests[0].aborted
