"""What the course's pages say about a student's own work is true."""

import re

import pytest
from playwright.sync_api import expect


def test_revealing_without_guessing_marks_no_option_as_chosen(study):
    student = study("learn/slip")
    prediction = student.page.locator("guess-form:has([type=radio])").first
    prediction.get_by_role("radio").first.check()
    prediction.get_by_role("button", name="Reveal without guessing").click()
    expect(prediction.get_by_role("button", name="Ask me again")).to_be_visible()
    expect(prediction.locator(":checked")).to_have_count(0)
    prediction.get_by_role("button", name="Ask me again").click()
    expect(prediction.get_by_role("button", name="Commit and reveal")).to_be_visible()


def test_the_history_shows_the_board_as_it_was_asked(study):
    student = study("practise/spot-the-flags")
    list_texts = "(cells) => cells.map((cell) => cell.ariaLabel)"
    expect(student.cell(0, 0)).to_be_visible()
    asked = student.page.locator("live-board").first.get_by_role("gridcell").evaluate_all(list_texts)
    assert any(re.search(r"\d\.\d", text) for text in asked)
    student.give_up()
    student.go("History")
    expect(student.cell(0, 0)).to_be_visible()
    assert student.page.locator("live-board").first.get_by_role("gridcell").evaluate_all(list_texts) == asked


@pytest.mark.parametrize("text", ["5000", "−3", ""])
def test_a_design_question_states_one_range(study, text):
    student = study("practise/between-the-thresholds")
    part = student.page.locator("fieldset:has(live-board [name])").first
    part.locator("live-board [name]").first.fill(text)
    student.page.keyboard.press("Enter")
    expect(part.locator(".fault:visible")).to_contain_text("Penalty must be a number from 0 to 1000")
    on_the_board = part.locator(".fault:visible").inner_text()
    student.button("Submit").click()
    expect(student.page.get_by_text("Nothing was marked")).to_be_visible()
    expect(part.locator(".fault:visible")).to_have_text(on_the_board)


def test_undo_is_disabled_in_a_deck_without_reviews(study):
    student = study("cards?lesson=kernel")
    student.button("Show the answer").click()
    student.page.keyboard.press("3")
    expect(student.button("Undo")).to_be_enabled()
    other_deck = study("cards?lesson=slip")
    expect(other_deck.button("Undo")).to_be_disabled()
    student.button("Undo").click()
    expect(student.button("Undo")).to_be_disabled()
