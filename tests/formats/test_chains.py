import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from ladders import GameError, chain, matrix_chain, matrix_csv, read_chain
from ladders.formats.numbers import read_chance
from ladders.formats.sheets import sheet_bytes
from ladders.markov.chances import as_fraction
from support.games import games, seeded

WEATHER = [[Fraction(9, 10), Fraction(1, 10)], [Fraction(1, 2), Fraction(1, 2)]]
NAMED = ("sun", "rain")

SAVED = {
    "R's write.csv": ('"","sun","rain"\n"sun",0.9,0.1\n"rain",0.5,0.5\n', NAMED),
    "R's write.csv, unnamed": ('"","V1","V2"\n"1",0.9,0.1\n"2",0.5,0.5\n', (1, 2)),
    "R's write.csv, no row names": ('"V1","V2"\n0.9,0.1\n0.5,0.5\n', (0, 1)),
    "R's write.csv2": ('"";"sun";"rain"\n"sun";0,9;0,1\n"rain";0,5;0,5\n', NAMED),
    "R's write.table": ('"a b" "c"\n"a b" 0.9 0.1\n"c" 0.5 0.5\n', ("a b", "c")),
    "R's print": ("     sun rain\nsun  0.9  0.1\nrain 0.5  0.5\n", NAMED),
    "R's print, unnamed": ("> P\n     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.5  0.5\n", (1, 2)),
    "R Markdown": ("##      sun rain\n## sun  0.9  0.1\n## rain 0.5  0.5\n", NAMED),
    "pandas' to_csv": (",0,1\n0,0.9,0.1\n1,0.5,0.5\n", (0, 1)),
    "pandas, no index": ("0,1\n0.9,0.1\n0.5,0.5\n", (0, 1)),
    "pandas, only columns named": (",sun,rain\n0,0.9,0.1\n1,0.5,0.5\n", NAMED),
    "pandas' print": ("     0    1\n0  0.9  0.1\n1  0.5  0.5\n", (0, 1)),
    "pandas' print, long names": ("     a b    c\na b  0.9  0.1\nc    0.5  0.5", ("a b", "c")),
    "pandas' crosstab": ("to    sun  rain\nfrom\nsun   0.9   0.1\nrain  0.5   0.5\n", NAMED),
    "NumPy's savetxt": ("# sun,rain\n9.000000000000000222e-01,1e-01\n5e-01,5e-01\n", NAMED),
    "NumPy's print": ("[[0.9 0.1]\n [0.5\n  0.5]]", (0, 1)),
    "NumPy's repr": ("array([[0.9, 0.1],\n       [0.5, 0.5]])", (0, 1)),
    "a list of lists": ("P = [[.9,.1],[1/2,1/2]]", (0, 1)),
    "Markdown": ("| | sun | rain |\n|:--|--:|--:|\n| sun | .9 | .1 |\n| rain | .5 | .5 |", NAMED),
    "a spreadsheet": ("Weather;;\n;sun;rain\nsun;0,9;0,1\nrain;0,5;0,5\n;;\n", NAMED),
    "pasted, off the corner": ("\t\tsun\train\n\tsun\t90%\t10 %\n\train\t50%\t50%\n", NAMED),
    "a title with a comma": ("Weather, by day\nsun;0,9;0,1\nrain;0,5;0,5\n", NAMED),
    "a title of three words": ("Our daily weather\n0.9 0.1\n0.5 0.5\n", (0, 1)),
    "a declared separator": ("sep=;\n;sun;rain\nsun;0,9;0,1\nrain;0,5;0,5\n", NAMED),
    "spaces and decimal commas": ("0,9 0,1\r\n\r\n0,5 0,5\r\n", (0, 1)),
    "columns in another order": (",Rain,Sun\nsun,0.1,0.9\nrain,0.5,0.5\n", NAMED),
    "numbered out of order": ("from,20,10\n10,0.1,0.9\n20,0.5,0.5\n", (10, 20)),
    "a number among the names": (",0,1+\n0,0.9,0.1\n1+,0.5,0.5\n", ("0", "1+")),
    "UTF-16": ("sun\t9/10\t1/10\nrain\t1/2\t1/2\n".encode("utf-16"), NAMED),
    "a workbook": (
        sheet_bytes([["", *NAMED], ["sun", 0.9, 0.1], ["rain", 0.5, 0.5]], ".xlsx"),
        NAMED,
    ),
    "R's print, names with spaces": (
        "  b c a b\na b 0.1 0.9\nb c 0.5 0.5".replace(" 0", "  0"),
        ("a b", "b c"),
    ),
    "R, named rows": ("P <- rbind(sun = c(.9, .1),\n  rain = c(.5, .5))", NAMED),
    "R, by columns": ("cbind(c(.9, .5), c(.1, .5))", (0, 1)),
    "R, turned twice": ("t(matrix(c(.9, .1, .5, .5), 2, 2))", (0, 1)),
    "R's markovchain": (
        'mc <- new("markovchain", states = c("sun", "rain"),\n transitionMatrix = '
        'matrix(data = c(.9, .1, .5, .5), byrow = TRUE, nrow = 2), name = "Weather")',
        NAMED,
    ),
    "MATLAB, transposed": ("P = [.9, .5; .1, .5]';", (0, 1)),
    "NumPy, scaled": ("import numpy as np\nP = np.array([[9, 1],  # sun\n [5, 5]]) / 10", (0, 1)),
    "NumPy, reshaped": ("np.array([.9, .1, .5, .5]).reshape(2, 2)", (0, 1)),
    "tuples of fractions": ("((Fraction(9, 10), Fraction(1, 10)), (1/2, 1/2))", (0, 1)),
    "LaTeX, scaled": (
        r"$$P = \frac{1}{10}\begin{pmatrix} 9 & 5 \\ 1 & 5 \end{pmatrix}^T$$",
        (0, 1),
    ),
    "LaTeX, bordered": (r"\bordermatrix{& rain & sun \cr sun & .1 & .9 \cr rain & .5 & .5}", NAMED),
    "a dict by number": ("{1: {1: .9, 2: .1}, 2: {2: .5, 1: .5}}", (1, 2)),
    "a dict of rows": ('{"sun": [0.9, 0.1], "rain": [0.5, 0.5]}', NAMED),
    "arrows": ("sun -> sun .9\nsun -> rain .1\nrain -> sun .5\nrain -> rain .5", NAMED),
    "arrows, with a spare separator": ("a,a,.9,\na,é,.1,\ne\u0301,a,.5,\né,é,.5,", ("a", "é")),
    "arrows backwards": ("to,from,p\n1,1,.9\n2,1,.1\n1,2,.5\n2,2,.5", (1, 2)),
    "a whole link": (
        "https://example.org/?any-chain.matrix=a%252Cb,.9,.1%3Bc+d,.5,.5&x=1",
        ("a,b", "c d"),
    ),
    "pairs for names": (
        '"","(0, 1)","(1, 0)"\n"(0, 1)",.9,.1\n"(1, 0)",.5,.5',
        ("(0, 1)", "(1, 0)"),
    ),
    "our own print": (str(matrix_chain(WEATHER, NAMED)).rpartition("\n")[0], NAMED),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_weather_is_read_however_it_was_saved(way):
    data, states = SAVED[way]
    weather, warnings = read_chain(data)
    assert (weather.states, weather.exact.P.tolist(), warnings) == (states, WEATHER, [])


@pytest.mark.parametrize(
    "rows",
    ["0,1,0\n0,0,1\n1,0,0", ",1,\n,,1\n1,,", "0,1\n1,0", "1,0\n0,1", ",1\n,1", "1,\n1,", "1"],
)
def test_zeros_and_ones_are_not_taken_for_names(rows):
    P = [[int(cell or 0) for cell in row.split(",")] for row in rows.split("\n")]
    named = "\n".join(f"s{n},{row}" for n, row in enumerate(rows.split("\n")))
    numbered = "\n".join(f"{n},{row}" for n, row in enumerate(rows.split("\n")))
    header = ",".join(map(str, range(len(P))))
    for text in [rows, named, *[f"{header}\n{rows}", f",{header}\n{numbered}"] * (len(P) > 1)]:
        assert read_chain(text).chain.P.tolist() == P, text


@seeded(25)
@given(games())
def test_our_own_export_reads_back(game):
    read, warnings = read_chain(matrix_csv(game), start=game.board.start)
    assert (read.states, warnings) == (tuple(range(game.board.size + 1)), [])
    assert np.allclose(read.P, chain(game).P, rtol=1e-12)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (",a,b,c\na,0.333,0.333,0.333\nb,,1,\nc,0.5,,0.5", "'a', the chances add up to 0.999"),
        (".33 .33 .33\n.34 .34 .33\n0 0 1", "add up to 0.99\\. .* 1 more row"),
        (",to a,to b\na,0.9,0.1\nb,0.5,0.5", "taken in the rows' order"),
        ("a,0.9,0.1\nb,0.5,0.5\nFrom the almanac", "Line 3: .* skipped"),
        ("from,b,a,notes\na,0.1,0.9,\nb,0.5,0.5,", "'notes'"),
        ("Columns are from\n a b\na 0.9 0.1\nb 0.5 0.5", "Line 1: “Columns are from”.* skipped"),
        ("Chance of b or a\na 0.9 0.1\nb 0.5 0.5", "Line 1: .* skipped"),
        ("to\\from,a,b\na,.9,.5\nb,.1,.5", "transposed"),
        ("from a b\nto\na .9 .5\nb .1 .5", "transposed"),
        (",0,1,2\n0,.5,.5,0\n1,0,.5,.5", "'2', so it was made absorbing"),
    ],
)
def test_what_was_mended_or_left_out_is_said(text, warning):
    read, [said] = read_chain(text)
    assert read.exact.P.sum(axis=1).tolist() == [1] * len(read.states)
    assert re.search(warning, said)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",sun,rain\nsun,0.9,0.5\nrain,0.1,0.5", "The columns add up to 1"),
        (",sun,rain\nsun,0.9,0.1\nrain,0.5,0.4", "state 'rain', the chances add up to 0.9,"),
        ("sun,0.9,0.1\nrain,0.5,o.5", "Line 2: The row of “rain” has “o.5”"),
        ("sun,0.9,0.1\nrain,0.5,1/0", "has “1/0”"),
        ("sun,0.9,0.1\nrain,0.5,1e999", "has “1e999”"),
        ("sun,1.1,-0.1\nrain,0.5,0.5", "state 'sun', the chance of 'rain' is"),
        ("a,.5,.25,.25\nb,.5,.5\nc,0,0,1", "Line 2: The row of “b” has 2 chances"),
        ("0.9 0.1\n0.5 0.5\n0.5 0.5", "2 chances, and the matrix has 3 rows"),
        ("0.5 0.3 0.2\n0.2 0.3 0.5", "3 chances, and the matrix has 2 rows"),
        (",a,b,total\na,.9,.1,2\nb,.5,.5,1", "add up to 3"),
        ("np.array([[.9, .1], [.5, .5]]) ** 2", "“\\*\\* 2” may change"),
        ("np.flip([[.9, .1], [.5, .5]])", "“flip”"),
        ("np.array([.9, .5, .1, .5]).reshape(2, 2, order='F')", "order"),
        ("P = [[.9, .1], [.5, .5]]\nP = P @ P", "“P @ P”"),
        ("DataFrame([[.9,.1],[.5,.5]], index=['a','b'], columns=['b','a'])", "may change"),
        ("from,to,p\na,a,.5\na,a,.5", "Line 3: .* once"),
        (",a,b\na,.9,.1\nb,half,half", "Line 3: .*“half”"),
        (",a,b,c\na,.9,.1,\nb,.5,.5,\nc,,,", "'c', the chances add up to 0"),
        (",sun,snow\nsun,0.9,0.1\nrain,0.5,0.5", "“rain” needs one column"),
        ("sun,0.9,0.1\nsun,0.5,0.5", "'sun' is listed twice"),
        ("sun,0.9,0.1\n,0.5,0.5", "Line 2: This row has no name"),
        pytest.param("1\n" * 500_000, "at most 2,001 rows", id="long"),
        ("", "no matrix"),
        ("ladders and chutes", "no matrix"),
    ],
)
def test_a_file_that_is_no_chain_is_refused_with_its_cause(text, cause):
    with pytest.raises(GameError, match=cause):
        read_chain(text)


