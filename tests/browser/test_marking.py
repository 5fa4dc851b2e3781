"""A class goes from its zip through marking, a regrade and a latecomer to a filled sheet."""

import zipfile

import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cs42lib.cli import main
from cs42lib.common.paths import write_missing
from tests.browser.driver import Server, press
from tests.course.answers import answer
from tests.grading.classes import rows
from tests.grading.download.test_students import zipped

FILE = "hw7pr3.py"
RIGHT = answer(FILE)
SHEET = """Student,ID,Section,Quiz (880),Week 7 (881)
    Points Possible,,,10.00,40.00
"Ash, A",103,1,7.00,
"Elm, E",104,1,6.00,
"Oak, O",101,1,9.00,
"Yew, Y",102,2,8.00,
"""


def open_app(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{server.url}/?token={server.token}", wait_until="commit")
    expect(page.get_by_label("Points")).to_be_focused(timeout=90_000)
    return page


def enter(page, points, comment):
    page.keyboard.type(points)
    page.keyboard.press("Tab")
    page.keyboard.type(f"{comment}\n")


def test_from_the_download_to_a_filled_sheet(browser, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {f"{who}_{FILE}": RIGHT for who in ("elm_104_900", "oak_101_901", "yew_102_902")}
    files[f"elm_104_900_{FILE}"] += "# <img src=x onerror=alert(1)> $x$\n"
    write_missing(tmp_path, {"class.zip": zipped(files), "sheet.csv": SHEET})
    grade = ["grade", "class.zip", "--files", FILE, "--out", "marks"]
    assert main(grade) == 0

    with Server(tmp_path, "mark", "marks") as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        stranger = browser.new_page()
        stranger.goto(server.url)
        assert "/login" in stranger.url
        stranger.close()

        page = open_app(browser, server)
        left, student = page.locator("#left"), page.locator("#student")
        expect(left).to_have_text("3 left")
        expect(page.locator(".source")).to_contain_text("<img src=x onerror=alert(1)> $x$")
        expect(page.locator(".screen")).to_contain_text("Without a docstring")
        assert Axe().run(page, context=".screen").response["violations"] == []

        page.keyboard.type("25\n")
        expect(page.get_by_role("status")).to_contain_text("too many")
        expect(page.get_by_label("Points")).to_have_value("25")
        enter(page, "12", "Name your numbers.")
        expect(student).to_have_text("oak")
        with (tmp_path / "marks" / "decisions.csv").open("a") as meanwhile:
            meanwhile.write("yew,,-1,No name on it.\n")
        press(page, "Name your numbers.")
        page.keyboard.type("18\n9\n")  # without waiting for the page
        expect(left).to_contain_text("0 left")

        page.keyboard.press("ArrowUp")
        expect(student).to_have_text("oak")
        page.keyboard.type("/elm\n")
        expect(student).to_have_text("elm")
        page.keyboard.press("PageDown")
        expect(page.get_by_label("Source")).not_to_have_js_property("scrollTop", 0)

        page.get_by_label("Student").select_option("oak")
        expect(student).to_have_text("oak")
        page.get_by_label("Comment").fill("Half a thought")
        press(page, "White pegs")
        expect(page.get_by_role("heading", name="White pegs")).to_be_visible()
        press(page, "oak, hw7pr3.py: Design")
        expect(page.get_by_label("Comment")).to_have_value("Half a thought")
        press(page, "White pegs")
        expect(page.get_by_role("heading", name="White pegs")).to_be_visible()
        page.keyboard.type("4\n")
        expect(page.get_by_role("status")).to_contain_text("Saved 4 for oak")
        for process in psutil.Process(server.process.pid).children(recursive=True):
            process.kill()
        server.process.kill()
        expect(page.locator(".cs42-gone")).to_be_visible()
        page.close()

    files[f"yew_102_902_{FILE}"] += "# Tidied.\n"
    (tmp_path / "class.zip").write_bytes(zipped(files))
    write_missing(tmp_path, {"late.zip": zipped({f"ash_LATE_103_950_{FILE}": RIGHT})})
    assert main(grade) == main(["grade", "late.zip", "--out", "marks", "--add"]) == 0

    with Server(tmp_path, "mark", "marks") as server:
        page = open_app(browser, server)
        expect(page.locator("#left")).to_have_text("2 left")
        expect(page.locator(".callout")).to_contain_text("Look again")
        expect(page.get_by_label("Points")).to_have_value("9")
        page.keyboard.type("14\n20\n")
        expect(page.locator("#student")).to_have_text("ash Late.")
        expect(page.get_by_label("Student")).to_contain_text("ash (late)")
        expect(page.locator("#left")).to_contain_text("0 left")
        press(page, "Adjust the total")
        expect(page.get_by_role("heading", name="Adjust the total")).to_be_visible()
        enter(page, "-4", "A day late.")
        expect(page.get_by_role("button", name="Adjust the total")).to_contain_text("36/40")
        page.close()

    capsys.readouterr()
    assert main(["export", "marks", "sheet.csv", "--column", "Week 7"]) == 0
    assert "open" not in capsys.readouterr().out
    upload = tmp_path / "marks" / "upload"
    marks = {row["ID"]: row["Week 7 (881)"] for row in rows(upload / "sheet.csv")}
    assert marks == {"103": "36", "104": "32", "101": "37", "102": "33"}
    with zipfile.ZipFile(upload / "feedback.zip") as feedback:
        assert b"Name your numbers." in feedback.read(f"oak_101_901_{FILE}")

    phone = browser.new_page(viewport={"width": 360, "height": 640})
    phone.goto((tmp_path / "marks" / "feedback" / "oak.html").as_uri())
    assert phone.locator(".comment").bounding_box()["width"] > 320
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.close()
