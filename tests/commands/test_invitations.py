"""`invite`, `uninvite`, the user names that they give, and the words of `host`."""

import pytest


def users(seat):
    return [invitation.user for invitation in seat.history.invitations.valid()]


def test_the_party_or_a_list_is_invited_each_with_a_user_and_a_password_of_their_own(t20):
    t20.refuses("invite party", "party is empty")
    t20.do("add 李明", "add 王芳", "add Doc", "away Doc", "npc Alien +1")
    given = t20.do("invite party,referee")["invitations"]
    assert [each["user"] for each in given] == ["player", "player2", "doc", "referee"]
    for each in given:
        known = t20.history.invitations.named(each["user"])
        assert [known.accepts(other["password"]) for other in given].count(True) == 1
        assert each["password"] not in t20.export("json")
    t20.do("uninvite 李明,Doc")
    t20.refuses("uninvite 王芳,Doc", "Doc has no invitation")
    assert users(t20) == ["player2", "referee"]
    t20.do("uninvite party")
    assert users(t20) == ["referee"]
    t20.refuses("uninvite party", "Nobody")


def test_inviting_the_party_keeps_the_passwords_that_are_out_and_naming_replaces_them(chase):
    password = chase.do("invite Kara")["password"]
    assert chase.do("invite party own-dice")["user"] == "bram"
    kara = chase.history.invitations.named("kara")
    assert (kara.accepts(password), kara.own_dice) == (True, True)
    chase.refuses("invite party", "For new passwords: invite")
    chase.do("invite Kara, Bram")
    assert not chase.history.invitations.named("kara").accepts(password)
    chase.refuses("invite party ssh-ed25519 AAAA", "one person's")


def test_a_first_name_will_do_while_no_other_invited_character_has_it(t20):
    def user(name):
        return getattr(t20.history.invitations.named(name), "user", None)

    t20.do('add "Kara Venn"', 'add "Zoë Aßmann"', 'add "Referee Bob"', "invite party")
    t20.do("secret npc Kara +1", 'npc "Zoë Tal" +1')
    assert [user(name) for name in ("kara", "KARA", "zoe", "Zoë")] == [
        *["karavenn"] * 2,
        *["zoeassmann"] * 2,
    ]
    assert [user(name) for name in ("k", "venn", "", "-", "referee")] == [None] * 5
    t20.do('add "Kara Tal"', "invite party")
    assert [user(name) for name in ("kara", "karatal")] == [None, "karatal"]


@pytest.mark.parametrize(
    ("line", "spelt"),
    [
        ("host", "host"),
        ("host 2200 0.0.0.0", "host 0.0.0.0 2200"),
        ("host 0.0.0.0:2200", "host 0.0.0.0 2200"),
        ("host port 2200", "host 2200"),
        ("host :: port=0", "host :: 0"),
        ("host localhost", "host 127.0.0.1"),
    ],
)
def test_the_words_of_host_are_read(t20, line, spelt):
    assert t20.spell(t20.read(line).command) == spelt


def test_host_refuses_what_it_cannot_read_and_says_where_it_works(t20):
    t20.refuses("host stpo", "not an address")
    t20.refuses("host 70000", "65,535")
    t20.refuses("host 2200 2201", "one port")
    t20.refuses("host stop now", "left over")
    t20.refuses("host", "session-tui host NAME")


def test_a_remark_on_an_invitation_is_not_saved(chase):
    chase.do("invite Kara # hunter2", "uninvite Kara # hunter2")
    saved = b"".join(path.read_bytes() for path in chase.folder.journal.iterdir())
    assert b"is invited" in saved
    assert b"hunter2" not in saved
