"""A club's members on a day as a file: those of its page, in that order."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext

from ratings.base.bulk import batches
from ratings.formats.exports.row import ListRow
from ratings.lists.export import entry_rows
from ratings.players.models import Club
from ratings.published.club_strength import members_on
from ratings.published.downloads.download import Download, Frame
from ratings.published.published_list import PublishedList
from ratings.web.templatetags.figures import day

CLUB_KINDS = ("pdf", "xlsx", "csv")


@dataclass
class ClubFile(Download):
    club: Club
    day: date
    published: PublishedList | None
    kind: str

    @property
    def source(self) -> PublishedList | None:
        return self.published

    @property
    def name(self) -> str:
        slug = [self.published.rating_list.slug] if self.published else []
        return "-".join(["club", self.club.code, *slug, str(self.day)]) + f".{self.kind}"

    @property
    def identity(self) -> Hashable:
        return self.club.pk, self.day, self.published and self.published.record, self.kind

    def rows(self) -> Iterator[ListRow]:
        people = [member.player for member in members_on(self.club, self.day, self.published)]
        known: dict[str, ListRow] = {}
        if self.published:
            for ids in batches([person.member_id for person in people]):
                entries = self.published.entries.filter(player__member_id__in=ids)
                known |= {row.member_id: row for row in entry_rows(entries, {})}
        for person in people:
            joined_since = ListRow(None, status="unrated", **person._asdict())
            yield known.get(person.member_id, joined_since)._replace(club=str(self.club))

    def framed(self) -> Frame:
        parts = [self.club, self.published.rating_list] if self.published else [self.club]
        members = gettext("Members on %(day)s") % {"day": day(self.day)}
        return self.frame_with(" · ".join(map(str, parts)), members, ["rank", "club"])
