from tests.site.phone import first_visit
from tests.web.stories import settle_a_quarrel_and_share
from tools.driver.static_site import served
from tools.web.site import SITE


def test_a_phone_alone_makes_the_story_and_its_picture(browser):
    with served(SITE) as address:
        first_visit(browser, address)
        settle_a_quarrel_and_share(browser)
