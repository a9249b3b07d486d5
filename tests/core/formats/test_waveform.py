import numpy as np
import pytest
import soundfile

from hualun.core.errors import HualunError
from hualun.core.formats import waveform


@pytest.mark.parametrize(("name", "rate"), [("a.wav", 8000), ("录音.flac", 11025)])
def test_a_sound_shows_where_it_is(tmp_path, name, rate):
    samples = np.zeros((23 * rate, 2))
    samples[int(21.2 * rate), 1] = -0.5
    soundfile.write(tmp_path / name, samples, rate)
    tiles = {index: waveform.read_tile(tmp_path / name, index) for index in range(3)}
    assert waveform.outline(tiles, 19_000, 24_000, 5) == pytest.approx([0, 0, 0.5, 0, 0], abs=0.01)
    assert not waveform.outline(tiles, 30_000, 70_000, 5).any()


def test_another_kind_of_file_is_named(tmp_path):
    (path := tmp_path / "a.m4a").write_bytes(b"\0\0\0 ftypM4A " + bytes(100))
    with pytest.raises(HualunError, match="WAV"):
        waveform.read_tile(path, 0)
