"""Makes the helpers importable, and tells CTest when a whole file was skipped."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "system"))


def pytest_sessionfinish(session, exitstatus):
    outcomes = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus in (0, 5) and "skipped" in outcomes and "passed" not in outcomes:
        session.exitstatus = 77
