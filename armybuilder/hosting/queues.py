"""The queue of one lane. It is bounded, and gives every visitor a turn before anyone has a second."""

import threading
import time
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, TypeVar

Task = TypeVar("Task")

MOST_WAITING = 64
MOST_OF_ONE_ADDRESS = 40  # A whole club may share one.


@dataclass(eq=False)
class Ticket(Generic[Task]):
    task: Task
    address: str
    browser: str
    came: float = field(default_factory=time.monotonic)


class FairQueue(Generic[Task]):
    """One browser has one request in hand at a time, so it never takes all of a lane's threads."""

    def __init__(self, most_own: int) -> None:
        self._most_own, self.is_closed = most_own, False
        self._changed = threading.Condition()
        self._waiting: list[Ticket[Task]] = []
        self._in_hand: list[Ticket[Task]] = []
        self._turns = count(1)
        self._last_turns: dict[str, int] = {}  # Of the addresses and browsers that are here now.

    def put(self, ticket: Ticket[Task]) -> bool:
        """Whether there was room."""
        with self._changed:
            if (
                len(self._waiting) >= MOST_WAITING
                or sum(each.address == ticket.address for each in self._waiting) >= MOST_OF_ONE_ADDRESS
                or sum(each.browser == ticket.browser for each in self._waiting) >= self._most_own
            ):
                return False
            self._waiting.append(ticket)
            self._changed.notify_all()
            return True

    def take(self, within: float, waited: float = 0) -> Ticket[Task] | None:
        """The next that has waited that many seconds, if one comes `within` so many."""
        deadline = time.monotonic() + within
        with self._changed:
            while True:
                now, served = time.monotonic(), {each.browser for each in self._in_hand}
                free = [each for each in self._waiting if each.browser not in served]
                if due := [each for each in free if now - each.came >= waited]:
                    return self._hand_out(min(due, key=self._last_served))
                if now >= deadline or self.is_closed:
                    return None
                self._changed.wait(min([deadline, *(each.came + waited for each in free)]) - now)

    def done(self, ticket: Ticket[Task]) -> None:
        with self._changed:
            self._in_hand.remove(ticket)
            here = {key for each in (*self._waiting, *self._in_hand) for key in (each.address, each.browser)}
            self._last_turns = {key: turn for key, turn in self._last_turns.items() if key in here}
            self._changed.notify_all()

    def give_up_on(self, waited: float) -> list[Ticket[Task]]:
        with self._changed:
            now = time.monotonic()
            late = [each for each in self._waiting if now - each.came >= waited]
            self._waiting = [each for each in self._waiting if each not in late]
            return late

    def close(self) -> None:
        """Nobody waits for a ticket any longer."""
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()

    def _last_served(self, ticket: Ticket[Task]) -> tuple[int, int]:
        return self._last_turns.get(ticket.address, 0), self._last_turns.get(ticket.browser, 0)

    def _hand_out(self, ticket: Ticket[Task]) -> Ticket[Task]:
        self._waiting.remove(ticket)
        self._in_hand.append(ticket)
        self._last_turns[ticket.address] = self._last_turns[ticket.browser] = next(self._turns)
        return ticket
