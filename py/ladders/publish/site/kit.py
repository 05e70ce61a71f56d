"""The files that a site has whatever its chapters. With them, teach.html can build another."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ladders.publish.archives import Files


@dataclass(frozen=True)
class Assets:
    """What a page links to, by paths from the root of the site."""

    scripts: dict[str, str]
    """Each site/NAME.ts, bundled as a classic script."""
    style: str
    fonts: list[str]
    """The fonts of the first screen, to preload."""
    manifest: dict[str, Any]
    """To embed as <script type="application/json" id="runtime">."""
    files: Files = field(repr=False)


@dataclass(frozen=True)
class Kit:
    essay: Assets
    student: Assets

    @property
    def files(self) -> Files:
        return self.essay.files | self.student.files

    def listed(self) -> dict[str, Any]:
        """As JSON can hold it: each file's size stands for the file."""
        return {
            name: asdict(replace(assets, files={})) | {"files": _sizes(assets.files)}
            for name, assets in vars(self).items()
        }

    @classmethod
    def from_list(cls, listed: dict[str, Any], read: Callable[[str], bytes]) -> "Kit":
        return cls(
            **{
                name: Assets(**each | {"files": {path: read(path) for path in each["files"]}})
                for name, each in listed.items()
            }
        )


def _sizes(files: Files) -> dict[str, int]:
    return {path: len(content) for path, content in files.items()}
