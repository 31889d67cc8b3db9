"""How front ends reach a campaign."""

from session_tui.client.client import Answer, BlockRefusal, Client, Preview, is_command

__all__ = ["Answer", "BlockRefusal", "Client", "Preview", "is_command"]
