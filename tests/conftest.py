import subprocess
from collections import defaultdict
from fnmatch import fnmatchcase

import pytest

pytest.register_assert_rewrite("support", "decks")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def chromium():
    from support import start_chromium

    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def mermaid(chromium):
    """A function from Mermaid's source to the text of its SVG."""
    from diagram_tools import mermaid

    return lambda source, **config: mermaid(chromium, source, **config)


@pytest.fixture(scope="module")
def valid_glsl(tmp_path_factory):
    """Has Mesa save each program that the module's tests get it to link, and checks them at the
    end: Mesa takes much that is not GLSL 3.30, and that other drivers would refuse."""
    folder = tmp_path_factory.mktemp("programs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESA_SHADER_CAPTURE_PATH", str(folder))
        yield folder
    from support import captured_shaders

    paths = []
    for index, (stage, text) in enumerate(captured_shaders(folder)):
        paths.append(folder / f"{index}.{stage[:4]}")
        paths[-1].write_text(text)
    if paths:
        done = subprocess.run(["glslangValidator", *paths], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def sanitize_only(cases, patterns):
    """Returns the patterns that match the id of none of a test's cases."""
    for case in cases:
        if not any(fnmatchcase(case.callspec.id, pattern) for pattern in patterns):
            case.add_marker("unsanitized")
    return [p for p in patterns if not any(fnmatchcase(case.callspec.id, p) for case in cases)]


def pytest_collection_modifyitems(config, items):
    sampled = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sanitize_only"):
            sampled[item.function].append(item)
        if "chromium" in item.fixturenames:
            item.add_marker("unsanitized")
    for test, cases in sampled.items():
        unmatched = sanitize_only(cases, cases[0].get_closest_marker("sanitize_only").args)
        if unmatched and config.option.markexpr:
            raise pytest.UsageError(f"{test.__name__} has no case {unmatched}")
