from playwright.sync_api import expect

SHEET = b"1,Iris,Paul,2026-03-14\n2,Iris,Paul,2026-03-14\n3,Paul,Iris,2026-03-21\n"


def test_the_readings_follow_the_columns_and_back_changes_the_choice(page):
    page.goto("/en/scorebook/import")
    page.set_input_files("#file", {"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET})
    page.click(".primary")
    for column, role in (("B", "Who won"), ("C", "Who lost")):
        page.get_by_label(f"column {column}").select_option(label=role)
        expect(page.locator("#sheet")).not_to_have_attribute("aria-busy", "true")
    page.click("[value=rounds]")
    expect(page.locator(".outcome")).to_contain_text("0–0")
    page.go_back()
    expect(page.locator("[value=wins]")).to_contain_text("2–1")
    page.click("[value=wins]")
    page.click("[name=confirm]")
    expect(page.locator("main")).to_contain_text("3 matches added.")
