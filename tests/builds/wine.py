"""A plugin for pytest that marks, as skipped, the tests that cannot apply under Wine."""
import pytest

NOT_THERE = {
}


def pytest_collection_modifyitems(items):
    for item in items:
        names = {item.path.name, item.originalname, item.name}
        for reason, tests in NOT_THERE.items():
            if names & set(tests):
                item.add_marker(pytest.mark.skip(reason=reason))
