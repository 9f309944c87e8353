import json
import re

from basics.messages import Message
from companion.flows.play import sentences
from companion.household.demo import demo_footage_path
from tests.flows.play.steps import demo_frames, dive, start_by_taps, state

SCRIPT = json.loads(demo_footage_path().with_suffix(".json").read_text())


def test_the_demo_can_be_followed_by_its_spoken_sentences_alone(user):
    user.tap("Demo")
    user.film(demo_frames(), until=lambda: state(user).winner)

    turns, fouls, winner = [], [], None
    for sentence in user.host.spoken:
        named = re.search("Red|Yellow", sentence)
        player = named and named[0].lower()
        if "your turn" in sentence.lower() or "your extra turn" in sentence:
            turns.append({"player": player, "extra": "extra" in sentence, "dived": True, "found": []})
        if "jump" in sentence:
            turns[-1]["dived"] = False
        for words, kind in (("new part", "part"), ("lucky fish", "lucky")):
            if words in sentence.partition("wins!")[0]:
                assert player == turns[-1]["player"]
                turns[-1]["found"].append(kind)
        if "another diver is already there" in sentence:
            fouls.append({"kind": "occupied-area", "player": player, "turn": len(turns)})
        if won := re.search(r"(\w+) wins!", sentence):
            winner = won[1].lower()

    assert [(each["player"], each["extra"], each["dived"], sorted(each["found"])) for each in turns] == [
        (each["player"], each["extra"], each["dived"], sorted(label.split("-")[0] for label in each["found"]))
        for each in SCRIPT["turns"]
    ]
    assert (fouls, winner) == (SCRIPT["fouls"], SCRIPT["winner"])
    assert not re.search(r"area \d", " ".join(user.host.spoken))


def test_no_two_turns_running_are_announced_alike(user):
    start_by_taps(user)
    for _ in range(4):
        dive(user)
    said = [re.sub("Red|Yellow", "", sentence) for sentence in user.host.spoken if "turn" in sentence]
    assert len(set(said)) == len(said) == 5


def test_every_sentence_is_short_and_takes_nothing_but_names():
    tables = [table for table in vars(sentences).values() if isinstance(table, tuple)]
    for sentence in (sentence for table in tables for sentence in table):
        assert isinstance(sentence, Message)
        assert len(sentence.fill(token="the head", name="Red").split()) <= 12
