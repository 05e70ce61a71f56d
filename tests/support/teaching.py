"""Using teach.html as an instructor does."""


def mark_in_page(page, hand_ins, gradebook, salt="", column=None, course=()):
    """The marked gradebook's bytes. Without `column`, the page's own choice stands."""
    for name, files in {"hand_ins": hand_ins, "course": course, "gradebook": gradebook}.items():
        page.locator(f"[name={name}]").set_input_files(files)
    page.get_by_label("Salt").fill(salt)
    page.locator("#mark:enabled").wait_for(timeout=120_000)
    if column:
        page.locator("[name=into]").select_option(label=column)
    page.get_by_role("button", name="Mark the class").click()
    page.locator("#results:visible, #refusal:visible").wait_for(timeout=120_000)
    refusal = page.locator("#refusal").text_content()
    assert not refusal, refusal
    return downloaded(page, "gradebook")


def downloaded(page, what):
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download the {what}").click()
    return download.value.path().read_bytes()
