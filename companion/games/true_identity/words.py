"""Comparing words the way that people do, and nouns for a witness who cannot think of one."""

import unicodedata

from basics.languages import ENGLISH, translate
from basics.messages import msg_in

_ACCENTS = (range(0x0300, 0x0370), range(0x0591, 0x05C8), range(0x064B, 0x0653), range(0xFE00, 0xFE10))
"""European accents, Hebrew and Arabic vowel points, emoji styles. Marks of other scripts change the word."""

_JOINERS = frozenset("'\u2019.!?,\u30fb")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
"""Letters that Unicode does not split into a base and an accent."""


def _matters(char: str) -> bool:
    category = unicodedata.category(char)
    is_spacing = category[0] == "Z" or category in ("Cc", "Cf", "Pd") or char in _JOINERS
    return not is_spacing and not any(ord(char) in accents for accents in _ACCENTS)


def essence(word: str) -> str:
    """What is left without case, accents and spacing: "Crème Brûlée" gives "cremebrulee"."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    return "".join(filter(_matters, letters)).translate(_PLAIN_LETTERS)


def same_word(one: str, other: str) -> bool:
    return essence(one) == essence(other)


_NOUNS_BY_THEME = (
    msg_in(
        "a list of nouns for a guessing game",
        "ant, bat, bee, butterfly, camel, crab, crocodile, dolphin, duck, elephant, flamingo, frog, "
        "giraffe, goat, hamster, hedgehog, jellyfish, kangaroo, ladybug, lion, octopus, otter, owl, "
        "parrot, penguin, rabbit, seahorse, shark, sheep, snail, spider, squirrel, swan, turtle, whale, "
        "worm, zebra",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "apple, banana, bread, broccoli, carrot, cheese, cherry, chocolate, coconut, cookie, cucumber, "
        "egg, honey, ice cream, lemon, lollipop, mushroom, noodle, onion, pancake, pineapple, pizza, "
        "popcorn, potato, pumpkin, sandwich, sausage, soup, strawberry, watermelon",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "alarm clock, bathtub, bed, blanket, broom, bucket, candle, chair, chimney, curtain, doorbell, "
        "fridge, hammer, key, ladder, lamp, mirror, pillow, scissors, soap, sofa, sponge, spoon, teapot,"
        " telephone, toaster, toothbrush, towel, umbrella, window",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "apron, backpack, belt, boot, button, crown, glasses, glove, helmet, necklace, pajamas, pocket, "
        "raincoat, scarf, slipper, sock, wig, zipper",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "balloon, bubble, crayon, doll, drum, flute, guitar, kite, marble, mask, paintbrush, piano, "
        "puppet, puzzle, sandcastle, seesaw, skateboard, slide, snowman, sticker, swing, teddy bear, "
        "trampoline, trumpet, whistle",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "airplane, ambulance, anchor, bicycle, bridge, bus, canoe, castle, compass, helicopter, "
        "lighthouse, map, parachute, rocket, scooter, submarine, suitcase, tent, tractor, train, tunnel,"
        " wheel",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "acorn, cactus, cave, cloud, desert, feather, forest, iceberg, island, leaf, lightning, moon, "
        "mountain, nest, puddle, rainbow, seashell, shadow, snowflake, star, sunflower, volcano, "
        "waterfall",
    ),
    msg_in(
        "a list of nouns for a guessing game",
        "astronaut, baby, baker, clown, dentist, dinosaur, dragon, fairy, farmer, ghost, giant, knight, "
        "mermaid, pirate, queen, robot, scarecrow, teacher, treasure, unicorn, wizard",
    ),
)
"""This project's own lists: everyday things that a six-year-old knows, and no proper nouns."""


_PICTURED = msg_in(
    "nouns that have a picture: keep their order",
    "apple, banana, carrot, cherry, strawberry, watermelon, ice cream, pizza, cake, cheese, lollipop, "
    "mushroom, cat, dog, pig, rabbit, mouse, lion, elephant, fish, whale, duck, owl, penguin, frog, turtle, "
    "snail, bee, butterfly, ladybug, spider, octopus, house, bed, chair, key, clock, teapot, umbrella, "
    "candle, glasses, crown, sock, balloon, drum, kite, snowman, car, train, boat, airplane, rocket, "
    "bicycle, tree, flower, cactus, sun, rainbow, ghost, robot",
)


def pictured_nouns_in(language: str) -> dict[str, str]:
    """For the youngest. Each has its English, which names its picture."""
    return dict(zip(translate(_PICTURED, language).split(", "), _PICTURED.split(", "), strict=True))


def nouns_in(language: str) -> tuple[str, ...]:
    return tuple(noun for nouns in _NOUNS_BY_THEME for noun in translate(nouns, language).split(", "))


NOUNS = nouns_in(ENGLISH)
