"""The player in Chromium. The eight dogs' expected values are the step pages' hand calculation."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.conftest import LAPTOP, PHONE, watched_page

CONTRAST = """(element) => {
    const luminance = (colour) => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map((value) => (value / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const style = getComputedStyle(element);
    const ink = element instanceof SVGElement ? style.fill : style.color;
    const behind = element.matches("button, select") ? style : getComputedStyle(document.body);
    const ratio = luminance(ink) / luminance(behind.backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture
def player(page, home):
    page.goto(home + "player.html")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def says(page, text):
    expect(page.locator("#sentence")).to_contain_text(text)


def click(page, name):
    page.locator("#player").get_by_role("button", name=name, exact=True).click()


def test_a_reset_shows_its_bars_and_then_the_second_choice_grows(page, home):
    page.goto(home + "player.html?stage=art&at=3")
    says(page, "Row 3 arrives. Its first choice is box 0")
    click(page, "Next")
    says(page, "Box 0 would grow to size 1.1, over the cap of 1: its match, 0.45,")
    expect(page.locator("#bars td")).to_have_text(
        ["0.8991", "0.4500", "reset", "0.5997", "0.6000", ""]
    )
    click(page, "Next")
    says(page, "It takes row 3, and grows to size 0.8.")
    # From (0.6, 0) to (1, 0.4), in a picture that is 100 wide with y downwards.
    expect(page.locator("#picture .box").nth(1)).to_have_attribute("d", "M60 60H100V100H60z")


def test_the_later_stages_give_the_hand_calculation(player):
    click(player, "Memberships")
    click(player, "Next")
    says(player, "Row 0 belongs most to centre 2, with membership 0.8925. It moves")
    click(player, "Seeds")
    says(player, "row 6 has the largest membership in cluster 0, 0.7647")
    click(player, "Swaps")
    says(player, "E = 0.32.")
    press(player, "End")
    says(player, "the run ends at E = 0.24.")
    expect(player.locator("#picture .medoid")).to_have_count(3)


def test_stepping_back_restores_every_picture(player):
    def walk(button):
        return player.evaluate(
            """(button) => Array.from({ length: step.max }, () => {
                document.getElementById(button).click();
                return picture.innerHTML + bars.innerHTML + sentence.textContent;
            })""",
            button,
        )

    forwards, backwards = walk("next"), walk("back")
    assert len(set(forwards)) == len(forwards) > 30
    assert forwards[:-1] == backwards[-2::-1]


def test_the_keyboard_reaches_and_works_every_control(player):
    press(player, "ArrowLeft", "ArrowRight", "ArrowRight", "End")  # End is still the page's
    says(player, "Row 1 arrives")
    player.locator("#player").focus()
    press(player, "PageDown")
    says(player, "Fuzzy ART ends with 3 boxes")

    press(player, "Tab", "Tab", "Tab", "ArrowRight")  # the vigilance, which keeps its own arrows
    expect(player.locator("#rho")).to_have_text("0.6")
    press(player, "Home")
    says(player, "Fuzzy ART ends with one box")

    for name in ["Fuzzy ART", "Memberships", "Seeds", "Swaps"]:
        press(player, "Tab", "Enter")
        expect(player.locator("#player [aria-pressed=true]")).to_have_text(name)
    press(player, "PageUp", "Tab", "Space")  # to the seeds, and Back
    says(player, "Row 7 belongs most")
    press(player, "Home", "Tab", "Enter")  # Next
    says(player, "row 0 starts box 0")
    press(player, "Tab", "Tab", "ArrowRight")  # the step slider moves by one, not two
    expect(player.locator("#position")).to_have_text(re.compile("^3 /"))


def test_changing_a_setting_keeps_the_place(player):
    click(player, "Memberships")
    player.get_by_role("combobox", name="Data").select_option("Iris petals")
    counts = []
    for tenths in range(10):
        player.get_by_role("slider", name="Vigilance").fill(str(tenths))
        says(player, "Fuzzy ART ends with")
        counts.append(player.locator("#picture .box").count())
    assert counts[0] == 1
    assert counts != sorted(counts)  # which the page invites the reader to discover

    player.get_by_role("combobox", name="Data").select_option("Eight dogs")
    player.get_by_role("slider", name="Vigilance").fill("5")
    player.get_by_role("combobox", name="Row order").select_option("Reversed")
    # Rows 7, 6, 5 and 0 now share the first box: from (0.1, 0.3) to (0.4, 1).
    expect(player.locator("#picture .box").first).to_have_attribute("d", "M10 0H40V70H10z")


def test_play_runs_until_it_is_paused_or_ends(page, home):
    page.clock.install()
    page.goto(home + "player.html")
    click(page, "Play")
    page.clock.run_for(10_000)
    click(page, "Pause")
    paused = page.locator("#step").input_value()
    page.clock.run_for(10_000)
    assert int(page.locator("#step").input_value()) == int(paused) > 2
    click(page, "Play")
    page.clock.run_for(500_000)
    says(page, "the run ends")
    expect(page.locator("#play")).to_have_text("Play")


def test_every_frame_of_every_table_and_vigilance_draws(player):
    faults, drawn = player.evaluate(
        """() => {
            const [faults, ui] = [[], (id) => document.getElementById(id)];
            let drawn = 0;
            for (const table of ui("table").options) {
                for (let rho = 0; rho <= ui("vigilance").max; rho++) {
                    table.selected = true;
                    ui("order").selectedIndex = rho % ui("order").length;
                    ui("vigilance").value = rho;
                    ui("vigilance").dispatchEvent(new Event("input"));
                    document.querySelector("[data-stage=art]").click();
                    for (let left = ui("step").max; left > 0; left--, drawn++) {
                        ui("next").click();
                        if (/NaN|undefined|null/.test(ui("player").innerHTML)) {
                            faults.push([table.text, rho, ui("step").value]);
                        }
                    }
                }
            }
            return [faults, drawn];
        }"""
    )
    assert faults == []
    assert drawn > 2000


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_picture_the_buttons_and_the_sentence_share_one_screen(player, viewport):
    player.set_viewport_size(viewport)
    player.get_by_role("combobox", name="Data").select_option("Three blobs")
    player.get_by_role("slider", name="Vigilance").fill("9")
    places = set()
    for stage in ["Fuzzy ART", "Memberships", "Seeds", "Swaps"]:
        click(player, stage)
        click(player, "Next")
        places.add(player.locator("#next").evaluate("(button) => button.offsetTop"))
        assert player.locator("#player").evaluate("(el) => el.scrollWidth <= el.clientWidth")
    assert len(places) == 1  # the button stays under the finger
    boxes = [player.locator(each).bounding_box() for each in ["#picture", "#next", "#sentence"]]
    height = max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes)
    assert height < viewport["height"] - 100
    for control in player.locator("#player :is(button, select, input)").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 36


@pytest.mark.parametrize(("scheme", "theme"), [("light", "default"), ("dark", "slate")])
def test_text_is_legible_in_both_themes(page, home, scheme, theme):
    page.emulate_media(color_scheme=scheme)
    page.goto(home + "player.html?stage=art&at=3")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", theme)
    for selector in ["#sentence", "#next", "#back", "#table", "#bars td", "#picture text"]:
        assert page.locator(selector).first.evaluate(CONTRAST) >= 4.5, selector


def test_a_link_to_no_frame_opens_at_the_start(page, home):
    page.goto(home + "player.html?stage=nothing&at=x")
    says(page, "The 8 rows are scaled")


def test_it_also_plays_straight_from_disk(browser, site):
    with watched_page(browser, site.as_uri()) as (page, faults):
        page.goto((site / "player.html").as_uri())
        click(page, "Next")
        says(page, "row 0 starts box 0")
    assert faults == []
