"""A game as one web page. It holds its own pictures and typeface, runs no script and fetches nothing."""

from importlib.resources import files

from basics.messages import joined, msg, msg_n
from companion.flows.core.figure import Figure, badge_shapes
from companion.flows.core.looks import PALETTE, look_of
from companion.flows.core.pictures import ART_FOLDER
from companion.flows.play.dive_photos import decoded
from companion.flows.play.facts import kind_facts
from companion.flows.play.lake import spacing_of
from companion.flows.play.look_again import RING
from companion.flows.story.figures import race, tile_of
from companion.flows.story.markup import Markup, Writer, data_address, jpeg_address
from companion.flows.story.story import Scene, Story
from companion.games.finding_nessie.setup import Setup
from companion.library.listing import Result

POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
LID = 0.45
"""An area's radius on the little map, as a share of the distance to the nearest other."""


def story_page(story: Story, language: str) -> str:
    return _Page(story, Writer(language)).text()


def _style() -> Markup:
    font = data_address("font/ttf", (ART_FOLDER / "fonts" / "Fredoka-SemiBold.ttf").read_bytes())
    colors = "".join(f"--{name}:{color};" for name, color in PALETTE.items())
    own = (files("companion.flows.story") / "page.css").read_text(encoding="utf-8")
    return Markup(f"@font-face{{font-family:Fredoka;font-weight:600;src:url({font})}}:root{{{colors}}}{own}")


class _Page:
    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._write = story, writer
        self._map_box = ""

    def text(self) -> str:
        story, write = self._story, self._write
        lake = self._lake(story.final.setup) if story.final else None
        body = self._hero(), write("main", self._moment(), self._players(), self._race(), self._turns())
        squares = (
            write("image", id=part, width=1, height=1, href=jpeg_address(story.box_pictures.squares[part]))
            for part in sorted(write.bitmaps)
        )
        head = (
            write("meta", charset="utf-8"),
            write("meta", http_equiv="Content-Security-Policy", content=POLICY),
            write("meta", name="viewport", content="width=device-width, initial-scale=1"),
            write("title", joined([story.headline, story.dateline])),
            write("style", _style()),
        )
        parts = write("svg.parts", write("defs", write.masks(), lake, *squares), aria_hidden="true")
        foot = write("footer", msg("Told by Nessie Companion"))
        page = write("html", write("head", *head), write("body", parts, *body, foot), lang=write.language)
        return f"<!doctype html>\n{page}\n"

    def _hero(self) -> Markup:
        story, write = self._story, self._write
        winners = story.listing.winners
        picture = self._tile(winners[0]) if story.final and winners else None
        if picture is None and (portrait := decoded((ART_FOLDER / "portrait.png").read_bytes())) is not None:
            picture = write("img", src=jpeg_address(portrait), alt="")
        return write(
            "header",
            write("p.dateline", story.dateline),
            write("h1", story.headline, dir="auto"),
            write("div.print", picture),
            write("p", story.summary),
            *(write("p.rule", rule) for rule in story.house_rules),
        )

    def _section(self, title: str, *content: Markup | None) -> Markup:
        return self._write("section", self._write("h2", title), *content)

    def _moment(self) -> Markup | None:
        if (moment := self._story.winning_moment) is None:
            return None
        scene, words = moment
        caption = self._write("div", self._write("h3", words), self._turn_number(scene))
        return self._section(
            msg("The winning moment"), self._write("div.card.moment", self._photo(scene), caption)
        )

    def _players(self) -> Markup:
        story, write = self._story, self._write
        facts = kind_facts(story.final) if story.final and story.listing.over else {}
        cards = []
        for player in sorted(story.listing.players, key=lambda one: (not one.winner, -one.score)):
            score = None if story.final or story.listing.reported else write("b", player.score)
            name = write("h3", self._badge(player.color), write("bdi", player.shown_name), score)
            fact = write("p", facts[player.color]) if player.color in facts else None
            tile = self._tile(player) if story.final else None
            cards.append(write("div.card.best" if player.winner else "div.card", name, tile, fact))
        return self._section(
            msg("Everyone's tiles") if story.final else msg("Players"), write("div.cards", *cards)
        )

    def _race(self) -> Markup | None:
        if not self._story.scenes:
            return None
        write, words = self._write, msg("Parts of Nessie, turn by turn")
        players = self._story.listing.players
        legend = (write("span", self._badge(one.color), write("bdi", one.shown_name)) for one in players)
        chart = write.figure(race(self._story), words)
        return self._section(
            msg("The race"), write("div.card", write("p", words), chart, write("p.legend", *legend))
        )

    def _turns(self) -> Markup | None:
        story, write = self._story, self._write
        if story.final is None:
            told = [write("li", passage.text) for passage in story.passages if passage.text]
            return self._section(msg("Turn by turn"), write("ul.card", *told)) if told else None
        cards = [
            write(
                "div.card.turn.best" if scene.new_parts else "div.card.turn",
                self._photo(scene),
                self._turn_number(scene),
                write("p", scene.words),
            )
            for scene in story.scenes
        ]
        return self._section(msg("Turn by turn"), write("div.cards", *cards)) if cards else None

    def _turn_number(self, scene: Scene) -> Markup:
        return self._write(
            "p.number", self._badge(scene.turn.player), msg("Turn {number}", number=scene.number)
        )

    def _badge(self, color: str) -> Markup:
        return self._write.figure(Figure((24, 24), badge_shapes(color, (12, 12), 21)), "", "svg.badge")

    def _tile(self, player: Result) -> Markup:
        words = msg_n("{n} part of Nessie found", "{n} parts of Nessie found", player.score)
        return self._write.figure(tile_of(self._story, player.color), words, "svg.tile")

    def _photo(self, scene: Scene) -> Markup | None:
        """With the place on a little map. A turn that has no picture shows the map alone."""
        write, picture, place = self._write, self._story.picture_of(scene), None
        if scene.turn.area is not None:
            lit = write(
                "use", href=f"#area-{scene.turn.area}", fill=look_of(scene.turn.player)[0], stroke="white"
            )
            place = write(
                "svg.map", write("use", href="#lake"), lit, viewBox=self._map_box, aria_hidden="true"
            )
        if picture is None:
            return write("div.photo.none", place) if place else None
        if scene.photo is None or scene.photo.picture is None:
            return write("div.photo.token", write("img", src=jpeg_address(picture), alt=""), place)
        rings = (write("circle", cx=at.x, cy=at.y, r=RING * at.radius) for at in scene.counted)
        image = write("img", src=jpeg_address(picture), alt=msg("The camera's picture of the dive"))
        return write(
            "div.photo", image, write("svg.rings", *rings, viewBox="0 0 1 1", aria_hidden="true"), place
        )

    def _lake(self, setup: Setup) -> Markup:
        write, radius = self._write, LID * spacing_of(setup.lake)
        xs, ys = zip(*(area.center for area in setup.lake), strict=True)
        box = (
            min(xs) - 1.5 * radius,
            min(ys) - 1.5 * radius,
            max(xs) - min(xs) + 3 * radius,
            max(ys) - min(ys) + 3 * radius,
        )
        self._map_box = " ".join(f"{number:g}" for number in box)
        lids = (
            write(
                "circle",
                id=f"area-{area.id}",
                cx=area.center[0],
                cy=area.center[1],
                r=radius,
                stroke_width=radius / 3,
            )
            for area in setup.lake
        )
        return write("g", *lids, id="lake", fill=PALETTE["water"])
