from unittest import mock

from session_tui.ssh.logins import LONGEST_DELAY, Logins


async def test_failed_logins_wait_longer_and_longer_and_a_right_one_does_not(chase):
    password = chase.do("invite Kara")["password"]
    invitation, logins = chase.history.invitations.named("karavenn"), Logins()
    with mock.patch("asyncio.sleep") as sleep:
        for guess in range(16):
            assert not await logins.accepts(invitation if guess % 2 else None, "guess", "here")
        assert await logins.accepts(invitation, password, "here")
    delays = [call.args[0] for call in sleep.await_args_list]
    assert delays == sorted(delays)
    assert (len(delays), delays[0], delays[-1]) == (16, 1, LONGEST_DELAY)


def test_an_invitation_takes_only_a_public_key_and_only_for_the_party(chase):
    chase.refuses("invite Kara key=/etc/hostname", "not a public key")
    chase.refuses("invite Alien", "party member")
    chase.refuses("uninvite Kara", "no invitation")
