"""`python -m calibration_core` is the `calibration` command."""

import sys

from calibration_core.cli import main

sys.exit(main())
