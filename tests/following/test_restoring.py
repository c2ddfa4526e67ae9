def add_follow_that_knows_no_list():
    from django.utils import timezone

    from ratings.following.models import Follow
    from ratings.players.models import Player

    player = Player.objects.filter(hidden=False, erased=False).earliest("pk")
    Follow.objects.create(
        player=player, email="fan@example.org", key="secret", confirmed_at=timezone.now()
    )


def check_nothing_is_left_to_tell():
    from ratings.following.models import Follow
    from ratings.lists.finding import list_named
    from ratings.lists.in_force import official_edition

    known = Follow.objects.confirmed().get(key="secret").known_editions.split()
    assert str(official_edition(list_named("national")).pk) in known


def test_a_restore_keeps_followers_and_drops_what_they_were_yet_to_hear(install, tmp_path):
    first, second = install("demo", "sqlite"), install("tables", "sqlite")
    first.call(add_follow_that_knows_no_list)
    first.run("backup", tmp_path / "site.backup")
    second.run("restore", tmp_path / "site.backup")
    second.call(check_nothing_is_left_to_tell)
