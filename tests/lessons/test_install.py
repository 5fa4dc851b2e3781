from cs42lib.lessons import check_install


def test_the_install_check_can_fail(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("cs42lib.wordgame.words.DATA", tmp_path)
    check_install()
    output = capsys.readouterr().out
    assert "FAILED  The word game" in output
    assert "ok      Markov" in output
    assert "Everything works" not in output
