import pytest


@pytest.fixture(params=["software", "opengl"])
def studio(request, play, monkeypatch):
    """Like `play`, once on the software renderer and once on OpenGL in a real window."""
    options = {"renderer": request.param, "size": (64, 64)}
    if request.param == "opengl":
        monkeypatch.setenv("DISPLAY", request.getfixturevalue("display"))
        options["headless"] = False
    return lambda state=None, **more: play(state, **options | more)
