"""Write the static site to dist/, as `ladders build` does."""

from pathlib import Path

from ladders.publish.site.build import build_site

if __name__ == "__main__":
    build_site(Path(__file__).parent / "dist")
