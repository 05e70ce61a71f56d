import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from ladders import GameError, chain, matrix_chain, matrix_csv, read_chain
from ladders.formats.chains import read_chance
from ladders.formats.sheets import sheet_bytes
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
        ("from,b,a,notes\na,0.1,0.9,\nb,0.5,0.5,", "Line 1: .* skipped"),
        ("Table 1\n a b\na 0.9 0.1\nb 0.5 0.5", "Line 1: .* skipped"),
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
        (",a,b,total\na,.9,.1,1\nb,.5,.5,1", "3 chances, and the matrix has 2 rows"),
        (",a,b,c\na,.9,.1,\nb,.5,.5,\nc,,,", "column"),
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
    assert list(map(read_chance, cells)) == [*[Fraction(1, 4)] * 5, 0, *thirds, None, None]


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
