import json
import re

from playwright.sync_api import expect

from tests.harness import Server


def fall_value(it):
    gamma, c, p = it.given(r"\gamma"), it.given("c"), it.given("p")
    steps = int(re.search(r"after (\d) steps", it.page.locator(".statement").inner_text())[1])
    return f"-{c}(1-{gamma}^{steps})/(1-{gamma})", f"{gamma}^{steps}*{p}"


def test_the_whole_way_and_back_after_a_crash(study, tmp_path):
    with Server(data_dir=tmp_path) as server:
        it = study("", url=server.url, may_lose_connection=True)
        page = it.page
        it.go("Learn")
        it.go("Penalising failure")
        page.get_by_label("It stays at S.").check()
        it.button("Commit and reveal").first.click()
        expect(page.get_by_text("From S the agent falls")).to_be_visible()
        page.get_by_role("slider", name="Penalty").press("End")
        expect(page.get_by_text("Safe: no cell is flagged.")).to_be_visible()

        it.go("Put a price on a fall")
        costs, penalty = fall_value(it)
        it.answer(f"-{penalty}")
        expect(it.marks).to_contain_text("The steps on the way down cost something too")
        it.button("Hint").click()
        expect(page.get_by_text("Hint 1 of 2")).to_be_visible()
        it.answer(f"{costs} - {penalty}")
        expect(it.result).to_contain_text(re.compile(r"Solved\s+Attempt 2 is saved, with 100%"))
        solution = page.locator(".solution").inner_text()

        it.go("Cards")
        for left, key in [(120, "4"), (119, "1")]:
            page.keyboard.press("Space")
            page.keyboard.press(key)
            expect(page.locator(".tally")).to_contain_text(f"{left} new")

        page.goto(f"{server.url}practise/shelf")
        it.boxes.first.fill("-1,5")
        it.boxes.last.fill("7")

    it.button("Submit").click()
    expect(page.get_by_text("Not saved")).to_be_visible()
    with Server(data_dir=tmp_path, port=server.port):
        page.reload()
        expect(it.boxes.first).to_have_value("-1,5")
        it.button("Submit").click()
        expect(it.result).to_contain_text("Attempt 1 is saved")

        it = study("progress", url=server.url)
        page = it.page
        expect(page.get_by_role("listitem").filter(has_text="Cards begun")).to_contain_text("2 of 121")
        it.go("Put a price on a fall")
        expect(it.boxes).to_have_value(f"{costs} - {penalty}")
        expect(page.locator(".solution")).to_have_text(solution, use_inner_text=True)
        it.go("History")
        expect(page.get_by_role("main")).to_contain_text(
            re.compile("attempt, 25%.*a hint.*attempt, 100%", re.S)
        )
        page.goto(f"{server.url}learn/penalty")
        expect(page.get_by_label("It stays at S.")).to_be_checked()
        expect(page.get_by_text("A fall ends the bill")).to_be_visible()


def test_unreadable_and_repeated_answers_cost_nothing(study):
    it = study("practise/change-the-reward")
    it.boxes.first.fill("1,5e3")
    expect(it.page.get_by_text("Read as 1500")).to_be_visible()
    it.answer("1,5e3", "<b>1,234")
    expect(it.page.locator(".fault:visible")).to_contain_text("'<' cannot be read")
    expect(it.boxes.last).to_be_focused()
    it.boxes.last.fill("900")
    it.button("Submit").dblclick()
    expect(it.result).to_contain_text("Attempt 1 is saved")
    it.answer("1500", "9e2")
    expect(it.result).to_contain_text("not counted again")


def test_the_solution_links_to_its_case_and_another_has_new_numbers(study):
    it = study("practise/break-even")
    statement, gamma = it.page.locator(".statement").inner_html(), it.given(r"\gamma")
    it.give_up()
    p_min = float(it.page.locator(".model b").last.inner_text())
    it.go("Open this case in the explorer")
    expect(it.page.get_by_label("Exact discount")).to_have_value(f"{gamma:g}")
    expect(it.page.get_by_role("status")).to_contain_text("ties for best")
    assert abs(float(it.page.get_by_label("Exact penalty").input_value()) / p_min - 1) < 1e-3
    it.page.go_back()
    it.button("Try another").click()
    expect(it.boxes.first).to_be_enabled()
    assert it.page.locator(".statement").inner_html() != statement


def test_painting_by_pointer_and_by_key_and_the_difference(study):
    it = study("learn/kernel")
    it.cell(3, 2, 1).drag_to(it.cell(3, 6, 1))
    it.cell(3, 6, 1).click()
    it.cell(4, 4, 1).click()
    it.cell(0, 0, 1).press("Space")
    expect(it.page.get_by_text("5 painted")).to_be_visible()
    it.page.reload()
    expect(it.page.get_by_text("5 painted")).to_be_visible()
    it.button("Commit and reveal").click()
    for cell, words in {(3, 2): "in the answer", (3, 6): "missed", (0, 0): "painted in excess"}.items():
        expect(it.cell(*cell, 1)).to_have_accessible_name(re.compile(words))
    it.page.get_by_role("slider", name="Round").press("ArrowRight")
    expect(it.page.get_by_text("Round 1 removes 5 cells")).to_be_visible()
    expect(it.cell(2, 4, 2)).not_to_have_accessible_name(re.compile("doomed"))
    it.button("Ask me again").click()
    expect(it.page.get_by_text("0 painted")).to_be_visible()


