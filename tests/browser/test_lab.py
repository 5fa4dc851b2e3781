from playwright.sync_api import expect


def test_lab_opens_on_the_first_lesson_and_its_checks_pass(lab):
    lab.page.goto(f"{lab.server.url}/?token={lab.server.token}")
    lab.wait_for("00-start-here.ipynb")
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".jp-OutputArea").get_by_text("Everything works.")).to_be_visible()
    lab.page.locator(".widget-slider").get_by_role("slider").press("End")
    expect(lab.page.locator(".widget-hprogress .progress > div")).to_have_attribute(
        "style", "position: absolute; bottom: 0px; left: 0px; width: 100%; height: 100%;"
    )


def test_a_notebook_saved_with_its_app_running_reopens_without_a_widget_error(lab):
    lab.start_app("02-markov.ipynb")
    lab.command("docmanager:save")
    lab.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open("02-markov.ipynb")
    expect(lab.page.get_by_text("Run this cell to bring back its controls.")).to_be_visible()
