"""A whole thread, split by author into each power's orders. All of them are recorded, or none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from msgspec import Struct

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.authors import Authors
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.play import orders
from turnwright.commands.play.commanders import Commander
from turnwright.commands.play.orders import VerdictView
from turnwright.commands.play.turns import version_of_orders
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.campaign_sync import follow_own_campaign
from turnwright.common import limits, names
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.versions import check_version
from turnwright.common.wording import counted, listed
from turnwright.game import InMemoryGame, playing, reading
from turnwright.orders.post import read_post
from turnwright.orders.thread import Message, split_thread
from turnwright.processors.context import AnyContext
from turnwright.processors.vocabulary import vocabulary_of
from turnwright.reports.model import Block, Bullets, Item, Paragraph, Section

LEAVE_OUT = "-"
NO_AUTHOR = "?"  # stands for the author of what comes before the first byline
KEEP = ("all", "last")


class Choices(Frozen):
    """What the GM says where a thread leaves a doubt."""

    authors: Sequence[tuple[str, str]] = ()  # an author, and a power or `LEAVE_OUT`
    keep: Sequence[tuple[str, str]] = ()  # a power that posted orders more than once, and one of `KEEP`
    add: bool = False  # the posts follow those that were recorded before, and do not replace them


class Match(Struct):
    author: str
    line: int  # of their first post with orders
    power: str | None
    how: Literal["matched", "chosen", "left out", "in doubt"]
    candidates: list[str]


class TakenPost(Struct):
    author: str
    line: int
    text: str
    orders: list[VerdictView]  # as `check` gives them, at their lines in the thread


class TakenOrders(Struct):
    power: str
    posts: list[TakenPost]
    found: int  # posts with a sound order, some of which may not be kept
    keep: str | None
    replaced: int  # posts that were recorded before


class ThreadImport(TypedDict):
    game: str
    turn: Turn
    recorded: bool
    authors: list[Match]
    powers: list[TakenOrders]
    version: str


@query(Permission.GM)
def preview(grant: Grant, game: str, thread: Source, choices: Choices) -> Result[ThreadImport]:
    with reading(grant.store, game) as history:
        trial = InMemoryGame(history.system, history.context().copy())
    authors = Authors(grant.store, history.name, trial.context)
    return _Import(trial, history.name, thread, authors, choices).play(recorded=False)


@command(Permission.GM, for_turn=True)
def adopt(
    grant: Grant, game: str, thread: Source, choices: Choices, version: str | None = None
) -> Result[ThreadImport]:
    """`version` is that of the turn's orders, as the preview gave it."""
    follow_own_campaign(grant.store, game)
    with reading(grant.store, game) as history:
        authors = Authors(grant.store, history.name, history.context())
    with playing(grant.store, game, this_turn=True) as played:
        why = "orders have been sent since the preview, so nothing was done"
        check_version(version, version_of_orders(played.context), why, text=thread.text)
        result = _Import(played, history.name, thread, authors, choices).play(recorded=True)
        if result.problems:
            raise Refusal(*result.problems)
        return result


