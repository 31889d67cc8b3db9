"""`python -m session_tui`."""

import sys

from session_tui.cli import main

sys.exit(main())
