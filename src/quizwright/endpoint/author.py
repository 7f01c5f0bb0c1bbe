"""The endpoint as an author: one request writes a question, and another answers it afresh."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from quizwright.authoring import Lead, Proposal, Request
from quizwright.checks.rules import Flaw, same
from quizwright.document import Document, Span
from quizwright.endpoint import prompts, vetting
from quizwright.endpoint.chat import Chat, NoRoomError, UnusableError
from quizwright.endpoint.excerpts import Excerpts
from quizwright.endpoint.prompts import Order
from quizwright.endpoint.replies import Choice, Reply, Typed
from quizwright.endpoint.settings import Endpoint
from quizwright.endpoint.vetting import DroppedError
from quizwright.errors import ModelError
from quizwright.language import is_english
from quizwright.quiz import Evidence, Question

log = logging.getLogger(__name__)
Review = Callable[[Sequence[Question], Document | None], list[list[Flaw]]]

# Bytes of text in a request. Ollama may cut a long prompt without a word, so even the most is kept small.
_MOST_ROOM, _LEAST_ROOM = 2400, 600
_PATIENCE = 3  # leads in a row without a usable reply
_QUALITY = 0.8  # not an estimate: questions that pass rank alike, and selection decides by spread and variety
_REMEDIES = {
    "cut off": "Its model runs on for too long: try another, or turn its reasoning off.",
    "refused": "Its model will not work on this text: try another.",
}


class EndpointAuthor:
    def __init__(self, endpoint: Endpoint, review: Review) -> None:
        """`review` is the built-in checker, which reads literal English only."""
        self.endpoint, self.review, self.chat = endpoint, review, Chat(endpoint)

    def open(self, document: Document, passages: Sequence[int], request: Request) -> EndpointDesk:
        return EndpointDesk(self, document, Excerpts(document, passages), request)


class EndpointDesk:
    def __init__(
        self, author: EndpointAuthor, document: Document, excerpts: Excerpts, request: Request
    ) -> None:
        self._author, self._document, self._excerpts, self._request = author, document, excerpts, request
        self._leads: set[Span] = set()
        self._room, self._seeds = _MOST_ROOM, count()
        self._tried: Counter[str] = Counter()  # types and skills
        self._made: Counter[str] = Counter()  # those, and True and False
        self._dropped: Counter[str] = Counter()
        self._unusable = 0  # in a row
        self._failure = ""
        self.stopped = False

    def leads(self) -> list[Lead]:
        leads = self._excerpts.leads(self._request.count)
        self._leads = {lead.span for lead in leads}
        return leads

    def write(self, spans: Sequence[Span]) -> list[Proposal]:
        """A question on the first span that yields one. A span that is no lead is the answer to ask for."""
        try:
            for span in spans:
                if not self.stopped and (proposal := self._attempt(span)):
                    return [proposal]
        except ModelError as error:
            if not self._made:  # there is nothing to keep
                raise
            self._failure, self.stopped = str(error), True
        return []

    def shortfall(self) -> str:
        if self.stopped:
            return self._failure[0].lower() + self._failure[1:]
        reasons = ", ".join(f"{times} {reason}" for reason, times in self._dropped.most_common())
        return f"of the tries at the endpoint, {reasons}." if reasons else "the text has too few facts."

    def _attempt(self, span: Span) -> Proposal | None:
        try:
            proposal = self._propose(span, self._order(span))
        except (DroppedError, UnusableError) as error:
            unusable = isinstance(error, UnusableError)
            reason = f"got a reply that was {error}" if unusable else str(error)
            log.info("A try at the endpoint %s.", reason)
            self._dropped[reason] += 1
            self._unusable = self._unusable + 1 if unusable else 0
            if self._unusable < _PATIENCE:
                return None
            remedy = _REMEDIES.get(str(error), "Check that its server and model support structured output.")
            raise ModelError(f"The endpoint's replies keep being {error}. {remedy}") from None
        self._unusable = 0
        return proposal

    def _order(self, span: Span) -> Order:
        kind, skills = self._neediest(self._request.types), self._author.endpoint.skills
        if kind in ("cloze", "short-answer"):  # a main idea does not fit in three words
            skills = tuple(skill for skill in skills if skill != "main-idea") or skills
        key = None if span in self._leads else span.text(self._document)
        skill = "recall" if key else self._neediest(skills)
        self._tried.update([kind, skill])
        lean = self._made["True"] - self._made["False"]
        return Order(kind, skill, self._request.options, lean < 0 if lean else span.end % 2 == 0, key)

    def _neediest[Kind: str](self, kinds: Sequence[Kind]) -> Kind:
        """Failed tries count a little, so that a kind the model cannot write does not take them all."""
        return min(kinds, key=lambda kind: 2 * self._made[kind] + self._tried[kind])

    def _propose(self, span: Span, order: Order) -> Proposal:
        endpoint, passage = self._author.endpoint, self._document.passages[span.passage]
        named = {"key": order.key} if order.key else {}
        written = self._ask(prompts.writing(order, endpoint), span, named, order.shape)
        if not written.question:
            raise DroppedError("found nothing to ask")
        if order.key and not (same(written.answer, order.key) or endpoint.language):
            raise DroppedError("had another answer than the one named")
        quoted = self._excerpts.find(written.evidence, span.passage)
        if quoted is None:
            raise DroppedError("quoted evidence that does not stand in the passage")
        evidence = Evidence(quoted.text(self._document), passage.source, passage.location)
        question = self._checked(vetting.drafted(written, order, evidence), quoted, order)
        self._made.update([order.kind, order.skill, *[question.answer] * (order.kind == "true-false")])
        return Proposal(question, quoted, order.key or written.answer or question.stem, _QUALITY)

    def _checked(self, question: Question, quoted: Span, order: Order) -> Question:
        """The cheap checks come first, to spare a request."""
        vetting.narrowed(question, order.options)
        if order.skill == "recall" and self._in_english(question, quoted):
            flaws = self._author.review([question], None)[0]  # its evidence is already found
            question = vetting.reviewed(question, flaws, order.options)
        shown = {"question": question.stem, "options": vetting.lettered(question)}
        reply: Choice | Typed
        if question.options:
            reply = self._ask(prompts.answering(has_options=True), quoted, shown, Choice)
        else:
            reply = self._ask(
                prompts.answering(has_options=False), quoted, {"question": question.stem}, Typed
            )
        return vetting.narrowed(vetting.confirmed(question, reply, order.options), order.options)

    def _in_english(self, question: Question, quoted: Span) -> bool:
        # A short question or bullet point is too little to tell a language by.
        language = (self._author.endpoint.language or "English").lower()
        asked = "english" in language or language.partition("-")[0] == "en"
        texts = " ".join(self._excerpts.around(quoted, _MOST_ROOM).values()), question.evidence.text
        return asked and all(map(is_english, (*texts, question.stem)))

    def _ask[Shape: Reply](
        self, instructions: str, span: Span, more: dict[str, Any], shape: type[Shape]
    ) -> Shape:
        while True:
            material = self._excerpts.around(span, self._room) | more
            try:
                return self._author.chat.ask(instructions, material, shape, next(self._seeds))
            except NoRoomError:
                if self._room <= _LEAST_ROOM:
                    raise ModelError(
                        "The endpoint's context window is too small for one question. Give it 4096 tokens "
                        "or more: --ctx-size for llama.cpp, OLLAMA_CONTEXT_LENGTH for Ollama."
                    ) from None
                self._room //= 2
