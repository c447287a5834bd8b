import pytest

from w2v_core.context import stored


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """No transformer, and a hub that cannot be reached. Lists what was asked of it."""
    asked = []

    def offline(*arguments, **_):
        asked.append(arguments)
        raise ConnectionError

    monkeypatch.delenv(stored.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    return asked
