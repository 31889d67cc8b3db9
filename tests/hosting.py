"""A real host on loopback, and OpenSSH command lines for it."""

import re
import subprocess

from tests.terminal import PROGRAM, Terminal


def _keys(client):
    (keys := client.folder.path.parent / ".client").mkdir(exist_ok=True)
    return keys


def ssh_options(client, port, user):
    settings = [
        f"UserKnownHostsFile={_keys(client) / 'known_hosts'}",
        "StrictHostKeyChecking=accept-new",
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        f"IdentityFile={_keys(client) / user}",
        f"Port={port}",
        f"User={user}",
    ]
    return ["-F", "/dev/null", *(word for setting in settings for word in ("-o", setting))]


def ssh_command(client, port, user, *words):
    return ["ssh", *ssh_options(client, port, user), *words, "127.0.0.1"]


class Host:
    def __init__(self, client, port="0"):
        self.client = client
        self.keys = _keys(client)
        self.process = subprocess.Popen(
            [*PROGRAM, "host", client.folder.name, "--port", port],
            stdout=subprocess.PIPE,
            text=True,
        )
        self.welcome = ""
        while "--listen" not in self.welcome:
            self.welcome += (line := self.process.stdout.readline())
            assert line, f"the host stopped: {self.welcome}"
        self.port = re.search(r"port (\d+)", self.welcome)[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def invite_key(self, who, words=""):
        """Gives the user name, whose key is then the one that `command` offers."""
        key = self.keys / "new"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        public = key.with_suffix(".pub").read_text().strip()
        user = self.client.run(f"invite {who} {words} {public}").fields["user"]
        key.rename(self.keys / user)
        return user

    def options(self, user):
        return ssh_options(self.client, self.port, user)

    def command(self, user, *words):
        return ssh_command(self.client, self.port, user, *words)

    def join(self, user, *words, size=(100, 30), **env):
        terminal = Terminal(self.command(user, *words), size, **env)
        terminal.wait_for("Modifiers", "menu")
        return terminal
