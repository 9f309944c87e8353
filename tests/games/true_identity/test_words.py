import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.true_identity.words import NOUNS, essence, same_word


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Teapot", "TEAPOT"),
        ("crème brûlée", "Creme Brulee"),
        ("cafe\u0301", "café"),
        ("ice cream", " ice-cream "),
        ("ice\u00a0cream", "icecream"),
        ("jack-o\u2019-lantern", "jack o lantern"),
        ("Straße", "STRASSE"),
        ("smørrebrød", "smorrebrod"),
        ("ёж", "Еж"),
        ("ﾈｯｼｰ", "ネッシー"),
        ("teapot!", "teapot"),
    ],
)
def test_matching_ignores_case_accents_and_spacing(one, other):
    assert same_word(one, other)


@pytest.mark.parametrize(("one", "other"), [("cat", "cats"), ("かき", "かぎ"), ("कम", "काम"), ("🐙", "🦀")])
def test_other_differences_matter(one, other):
    assert not same_word(one, other)


@given(st.text())
def test_spacing_never_matters(word):
    assert same_word(word, f" {word}\t")


def test_the_word_list_is_long_and_has_no_repeats_or_proper_nouns():
    assert len({essence(noun) for noun in NOUNS}) == len(NOUNS) > 200
    assert all(noun.islower() and noun == noun.strip() and "," not in noun for noun in NOUNS)
