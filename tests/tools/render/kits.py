from functools import cache

from tools.render.homes import home_recipe
from tools.render.kit import make_kit
from tools.render.recipes import SAMPLE, random_recipe
from tools.render.wilds import wild_recipe


@cache
def kit_for(seed=None):
    """The sample box, or a random one."""
    return make_kit(SAMPLE if seed is None else random_recipe(seed))


@cache
def home_kit(seed):
    return make_kit(home_recipe(seed))


@cache
def wild_kit(seed):
    return make_kit(wild_recipe(seed))