def test_a_cell_is_read_as_the_fraction_that_it_stands_for():
    cells = ["0.25", "0,25", " 1 / 4", "25%", "2.5e-1", "", "0.333333333333333", "0.333", "x", "1,"]
    thirds = [Fraction(1, 3), Fraction(333, 1000)]
    read = [number and as_fraction(number) for number in map(read_chance, cells)]
    assert read == [*[Fraction(1, 4)] * 5, 0, *thirds, None, None]


@pytest.mark.parametrize(
    ("top", "mark", "is_doubtful"),
    [
        *((title, " ", True) for title in ("Weather model", "# sun rain", "Problem 3", "P =")),
        ("Weather, Oslo", ",", True),
        *((names, " ", False) for names in ("A B", "s1 s2", "dry  rain")),
        ("dry,rain", ",", False),
    ],
)
def test_names_that_could_be_a_title_are_taken_with_a_warning(top, mark, is_doubtful):
    chain, warnings = read_chain(f"{top}\n0.9{mark}0.1\n0.5{mark}0.5")
    assert chain.P.tolist() == [[0.9, 0.1], [0.5, 0.5]]
    assert ["If it is a title" in warning for warning in warnings] == [True] * is_doubtful


def test_names_in_a_python_list_lose_their_quotes():
    assert read_chain("S = ['a', 'b']\nP = [[0.9, 0.1], [0.5, 0.5]]").chain.states == ("a", "b")