def test_a_proof_and_a_self_assessment(study):
    it = study("practise/prove-theorem-1")
    page = it.page

    def line(words):
        return page.locator("step-order li").filter(has_text=words)

    for words in [
        "some action",
        "can only lower",
        "earns at least",
        "best safe plan",
        "By (Zb)",
        "earns at most",
    ]:
        line(words).get_by_role("button", name="Add").click()
    page.locator("textarea").fill("<img src=x> A tie.")
    gap = (
        it.given("R_{Q_V}")
        - it.given("R_{Q_U}")
        + it.given(r"\gamma") * (it.given(r"\inf V") - it.given(r"\sup V_p"))
    )
    it.answer(gap)
    expect(it.marks.first).to_contain_text("Line 2 does not belong")
    line("can only lower").get_by_role("button", name="Remove").click()
    line("best safe plan").get_by_role("button", name="Move up").press("Enter")
    line("earns at most").drag_to(line("some action"), target_position={"x": 50, "y": 3})
    it.button("Submit").click()
    expect(it.result).to_contain_text("with 100%")
    page.get_by_label("could tie with it").check()
    expect(page.get_by_text("Self-assessed and saved: 1 of 3")).to_be_visible()
    it.go("History")
    expect(page.get_by_text("<img src=x> A tie.")).to_have_count(2)


def test_a_design_follows_its_slider(study):
    it = study("practise/between-the-thresholds")
    it.page.get_by_role("checkbox", name="every optimal policy").check()
    it.boxes.fill("1")
    it.page.get_by_label("Exact penalty").fill("900")
    it.page.get_by_label("Exact penalty").press("Enter")
    expect(it.page.get_by_text("Safe: no cell is flagged.")).to_be_visible()
    it.page.get_by_label("Exact penalty").fill("0,5")
    it.button("Submit").click()
    expect(it.result).to_contain_text("Attempt 1 is saved")
    expect(it.marks.nth(1)).to_contain_text("a cell is flagged")
    slider = it.page.get_by_role("slider", name="Penalty")
    slider.press("End")
    expect(it.page.get_by_text("Safe: no cell is flagged.")).to_be_visible()
    it.page.reload()
    expect(it.page.get_by_text("Safe: no cell is flagged.")).to_be_visible()
    it.button("Submit").click()
    expect(it.marks.nth(1)).to_contain_text("Go lower")


def test_an_untouched_variant_is_left_at_once_and_unsent_words_are_kept(study):
    it = study("practise/break-the-guarantee")
    with it.page.expect_response(lambda response: "practise" in response.url):
        it.button("Try another").click()
    it.page.reload()
    it.page.locator("textarea").fill("My own words.")
    it.give_up()
    expect(study("practise/break-the-guarantee").page.locator("textarea")).to_have_value("My own words.")


def test_terms_proofs_and_the_stepper(study):
    it = study("learn/threshold")
    page = it.page
    it.button("zeroth-order condition").press("Enter")
    expect(page.locator("#term-zb .katex").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("#term-zb")).to_be_hidden()
    page.locator(".proof summary").first.click()
    expect(page.locator(".proof .katex").first).to_be_visible()
    it.go("The walkthrough")
    it.button("Next step").click()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Step 6 of 6")).to_be_visible()
    expect(page.locator(".step-body:visible")).to_contain_text("13.7")


def test_cards_by_keys_with_undo(study):
    it = study("cards?lesson=decision")
    page, front = it.page, it.page.locator(".front")
    first = front.inner_text()
    page.keyboard.press("3")
    page.keyboard.press("Space")
    expect(page.locator("[data-rating]")).to_have_text(
        ["Again 1 min", "Hard 6 min", "Good 10 min", "Easy 8 d"]
    )
    page.keyboard.press("3")
    expect(page.locator(".tally")).to_contain_text("5 new")
    page.keyboard.press("u")
    expect(front).to_have_text(first)
    expect(page.locator(".tally")).to_contain_text("6 new")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export to Anki").click()
    assert saved.value.suggested_filename == "safe-rl.apkg"


def test_export_and_import(study, tmp_path):
    it = study("progress")
    page = it.page
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export progress").click()
    progress = json.loads(saved.value.path().read_bytes())
    progress["reviews"].append({"card": "zb-fails", "at": "2020-01-01T00:00:00Z", "rating": 3})
    for content, outcome in [
        ("{", "not a progress file"),
        (json.dumps(progress), "0 attempts and 1 card review"),
    ]:
        (tmp_path / "progress.json").write_text(content)
        page.locator("input[type=file]").set_input_files(tmp_path / "progress.json")
        expect(page.locator("progress-import")).to_contain_text(outcome)
    expect(page.get_by_role("heading", name="Review 1 card")).to_be_visible()
    expect(page.get_by_role("link", name="Cards 1 due")).to_be_visible()
