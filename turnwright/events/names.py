"""Nicknames, and short names whose meaning changes while orders that use them wait to run."""

from turnwright.common.wording import listed
from turnwright.events.base import PowerEvent, PublicEvent


class NicknameGiven(PublicEvent, tag="nickname_given"):
    name: str
    nickname: str

    def tell(self) -> str:
        return f"{self.name} may be called {self.nickname} in orders."


class NicknameDropped(PublicEvent, tag="nickname_dropped"):
    name: str
    nickname: str

    def tell(self) -> str:
        return f"{self.name} is no longer called {self.nickname}."


class ShortNameKept(PowerEvent, tag="short_name_kept"):
    short_name: str
    meant: tuple[str, ...]

    def tell(self) -> str:
        return (
            f"The name '{self.short_name}' has changed its meaning. "
            f"In the orders that you have sent it still means {listed(self.meant, 'or')}, "
            "until they run or you replace them."
        )
