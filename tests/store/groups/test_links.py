import pytest
from sqlalchemy import select

from companion.store.database import db
from companion.store.database.models import Phone
from companion.store.groups import links
from tests.store.writers import at_once, new_game

pytestmark = pytest.mark.usefixtures("store")


def phone_in(link):
    phone_id, secret = links.new_phone()
    links.admit(phone_id, link.id)
    return phone_id, secret


def groups_of(secret):
    return [grant.group_id for grant in links.identify(secret)[1]]


def test_processes_that_start_together_agree_on_the_home_group_and_its_invite(app):
    assert len(set(at_once(app, lambda _: links.link_to(links.home_group().id).token, 6))) == 1


def test_each_set_of_rights_has_one_link_of_its_own(app, group_id):
    game_id = new_game(group_id).id
    rights = [(links.MEMBER,), (links.SCORE, game_id), (links.SEAT, game_id, 0), (links.SEAT, game_id, 1)]
    tokens = at_once(app, lambda n: links.link_to(group_id, *rights[n % 4]).token, 8)
    assert tokens[:4] == tokens[4:]
    assert len(set(tokens)) == 4


def test_a_link_opened_twice_at_once_lets_the_phone_in_once(app, group_id):
    (phone_id, secret), link_id = links.new_phone(), links.link_to(group_id).id
    at_once(app, lambda _: links.admit(phone_id, link_id), 4)
    assert groups_of(secret) == [group_id]


def test_the_group_entered_last_comes_first_and_can_be_left(group_id):
    home, club = links.link_to(group_id), links.link_to(links.new_group().id)
    phone_id, secret = phone_in(home)
    links.admit(phone_id, club.id)
    assert groups_of(secret) == [club.group_id, group_id]
    links.dismiss(phone_id, club.id)
    assert groups_of(secret) == [group_id]


@pytest.mark.parametrize("evict", [False, True])
def test_a_reset_ends_the_old_address_and_puts_others_out_only_if_asked(group_id, evict):
    link = links.link_to(group_id)
    old, (my_id, mine), (_, theirs) = link.token, phone_in(link), phone_in(link)
    links.reset_link(link, evict=evict, keep_phone=my_id)
    assert (links.find_link(old), links.find_link(link.token)) == (None, link)
    assert (groups_of(mine), groups_of(theirs)) == ([group_id], [] if evict else [group_id])


def test_what_the_database_holds_of_a_phone_cannot_be_used_as_its_cookie(group_id):
    phone_in(links.link_to(group_id))
    for stored in db.session.execute(select(Phone.id, Phone.secret_hash)).one():
        assert links.identify(stored) == (None, [])
