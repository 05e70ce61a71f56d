import zipfile

import pytest

from ladders.errors import GameError
from ladders.publish.archives import read_tree, write_tree
from ladders.publish.site.output import INVENTORY, replacing, zip_site


def build(out, files):
    with replacing(out) as staging:
        write_tree(staging, files)


@pytest.fixture
def out(tmp_path):
    build(tmp_path / "site", {"index.html": b"old", "assets/old.js": b""})
    return tmp_path / "site"


def test_a_new_build_replaces_the_old_and_leaves_nothing_behind(out):
    (out / ".DS_Store").touch()
    build(out, {"index.html": b"new"})
    assert read_tree(out).keys() == {"index.html", INVENTORY}
    assert (out / "index.html").read_bytes() == b"new"
    assert list(out.parent.iterdir()) == [out]


def test_a_failed_build_leaves_the_previous_site(out):
    before = read_tree(out)
    with pytest.raises(ZeroDivisionError), replacing(out) as staging:
        (staging / "index.html").write_text(str(1 / 0))
    assert read_tree(out) == before
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("name", ["thesis.tex", "index.html", INVENTORY, "deep/er/notes.txt"])
def test_a_folder_that_no_build_made_is_refused(tmp_path, name):
    write_tree(tmp_path, {name: b"mine"})
    with pytest.raises(GameError, match="no build made"):
        build(tmp_path, {"index.html": b"new"})
    assert read_tree(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("name", ["CNAME", ".git/HEAD", "assets/mine.png"])
def test_a_file_added_to_a_built_site_is_named_and_kept(out, name):
    write_tree(out, {name: b"mine"})
    with pytest.raises(GameError, match=name):
        build(out, {"index.html": b"new"})
    assert (out / name).read_bytes() == b"mine"


def test_an_empty_folder_and_a_deep_new_one_are_both_fine(tmp_path):
    for folder in (tmp_path, tmp_path.with_suffix(".new") / "a b" / "c"):
        build(folder, {"index.html": b"new"})
        assert (folder / "index.html").exists()


def test_a_file_in_the_way_is_explained(out):
    with pytest.raises(GameError, match="is a file"):
        build(out / "index.html", {})
    with pytest.raises(GameError, match="Could not build"):
        build(out / "index.html" / "site", {})


def test_the_current_folder_is_never_replaced(out, monkeypatch):
    monkeypatch.chdir(out)
    with pytest.raises(GameError, match="current folder"):
        build(out, {})


def test_the_zip_has_the_index_at_its_top_and_replaces_only_its_own_kind(out):
    assert zip_site(out) == zip_site(out) == out.with_suffix(".zip")
    assert zipfile.Path(out.with_suffix(".zip"), "index.html").read_bytes() == b"old"
    out.with_suffix(".zip").write_bytes(b"mine")
    with pytest.raises(GameError, match="no build made it"):
        zip_site(out)
    assert out.with_suffix(".zip").read_bytes() == b"mine"


def test_an_edited_page_is_named_and_kept_and_a_deleted_one_is_built_again(out):
    (out / "index.html").write_bytes(b"edited")
    with pytest.raises(GameError, match=r"index\.html in .* was edited"):
        build(out, {"index.html": b"new"})
    assert (out / "index.html").read_bytes() == b"edited"
    (out / "index.html").unlink()
    build(out, {"index.html": b"new"})
    assert (out / "index.html").read_bytes() == b"new"


def test_a_site_that_the_first_release_built_is_replaced(out):
    heading = (out / INVENTORY).read_text().splitlines()[0]
    (out / INVENTORY).write_text(f"{heading}\nassets/old.js\nindex.html\n")
    build(out, {"index.html": b"new"})
    assert (out / "index.html").read_bytes() == b"new"


def test_a_file_added_to_the_zip_is_named_and_kept(out):
    with zipfile.ZipFile(zip_site(out), "a") as archive:
        archive.writestr("imsmanifest.xml", "mine")
    with pytest.raises(GameError, match=r"holds imsmanifest\.xml"):
        zip_site(out)
    assert zipfile.Path(out.with_suffix(".zip"), "imsmanifest.xml").read_text() == "mine"


def test_ctrl_c_while_zipping_leaves_the_earlier_zip_and_no_debris(out, cut_short):
    before = zip_site(out).read_bytes()
    with cut_short(KeyboardInterrupt()), pytest.raises(KeyboardInterrupt):
        zip_site(out)
    assert out.with_suffix(".zip").read_bytes() == before
    assert sorted(out.parent.iterdir()) == [out, zip_site(out)]
