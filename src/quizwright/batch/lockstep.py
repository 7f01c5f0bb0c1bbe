"""Run tasks by turns, and merge the calls that they make to the models.

Each task has a thread only so that it can pause. One runs at a time, in a fixed order, so the caches
need no locks and the same tasks always give the same merged calls.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Thread
from typing import Any

from quizwright.stems.base import Draft

Method = Callable[[Sequence[Any]], list[Draft]]  # takes facts or drafts; each draft given keeps its fact
Ask = Callable[[Method, Sequence[Any]], list[Draft]]


@dataclass(frozen=True)
class _Call:
    method: Method
    items: Sequence[Any]
    reply: Future[list[Draft]] = field(default_factory=Future)


def in_lockstep[T](tasks: Sequence[Callable[[Ask], T]]) -> list[Future[T]]:
    """The finished outcome of each task. A task calls `ask(method, items)` in place of `method(items)`."""
    pauses: SimpleQueue[_Call | None] = SimpleQueue()  # None: the task has ended

    def ask(method: Method, items: Sequence[Any]) -> list[Draft]:
        pauses.put(call := _Call(method, items))
        return call.reply.result()

    def run(task: Callable[[Ask], T], outcome: Future[T]) -> None:
        try:
            outcome.set_result(task(ask))
        except BaseException as error:  # a panic in a Rust library is no Exception
            outcome.set_exception(error)
        pauses.put(None)

    outcomes: list[Future[T]] = [Future() for _ in tasks]
    waiting = []
    for task, outcome in zip(tasks, outcomes, strict=True):
        Thread(target=run, args=(task, outcome), daemon=True).start()  # Ctrl-C must not wait for it
        waiting.append(pauses.get())
    while calls := [call for call in waiting if call]:
        waiting = []
        for call, drafts in zip(calls, _merged(calls), strict=True):
            if drafts is None:
                _alone(call)
            else:
                call.reply.set_result(drafts)
            waiting.append(pauses.get())
    return outcomes


def _merged(calls: list[_Call]) -> list[list[Draft] | None]:
    """The drafts for each call, or None where the merged call failed and any one may be at fault."""
    replies: dict[Method, list[Draft] | None] = {}
    for method in dict.fromkeys(call.method for call in calls):
        try:
            replies[method] = method([item for call in calls if call.method == method for item in call.items])
        except Exception:
            replies[method] = None
    return [None if (drafts := replies[call.method]) is None else _own(call, drafts) for call in calls]


def _own(call: _Call, drafts: list[Draft]) -> list[Draft]:
    # Not by position, since the writer drops some; nor by equality, since two documents may be alike.
    facts = {id(item.fact if isinstance(item, Draft) else item) for item in call.items}
    return [draft for draft in drafts if id(draft.fact) in facts]


def _alone(call: _Call) -> None:
    try:
        drafts = call.method(call.items)
    except Exception as error:
        call.reply.set_exception(error)
    else:
        call.reply.set_result(drafts)
