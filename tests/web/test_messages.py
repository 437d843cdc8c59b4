import json

import pytest

from facedown.web.server.threaded_master import encode


@pytest.mark.parametrize("value", ["Ann \u05e9\U0001f98b", "half \ud83e", 2**70, {0: "Ann"}])
def test_a_message_carries_whatever_json_can(value):
    sent = encode({"type": "state", "value": value}).encode()
    assert json.loads(sent) == json.loads(json.dumps({"type": "state", "value": value}))