SAMPLES = Path(__file__).with_name("matrices")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def written(chain):
    return [" ".join(map(str, row)) for row in chain.exact.P]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_matrix_as_it_was_published(name):
    data, expected = (SAMPLES / name).read_bytes(), EXPECTED[name]
    if "rows_as_counts" in expected:
        assert written(read_chain(data, counts=True).chain) == expected["rows_as_counts"]
    if "error_names" in expected:
        with pytest.raises(GameError, match=expected["error_names"]):
            read_chain(data)
        return
    read, warnings = read_chain(data)
    assert list(read.states) == expected["states"]
    if "rows" in expected:
        assert written(read) == expected["rows"]
    else:
        assert [*map(str, read.exact.stationary)] == expected["stationary"]
    assert [expected.get("warning_names", "?") in x for x in warnings] == [True] * len(warnings)
    assert bool(warnings) == ("warning_names" in expected)


def test_counts_may_have_margins_thousands_and_a_state_that_is_never_left():
    table = "\tv\tc\tx\tTotal\nv\t1,000\t3,000\t0\t4,000\nc\t1\t1\t2\t4\nx\t0\t0\t0\t0"
    read, [warning] = read_chain(f"{table}\nTotal\t1,001\t3,001\t2\t4,004", counts=True)
    assert (written(read), "'x'" in warning) == (["1/4 3/4 0", "1/4 1/4 1/2", "0 0 1"], True)
    with pytest.raises(GameError, match="is Fraction"):
        read_chain("3 -1\n1 1", counts=True)
