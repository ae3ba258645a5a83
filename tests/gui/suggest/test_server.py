import pytest
from keyring.errors import NoKeyringError
from PySide6.QtCore import Qt

from playwright_ai.english.grammar import is_word
from playwright_ai.gui.suggest.server_dialog import ServerChoice
from playwright_ai.server.address import Address
from tests.gui.gestures import trigger, type_keys
from tests.server.mock_server import WAIT, ending, whole, words

SLOWLY = [*words("1. (flat)\n2. (too quickly)\n"), WAIT, *words("3. (a)\n4. (dry)\n5. (cold)\n6. (lost)"), *ending()]


@pytest.fixture(autouse=True)
def lexicon():
    """The checks read it at first use, which takes longer than a test waits."""
    is_word("ferry")


@pytest.fixture
def served(feature, server, go_to):
    server.answers = ["(flat)"]
    feature.settings.server.choose(ServerChoice(server.url, "writer", in_use=True))
    go_to("You knew")
    return feature.settings.server


@pytest.fixture
def remote(monkeypatch):
    """Has the server on loopback count as another computer."""
    monkeypatch.setattr(Address, "is_local", False)


def fill_in(qtbot, window, address, key=""):
    trigger(window, "Model server")
    dialog = window.features.suggest.settings.server.dialog
    dialog.address.setText(address)
    dialog.key.setText(key)
    type_keys(dialog.address, "{Return}")
    qtbot.waitUntil(lambda: "Asking" not in dialog.status.text())
    return dialog


def test_choosing_a_server_and_going_back(qtbot, window, open_window, feature, server, vault, home, models):
    server.models, server.key = ["poet", "R&D"], "hush-hush"
    dialog = fill_in(qtbot, window, server.url, "wrong")
    assert "wants a key" in dialog.status.text() and not dialog.use_button.isEnabled()
    dialog.reject()

    dialog = fill_in(qtbot, window, server.url, "hush-hush")
    dialog.models.setCurrentText("R&D")
    with qtbot.waitSignal(dialog.accepted):
        type_keys(dialog.address, "{Return}")
    assert feature.settings.in_use.text() == "Server on this computer: R&&D" and not server.chats
    assert "PPLM and CHAE" in feature.settings.in_use.toolTip() and list(vault.values()) == ["hush-hush"]
    window.close()
    assert not any(b"hush-hush" in file.read_bytes() for file in home.rglob("*") if file.is_file())

    window = open_window()
    feature = window.features.suggest
    feature.service.worker = models
    feature.suggest_direction()
    qtbot.waitUntil(lambda: bool(feature.offer.suggestions))
    assert server.chats[0]["model"] == "R&D" and not models.requests
    feature.offer.close()
    trigger(window, "Model server")
    feature.settings.server.dialog.built_in_button.click()
    feature.suggest_direction()
    qtbot.waitUntil(lambda: bool(feature.offer.suggestions))
    assert feature.offer.suggestions[0].text == "Text 1." and feature.settings.in_use.text() == "Small model"


def test_without_a_keyring_the_key_lasts_until_quitting(qtbot, window, feature, server, shown, monkeypatch):
    def fail(*arguments):
        raise NoKeyringError

    monkeypatch.setattr("keyring.set_password", fail)
    server.key = "hush-hush"
    dialog = fill_in(qtbot, window, server.url, "hush-hush")
    with qtbot.waitSignal(dialog.accepted):
        dialog.use_button.click()
    assert "until you quit" in window.statusBar().currentMessage()
    feature.suggest_direction()
    assert shown("She waits.")


def test_choices_show_as_they_arrive_and_the_chosen_one_stays_chosen(window, feature, server, served, shown):
    server.answers = [SLOWLY]
    feature.suggest_cue()
    assert shown("too quickly") == ["(flat)", "(too quickly)"] and feature.offer.popup.status.text() == "Writing…"
    type_keys(window.editor, "{Down}")
    server.release()
    assert shown("lost") == ["(flat)", "(too quickly)", "(dry)", "(cold)", "(lost)"]
    type_keys(window.editor, "{Return}")
    assert "(too quickly)\nYou knew" in window.editor.script.text


@pytest.mark.parametrize(("key", "written"), [("{Esc}", False), ("{Return}", True)])
def test_closing_the_popup_hangs_up(window, feature, server, served, shown, key, written):
    server.answers = [SLOWLY, "(dry)"]
    feature.suggest_cue()
    shown("too quickly")
    type_keys(window.editor, key)
    assert server.hung_up.wait(30) and ("(flat)" in window.editor.script.text) == written
    feature.suggest_cue()
    assert shown("dry") == ["(dry)"]


def test_a_rework_and_a_synopsis_show_as_they_arrive_too(qtbot, window, feature, server, served, shown):
    server.answers = [[*words("1. So you knew.\n"), WAIT], [*words("1. Oda accuses Bram.\n"), WAIT, *ending()]]
    trigger(window, "Another way")
    assert shown("So you knew.")
    trigger(window, "Suggest a synopsis")
    review = feature.synopses.review
    qtbot.waitUntil(lambda: review.card.choices.count() == 1)
    server.release()
    qtbot.waitUntil(lambda: review.card.text.text() == "Oda accuses Bram.")


def test_quitting_does_not_wait_for_the_server(window, feature, server, served):
    server.answers = [[WAIT]]
    feature.suggest_cue()
    assert server.waiting.wait(30)
    window.close()
    assert server.hung_up.wait(30)


def test_the_built_in_models_are_left_alone(qtbot, window, feature, server, served, models, shown, go_to):
    window.session.set_preference("drafter", "chae")
    window.session.set_setting("cue_model", "/nowhere")
    server.answers = [whole(500, {"error": "<b>out of memory</b>"}), "Bram sits."]
    go_to("Oda locks")
    feature.warm_up.now()
    feature.suggest_sentence()
    window.editor.sweeps.finish()
    popup = feature.offer.popup
    qtbot.waitUntil(lambda: "out of memory" in popup.problem.text())
    assert popup.problem.textFormat() is Qt.TextFormat.PlainText and not popup.controls.strength.isEnabled()
    popup.other_button.click()
    assert shown("Bram sits.") and not models.requests


def test_each_script_is_asked_about_before_it_leaves(qtbot, remote, window, feature, server, served, shown):
    def question():
        feature.suggest_direction()
        qtbot.waitUntil(lambda: served.question is not None)
        return served.question

    server.answers = ["She waits."]
    assert feature.settings.in_use.text() == f"Sends to {server.host} (unencrypted): writer"
    type_keys(question(), "{Return}")
    qtbot.waitUntil(lambda: "Nothing was sent" in feature.offer.popup.problem.text())
    assert not server.requests

    next(each for each in question().buttons() if each.text() == "Send").click()
    assert shown("She waits.") and served.consent.isChecked()
    first = window.session.script_id
    window.session.new_script("Rain falls.\n")
    box = question()
    window.session.open(first)
    assert served.question is None and not box.isVisible() and "Rain" not in "".join(server.prompts)

    feature.suggest_direction()
    assert shown("She waits.")
    served.consent.trigger()
    assert question()