class _Import:
    """Plays a thread's posts into a game, noting what is in doubt and what is left out."""

    def __init__(
        self, game: InMemoryGame, name: str, thread: Source, authors: Authors, choices: Choices
    ) -> None:
        self._game, self._name, self._thread, self._authors = game, name, thread, authors
        self._add = choices.add
        self._chosen = {names.key(author): power for author, power in choices.authors}
        self._keep = {authors.powers.choose(power): how for power, how in choices.keep}
        if odd := [how for how in self._keep.values() if how not in KEEP]:
            raise Refusal(f"keep `all` of a power's posts or the `last`, not {names.quoted(odd[0])}")
        self._doubts: list[Problem] = []
        self._warnings: list[Problem] = []

    def play(self, recorded: bool) -> Result[ThreadImport]:
        version = version_of_orders(self._game.context)
        with self._thread.blamed():
            messages = _with_orders(self._thread.text, self._game.context, self._authors)
        matches: dict[str, Match] = {}
        by_power: defaultdict[str, list[Message]] = defaultdict(list)
        for message in messages:
            if message.author not in matches:
                matches[message.author] = self._match(message.author, message.line)
            if power := matches[message.author].power:
                by_power[power].append(message)
        taken = [self._take(self._authors.commanders[name], posts) for name, posts in by_power.items()]
        if not (self._doubts or any(each.posts for each in taken)):
            self._doubts, self._warnings = [*self._warnings, self._problem("it holds no power's orders")], []
        data: ThreadImport = {
            "game": self._name,
            "turn": self._game.context.turn,
            "recorded": recorded,
            "authors": list(matches.values()),
            "powers": taken,
            "version": version,
        }
        document = untitled(*_blocks(taken, matches.values(), recorded))
        return Result(data, document, self._doubts, self._warnings, advice=self._advice(recorded))

    def _match(self, author: str, line: int) -> Match:
        chosen, candidates = self._chosen.get(names.key(author)), self._authors.powers_of(author)
        is_gm = self._authors.is_gm(author)
        if chosen == LEAVE_OUT or (is_gm and not (chosen or candidates)):
            return Match(author, line, None, "left out", candidates)
        if chosen:
            return Match(author, line, self._authors.powers.choose(chosen), "chosen", candidates)
        if len(candidates) == 1 and not is_gm:
            return Match(author, line, candidates[0], "matched", candidates)
        if author == NO_AUTHOR:
            why = f"no line names the author of these orders, who is called {names.quoted(author)} here"
        elif candidates:
            readings = listed([*candidates, "the GM"] if is_gm else candidates, "or")
            why = f"the author {names.quoted(author)} may be {readings}"
        else:
            why = f"the author {names.quoted(author)} has no seat, and is no power's name or nickname"
        self._doubts.append(self._problem(f"{why}; say which power this is, or leave it out", line))
        return Match(author, line, None, "in doubt", candidates)

    def _take(self, who: Commander, messages: list[Message]) -> TakenOrders:
        earlier = sum(post.sender == who.ally for post in who.posts(self._game.context))
        sound, keep = self._sound(who, messages), self._keep.get(who.name)
        if len(sound) > 1 and not keep:
            lines = listed([str(message.line) for message in sound])
            why = f"{who.name} posted orders at lines {lines}; say whether to keep all of them or the last"
            self._doubts.append(self._problem(why, sound[1].line))
        kept = sound[-1:] if keep == "last" else sound
        with self._thread.blamed():
            posts = [self._post(who, each, self._add or number > 0) for number, each in enumerate(kept)]
        return TakenOrders(who.name, posts, len(sound), keep, earlier if posts and not self._add else 0)

    def _sound(self, who: Commander, messages: list[Message]) -> list[Message]:
        """The messages that are for this turn and have a sound order. Each of the rest gets a warning.

        Each is tried alone, and failing that after those above it, which may make a name that it uses.
        """
        sound: list[Message] = []
        for message in messages:
            faults = self._faults(who, [message])
            if faults is None or (sound and self._faults(who, [*sound, message]) is None):
                sound.append(message)
            else:
                self._warnings.append(self._problem(f"this post of {who.name}'s is left out", message.line))
                self._warnings += self._placed(faults, message)
        return sound

    def _faults(self, who: Commander, messages: list[Message]) -> Sequence[Problem] | None:
        """Why the last of these posts has no sound order, or None if it has one."""
        trial = InMemoryGame(self._game.system, self._game.context.copy(seen_by=who.power))
        try:
            for number, message in enumerate(messages):
                source, add = Source(self._thread.name, message.text), self._add or number > 0
                result = orders.take(trial, self._name, who, source, add, recorded=False)
        except Refusal as refusal:
            return refusal.problems
        return None if result.data["sound"] else result.problems

    def _post(self, who: Commander, message: Message, add: bool) -> TakenPost:
        source = Source(self._thread.name, message.text)
        result = orders.take(self._game, self._name, who, source, add, recorded=True)
        self._warnings += self._placed([*result.problems, *result.warnings], message)
        lines = [line | {"line": (line["line"] or 1) + message.line - 1} for line in result.data["orders"]]
        return TakenPost(message.author, message.line, message.text, lines)

    def _advice(self, recorded: bool) -> str:
        if self._doubts:
            return "Settle a doubt with --author NAME=POWER, --author NAME=-, --keep POWER=all or POWER=last."
        return "" if recorded else "If this is right, run it again with --adopt."

    def _problem(self, message: str, line: int | None = None) -> Problem:
        return Problem(message, line, self._thread.name)

    def _placed(self, problems: Iterable[Problem], message: Message) -> list[Problem]:
        """Faults in a post, at their lines in the thread."""
        return [self._problem(each.message, (each.line or 1) + message.line - 1) for each in problems]


def _with_orders(text: str, context: AnyContext, authors: Authors) -> list[Message]:
    """The messages that try to give an order. The rest are talk."""
    vocabulary = vocabulary_of(context.orders, authors.commanders)
    found = []
    for message in split_thread(text, authors.is_known, vocabulary.is_near_order):
        post = read_post(message.text, authors.commanders, vocabulary)
        live = (line.text for line in post.lines if line.role == "order")
        if post.problems or post.has_block or any(map(vocabulary.is_near_order, live)):
            found.append(message._replace(author=message.author or NO_AUTHOR))
        if len(found) > limits.THREAD_POSTS:
            raise Refusal(
                f"a thread may have at most {limits.THREAD_POSTS} posts with orders", code="over_limit"
            )
    return found


def _blocks(taken: list[TakenOrders], matches: Iterable[Match], recorded: bool) -> list[Block]:
    blocks: list[Block] = [_section(each) for each in taken if each.posts]
    tally = f"the orders of {counted(len(blocks), 'power')}"
    if left_out := [match.author for match in matches if match.how == "left out"]:
        blocks.append(Paragraph(f"Left out: what {listed(left_out)} wrote.", "quiet"))
    return [*blocks, Paragraph(f"Recorded {tally}." if recorded else f"Found {tally}. Nothing was recorded.")]


def _section(taken: TakenOrders) -> Section:
    blocks: list[Block] = []
    for post in taken.posts:
        blocks.append(Paragraph(f"By {post.author}, from line {post.line}.", "quiet"))
        blocks.append(Bullets([_item(line) for line in post.orders]))
    if taken.replaced:
        blocks.append(
            Paragraph(f"This replaces the {counted(taken.replaced, 'post')} sent earlier.", "warning")
        )
    return Section(taken.power, blocks)


def _item(line: VerdictView) -> Item:
    status = "" if line["status"] in ("done", "pending") else f"{line['status'].capitalize()}: "
    tone: Literal["warning", "plain"] = "warning" if line["status"] == "refused" else "plain"
    return Item(f"Line {line['line']}: {line['understood']}", status + line["message"], tone)
