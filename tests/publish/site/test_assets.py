import io
import re
import shutil
import tarfile
from pathlib import Path

import pytest
import zstandard

from ladders.publish.archives import digest
from ladders.publish.site.output import zip_site
from support.books import manifest_of, unpacked


@pytest.fixture(scope="module")
def manifest(site):
    return manifest_of(site)


def test_every_asset_is_named_by_its_content(site, manifest):
    for path in filter(Path.is_file, (site / "assets").rglob("*")):
        assert re.search(r"(^|-)([0-9a-f]{12}|[0-9A-Z]{8})$", path.stem), path.name
    for role, file in manifest["archives"].items():
        content = (site / "assets" / file["name"]).read_bytes()
        assert file == {"name": f"{role}-{digest(content)}.zip", "bytes": len(content)}


def test_the_first_result_takes_under_10_mb_from_a_host_that_does_not_compress(site, manifest):
    archives = (
        manifest["archives"][role] for role in ("engine", "python", "numpy", "ladders", "book")
    )
    others = [path for path in (site / "assets").glob("*.*") if path.suffix != ".zip"]
    size = sum(path.stat().st_size for path in [site / "index.html", *others])
    assert size + sum(archive["bytes"] for archive in archives) < 10e6


def test_only_teach_html_gets_the_marking_code(site, manifest, student_site):
    def holds_it(path):
        with tarfile.open(fileobj=io.BytesIO(zstandard.decompress(path.read_bytes()))) as archive:
            names = archive.getnames()
        return any(re.search("ladders/(homework|teach|publish)|openpyxl", name) for name in names)

    holders = {path.name for path in site.glob("assets/*.zip") if holds_it(path)}
    assert holders == {manifest["archives"][role]["name"] for role in ("marking", "workbooks")}
    assert not any(map(holds_it, student_site.glob("assets/*.zip")))
    assert list(student_site.rglob("teach*")) == []


def test_a_site_fits_an_upload_limit_of_20_mib_zipped_and_unzipped(site, student_site, tmp_path):
    for built, most_zipped in ((site, 14e6), (student_site, 11e6)):
        assert sum(path.stat().st_size for path in built.rglob("*.*")) < 20 * 2**20
        copy = shutil.copytree(built, tmp_path / str(most_zipped) / "site")
        assert zip_site(copy).stat().st_size < most_zipped


def test_no_file_holds_a_path_of_the_machine_that_built_it(site):
    checkout = str(Path(__file__).parents[3] / "templates").encode()
    assert [name for name, content in unpacked(site).items() if checkout in content] == []


def test_the_notices_cover_what_the_site_bundles(site):
    notices = (site / "notices.txt").read_text(encoding="utf-8")
    titles = " ".join(re.findall(r"={80}\n(.*)\n={80}", notices)).lower()
    works = "pyodide python numpy jinja2 markupsafe micropip openpyxl"
    works += " comlink zstddec idiomorph codemirror"
    fonts = "source-serif-4 source-sans-3 source-code-pro stix-two-math"
    assert [work for work in f"{works} {fonts}".split() if work not in titles] == []
    for terms in ("Mozilla Public License", "SIL OPEN FONT LICENSE", "PYTHON SOFTWARE FOUNDATION"):
        assert terms in notices


def test_no_colour_needs_a_browser_that_knows_light_dark(site):
    pages = [*site.glob("assets/*.css"), site / "index.html"]
    assert len(pages) > 1
    assert [page.name for page in pages if b"light-dark(" in page.read_bytes()] == []
