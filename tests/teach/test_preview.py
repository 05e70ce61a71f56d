import json

from ladders import teach
from ladders.questions.problems import bank


def test_every_problem_that_can_be_ticked_can_be_seen_with_its_fields():
    request = {"task": "preview", "number": 1, "title": "", "ticked": [*bank(), "length", "design"]}
    html = json.loads(teach.handle(json.dumps(request), lambda *_: None))["html"]
    for field in ("board_matrix", "ruin_endings", "recurrent_states", "median", "placement"):
        assert f'data-answer="{field}"' in html
