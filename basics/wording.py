"""Small turns of phrase that the terminal and the screens share."""


def counted(number: int, thing: str) -> str:
    """`1 turn`, `2 turns`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """With single spaces, so that a name with a line break in it cannot pass for two lines."""
    return " ".join(text.split())
