"""Sounds that can be told apart by their length."""

import io
import wave


def recording(hundredths):
    with wave.open(data := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\0\x10\0\xf0" * 40 * hundredths)
    return data.getvalue()
