import sys

from featsieve.cli import progress
from featsieve.cli.progress import Progress


def test_a_log_gets_a_plain_line_now_and_then(capsys, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", iter([0, 10, 31, 40, 45]).__next__)
    jobs = Progress(3)
    jobs.show(done=1)
    jobs.show(detail="half of a long job")
    jobs.show(done=2)
    jobs.show(done=3)
    jobs.close()
    assert capsys.readouterr().err == "1/3 jobs, 00:31, half of a long job\n3/3 jobs, 00:45\n"


def test_a_terminal_gets_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    jobs = Progress(2)
    jobs.show(done=2)
    jobs.close()
    assert capsys.readouterr().err.rpartition("\r")[2].startswith("100%|")
