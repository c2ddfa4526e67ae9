"""Atom feeds, with an item for each rating date. A correction that changes an item renews it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from ratings.lists.models import Edition, Entry, RatingList
from ratings.players.merged_records import records_of
from ratings.players.models import Club, Player
from ratings.players.privacy import is_public
from ratings.public.atom import MOST_ITEMS, Item, atom_response
from ratings.public.views.players import player_page
from ratings.published.lookups import all_lists, list_or_404
from ratings.published.profiles import Profile
from ratings.published.published_list import PublishedList
from ratings.published.rating_moves import rating_move
from ratings.web.addresses import site_address
from ratings.web.caching import revalidated
from ratings.web.language import in_asked_language
from ratings.web.templatetags.figures import day, figure, signed


@in_asked_language
@revalidated
def list_feed(request: HttpRequest, slug: str) -> HttpResponse:
    rating_list = list_or_404(slug)
    items = []
    for published in _latest(rating_list):
        totals = gettext("Members: %(members)s. Games: %(games)s.") % published.totals
        address = site_address("list_on", slug, published.day)
        items.append(_item(published, _heading(published), address, [totals]))
    page, address = site_address("list", slug), site_address("list_feed", slug)
    return atom_response(str(rating_list), page, address, items)


@in_asked_language
@revalidated
def club_feed(request: HttpRequest, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    items = [item for each in all_lists() for item in _club_items(club, each)]
    page, address = site_address("club", code), site_address("club_feed", code)
    return atom_response(str(club), page, address, items)


@in_asked_language
@revalidated
@player_page
def player_feed(request: HttpRequest, player: Player) -> HttpResponse:
    profile, records = Profile.of(player), list(records_of(player))
    items = [item for each in profile.lists for item in _player_items(profile, records, each)]
    page, address = (site_address(name, player.member_id) for name in ("player", "player_feed"))
    return atom_response(profile.shown.name, page, address, items)


def _club_items(club: Club, rating_list: RatingList) -> Iterator[Item]:
    """Yield the lists on which members played or moved, with each one's rating."""
    active = Entry.objects.filter(
        Q(period_games__gt=0) | Q(change__gt=0) | Q(change__lt=0),
        is_public("player__"),
        club=club,
        position__isnull=False,
    )
    lists = _last_changed(_editions(rating_list)[:MOST_ITEMS], active)
    shown = active.filter(edition__in=lists).order_by("edition", "position")
    rows = shown.values_list("edition", "player__name", "rating", "change")
    for edition, members in groupby(rows, key=lambda row: row[0]):
        published = lists[edition]
        lines = [
            f"{name} · {figure(rating)}" + (f" ({signed(change)})" if change else "")
            for _, name, rating, change in members
        ]
        address = site_address("club", club.code, list=rating_list.slug, day=str(published.day))
        yield _item(published, _heading(published), address, lines)


def _player_items(profile: Profile, records: list[int], rating_list: RatingList) -> Iterator[Item]:
    """Yield the lists on which the player had games or got another rating."""
    history = profile.history_on(rating_list)
    before = {entry.day: None if last.until else last.rating for last, entry in pairwise(history)}
    today = timezone.localdate()
    news = [
        entry
        for entry in history
        if not entry.is_past and entry.day <= today
        if entry.period_games or entry.rating != before.get(entry.day)
    ]
    by_day = {entry.day: entry for entry in news[-MOST_ITEMS:]}
    editions = _editions(rating_list).filter(rating_date__date__in=by_day)
    own = Entry.objects.filter(player__in=records)
    for published in _last_changed(editions, own).values():
        entry = by_day[published.day]
        move = rating_move(before.get(entry.day), entry.rating)
        if entry.is_opening or entry.rating == before.get(entry.day):
            move = str(entry.rating or gettext("unrated"))
        address = site_address("sheet", profile.shown.member_id, rating_list.slug, entry.day)
        games = gettext("Games: %(games)s.") % {"games": entry.period_games}
        title = f"{profile.shown.name} · {move}"
        yield _item(published, title, address, [_heading(published), games])


def _last_changed(current: Iterable[Edition], entries: QuerySet[Entry]) -> dict[int, PublishedList]:
    """Map each current edition to the last one of its date that changed these entries' figures."""
    by_date = {edition.rating_date_id: edition for edition in current}
    redone = [date for date, edition in by_date.items() if edition.number > 1]
    versions = Edition.objects.published().defer("legend").filter(rating_date__in=redone)
    newest_first = list(versions.order_by("-number"))
    figures: dict[int, set[tuple[Any, ...]]] = defaultdict(set)
    rows = entries.filter(edition__in=newest_first)
    for key, *row in rows.values_list("edition", "player", "rating", "change", "period_games"):
        figures[key].add(tuple(row))
    since = dict(by_date)
    for edition in newest_first:
        later = since[edition.rating_date_id]
        if edition.number == later.number - 1 and figures[edition.pk] == figures[later.pk]:
            since[edition.rating_date_id] = edition
    return {edition.pk: PublishedList.of(since[date]) for date, edition in by_date.items()}


def _editions(rating_list: RatingList) -> QuerySet[Edition]:
    """Select the current editions whose date has come, newest first."""
    editions = Edition.objects.of(rating_list).current().defer("legend")
    return editions.filter(rating_date__date__lte=timezone.localdate()).reverse()


def _latest(rating_list: RatingList) -> list[PublishedList]:
    return [PublishedList.of(each) for each in _editions(rating_list)[:MOST_ITEMS]]


def _heading(published: PublishedList) -> str:
    names = {"name": published.rating_list, "day": day(published.day)}
    return gettext("%(name)s, list of %(day)s") % names


def _item(published: PublishedList, title: str, address: str, paragraphs: list[str]) -> Item:
    if published.edition and published.edition.is_correction:
        when = day(timezone.localdate(published.published_at))
        why = {"day": when, "reason": published.reason}
        paragraphs = [*paragraphs, gettext("Corrected on %(day)s. Reason: %(reason)s") % why]
    updated = (published.edition and published.edition.in_force_at) or published.published_at
    return Item(title, address, published.day, updated, paragraphs)
