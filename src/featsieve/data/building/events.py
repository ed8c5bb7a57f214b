"""Whether each sample had the event, from a column that is coded as people code it."""

import re

import numpy as np

from featsieve.data.layout.roles import Layout
from featsieve.data.notes import listed
from featsieve.data.problem import Bools
from featsieve.data.readers.cells import category_key, number_of
from featsieve.data.safeguards.words import words_of
from featsieve.errors import InputError

_HAPPENED = (
    "dead|death|died|deceased|expired|event|fail(ed|ure)|relapsed?|recurr(ed|ence)|progress(ed|ion)"
    "|recurred progressed|metastasis|dod|dead of disease|dead with tumou?r"
)
_DID_NOT = (
    "alive|living|censor(ed)?|ned|awd|lost to follow ?up|alive (with|without) disease"
    f"|(no|non|not|without) ?({_HAPPENED})|(disease|tumou?r|{_HAPPENED}) ?free"
)
_ANSWERS = {"true": True, "t": True, "yes": True, "y": True, 1.0: True}
_ANSWERS |= {"false": False, "f": False, "no": False, "n": False, 0.0: False}
# In a column of such a name, yes may as well mean that there was no event.
_CONTRARY_NAMES = words_of("cens censor censored censoring censorship cnsr alive living survived")


def events_of(layout: Layout, is_known: Bools) -> Bools:
    """For each kept row. Those that are not `is_known` have no say, and no event."""
    name, asked = layout.design["event"], layout.options.event or ""
    cells = np.array(layout.rows.of_kept(layout.cells(name)), dtype=object)
    texts = sorted(set(cells[is_known]))
    about = f"The event column '{name}' of {layout.table.source}"
    if "=" in asked and layout.find(asked) is None:
        happened = _as_asked(texts, asked.rpartition("=")[2], about, not layout.needed)
    else:
        happened = _as_understood(texts, name, about)
    if not (happened or layout.needed):
        raise InputError(
            f"{about} has no event: it holds only {listed(texts)}. Survival cannot be studied "
            f'without events. If that value marks one, give --event "{name}={texts[0]}".'
        )
    if happened:
        layout.table.notes.append(f"In '{name}', {listed(happened)} is read as the event.")
    return np.isin(cells, happened) & is_known


def _as_asked(texts: list[str], values: str, about: str, must_occur: bool) -> list[str]:
    def key(text: str) -> float | str:
        return category_key(text.strip().lower())

    wanted = [values] if key(values) in map(key, texts) else values.split(",")
    if must_occur and (absent := [x for x in wanted if key(x) not in map(key, texts)]):
        raise InputError(
            f"{about} has no value '{absent[0]}', which --event names. It holds {listed(texts)}."
        )
    return [text for text in texts if key(text) in map(key, wanted)]


def _as_understood(texts: list[str], name: str, about: str) -> list[str]:
    words = words_of(name)
    is_contrary = bool(words & _CONTRARY_NAMES) or words == {"survival"}
    meanings = [_meaning(text, is_contrary) for text in texts]
    if None in meanings:
        raise InputError(
            f"{about} holds {listed(texts)}, which leaves open what marks the event and what a "
            f'censored time. Name the values that mark the event, as in --event "{name}=VALUE" or '
            f'"{name}=A,B". All others then count as censored.'
        )
    return [text for text, meaning in zip(texts, meanings, strict=True) if meaning]


def _meaning(text: str, is_contrary: bool) -> bool | None:
    """Words say more than the number before them, as in 1:DECEASED.

    >>> [_meaning(x, False) for x in ("1:DECEASED", "0:DiseaseFree", "no relapse", "TRUE", "2")]
    [True, False, False, True, None]
    """
    words = " ".join(re.findall(r"[^\W\d_]+", text.lower()))
    if re.fullmatch(_HAPPENED, words):
        return True
    if re.fullmatch(_DID_NOT, words):
        return False
    code, colon, _ = text.partition(":")
    number = number_of(code.strip() if colon else text)
    return None if is_contrary else _ANSWERS.get(words if number is None else number)
