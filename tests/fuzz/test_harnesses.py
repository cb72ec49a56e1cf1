"""Each harness takes all its seeds to the end, so that a fuzzer starts from behind every check."""

import pytest
import seeds
from harness import BUILD, run


@pytest.mark.parametrize("parser", seeds.PARSERS)
def test_the_seeds_are_accepted_and_rubbish_is_not(tmp_path, parser):
    (rubbish := tmp_path / "rubbish").write_text("rubbish")
    files = seeds.write(parser, tmp_path / "seeds")
    result = run(BUILD / "tests/fuzz_replay", parser, *files, rubbish, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    refused = [line for line in result.stderr.splitlines() if line.startswith("refused: ")]
    assert refused == [f"refused: {rubbish}"], result.stderr
