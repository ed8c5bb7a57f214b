import pandas as pd

from featsieve.report.style import add_selector_legend, new_figure, save_figure, selector_looks
from featsieve.runtime.tsv import read_tsv
from featsieve.selection.table import SELECTORS, THESIS_RANKERS

BAD_MATHS = r"$\notacommand{$"


def test_no_two_selectors_look_alike():
    looks = selector_looks([*SELECTORS, *(f"mine_{number}" for number in range(30))])
    assert len(set(looks.values())) == len(looks)


def test_the_default_studys_selectors_differ_in_colour_alone():
    names = [*THESIS_RANKERS, "ensemble", "rough_set", "panel", "none", "random"]
    assert len({look.color for look in selector_looks(names).values()}) == len(names)


def test_a_selectors_look_does_not_depend_on_its_company():
    assert selector_looks(["cfs"])["cfs"] == selector_looks(["a", "jmi", "cfs"])["cfs"]
    assert selector_looks(["b", "a"]) == selector_looks(["a", "b"])


def save_example(png):
    figure = new_figure(3, 2)
    figure.subplots().set(title=BAD_MATHS, xticks=[], yticks=[])
    add_selector_legend(figure, selector_looks([BAD_MATHS, "_hidden"]))
    save_figure(figure, pd.DataFrame({"selector": [BAD_MATHS]}), png)
    return figure


def test_names_stay_text_and_files_are_the_same_each_time(tmp_path, monkeypatch):
    for name, clock in [("first", "1000000000"), ("second", "2000000000")]:
        monkeypatch.setenv("SOURCE_DATE_EPOCH", clock)
        figure = save_example(tmp_path / name / "figure.png")
    for name in ["figure.png", "figure.pdf", "figure.tsv"]:
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()
    assert [text.get_text() for text in figure.legends[0].get_texts()] == [BAD_MATHS, "_hidden"]
    assert list(read_tsv(tmp_path / "first" / "figure.tsv")["selector"]) == [BAD_MATHS]
